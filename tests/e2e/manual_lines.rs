//! Each indented block in the manual is table lines, and they play.
//!
//! A page's lines take a cast for granted, which its script in `tests/manual` supplies. There, `#> 2` plays the
//! page's next two lines, `#> 2 --dice 15` adds those words to each, and `#> 2 as Stalker` gives them as Stalker's
//! player. Whatever is left of the page is played after the script.

use std::fs;
use std::path::Path;

use image::ImageFormat;
use longbox_proto::line;

use crate::harness::*;
use crate::manual::pages;

/// What `…` stands for in `add Visor … --power flight`.
const FIGURES: &str = "--ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48";

#[test]
fn each_indented_line_in_the_manual_plays() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut played = 0;
    for page in pages() {
        let blocks = page.prose.split("\n\n").filter(|it| it.starts_with("    "));
        let lines = Vec::from_iter(blocks.flat_map(str::lines).map(str::trim));
        if let Ok(name) = page.path.strip_prefix(tests.join("../docs"))
            && !lines.is_empty()
        {
            let script = fs::read_to_string(tests.join("manual").join(name).with_extension("lb"));
            play(name, &script.unwrap_or_default(), &lines);
            played += lines.len();
        }
    }
    assert!(played > 200, "only {played} lines were found");
}

fn play(page: &Path, script: &str, mut lines: &[&str]) {
    let server = Server::start();
    server.save("yard.jpg", picture(ImageFormat::Jpeg, [140, 70], 9));
    server.save("yard.png", picture(ImageFormat::Png, [140, 70], 9));
    server.save("crypt.dd2vtt", include_bytes!("../maps/lock-up.dd2vtt"));
    let run = |text: &str, more: &[String]| {
        let words = [&words_of(text), more].concat();
        let ran = server.script(&line::join(words.iter().map(String::as_str)));
        assert_eq!(ran.code, 0, "{page:?}: {text}\n{}", ran.stderr);
    };
    for (place, step) in script.lines().enumerate() {
        let Some(cue) = step.strip_prefix("#> ") else {
            run(step, &[]);
            continue;
        };
        let mut more = line::split(cue).unwrap();
        let count = more.remove(0).parse().unwrap();
        if more.first().is_some_and(|word| word == "as") {
            let token = server.invite(&[&format!("Player{place}"), "--plays", &more[1]]);
            more.splice(..2, ["--token".to_owned(), token]);
        }
        for text in lines.split_off(..count).unwrap() {
            run(text, &more);
        }
    }
    for text in lines {
        run(text, &[]);
    }
}

/// With the manual's shorthand written out. A `…` that stands alone is for play that is left out.
fn words_of(text: &str) -> Vec<String> {
    let text = (text.trim_start_matches("longbox ").trim_start_matches('…'))
        .replace('…', FIGURES)
        .replace(" KEY", &format!(" {}", "ab".repeat(32)));
    line::split_script(&text).unwrap()
}
