//! Plays every script in `tests/scenarios/golden-heroes`, or those whose names hold `$SCENARIO`.

use std::{fs, panic};

use crate::Scene;

const FOLDER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../../tests/scenarios/golden-heroes"
);

#[test]
fn every_script_plays_through() {
    let paths = fs::read_dir(FOLDER)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut scripts: Vec<_> = paths
        .filter(|path| path.extension() == Some("lb".as_ref()))
        .collect();
    let wanted = std::env::var("SCENARIO").unwrap_or_default();
    scripts.retain(|path| {
        path.file_name()
            .unwrap()
            .to_string_lossy()
            .contains(&wanted)
    });
    assert!(!scripts.is_empty(), "no scripts in {FOLDER}");
    scripts.sort();
    scripts.retain(|path| {
        println!("playing {}", path.display());
        let script = fs::read_to_string(path).unwrap();
        panic::catch_unwind(|| Scene::after(&script)).is_err()
    });
    assert!(scripts.is_empty(), "these failed: {scripts:#?}");
}
