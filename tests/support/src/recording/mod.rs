//! Recorded play, which shows that a change to the code has changed no decision and no wording.
//!
//! `docs/testing.md` says how to use it.

mod mangling;
mod recorder;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use longbox_ledger::Hash;
use longbox_rules::Ruleset;

use self::recorder::Recorder;

/// Plays each of a game's scenarios with detours, and compares the digests with the recorded ones.
///
/// # Errors
///
/// If a file cannot be read or written.
///
/// # Panics
///
/// If any digest differs.
pub fn check_recordings(rules: &Ruleset) -> io::Result<()> {
    let setting = |name| env::var(name).ok();
    let tests = setting("LONGBOX_TESTS").map_or(
        Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
        PathBuf::from,
    );
    let wanted = setting("SCENARIO").unwrap_or_default();
    let depth = setting("LONGBOX_RECORD_DEPTH").and_then(|depth| depth.parse().ok());

    let mut transcripts = BTreeMap::from([("help".to_owned(), recorder::help(rules))]);
    for file in fs::read_dir(tests.join("scenarios").join(rules.id))? {
        let path = file?.path();
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if name.contains(&wanted) {
            let recorder = Recorder::new(rules, &name, depth.unwrap_or(1));
            transcripts.insert(name, recorder.play(&fs::read_to_string(&path)?));
        }
    }
    if let Some(folder) = setting("LONGBOX_RECORD_TO") {
        let folder = Path::new(&folder).join(rules.id);
        fs::create_dir_all(&folder)?;
        for (name, transcript) in &transcripts {
            fs::write(folder.join(name), transcript)?;
        }
    }
    if depth.is_some() {
        return Ok(());
    }

    let digests = transcripts
        .iter()
        .map(|(name, text)| (name, format!("{} {name}\n", digest(text.as_bytes()))));
    let file = tests.join("recordings").join(format!("{}.txt", rules.id));
    if setting("LONGBOX_REWRITE").is_some() && wanted.is_empty() {
        return fs::write(file, String::from_iter(digests.map(|(_, line)| line)));
    }
    let recorded = fs::read_to_string(file)?;
    let differing = Vec::from_iter(
        digests
            .filter(|(_, line)| !recorded.contains(line))
            .map(|(name, _)| name),
    );
    assert!(
        differing.is_empty(),
        "not as recorded: {differing:?}; see docs/testing.md"
    );
    Ok(())
}

fn digest(bytes: &[u8]) -> String {
    Hash::of(bytes).to_string()[..16].to_owned()
}
