//! In each of these crates, a folder imports only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const GAME: &[&str] = &[
    "model", "stats", "text", "rules", "content", "commands", "game",
];

const CRATES: [(&str, &[&str]); 6] = [
    (
        "web",
        &["words", "assets", "table", "views", "gate", "pages"],
    ),
    (
        "rules",
        &[
            "input", "table", "verbs", "narrate", "view", "import", "decide", "odds", "ruleset",
        ],
    ),
    (
        "campaign",
        &[
            "outside", "faults", "access", "files", "heavy", "state", "history", "decide",
            "loaded", "calls", "library",
        ],
    ),
    ("games/golden-heroes", GAME),
    ("games/forgotten-futures", GAME),
    ("games/faserip", GAME),
];

fn source(krate: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../server")
        .join(krate)
        .join("src")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(inside) => inside
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// A file without its comments and its unit tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let shipped = text.split("#[cfg(test)]\nmod ").next().unwrap();
    shipped
        .lines()
        .flat_map(|line| [line.split("//").next().unwrap(), "\n"])
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The first name of each path that follows `root`, in or out of braces.
fn heads<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let mut found = Vec::new();
    for (start, _) in code.match_indices(root) {
        let (rest, mut depth) = (&code[start + root.len()..], 0);
        // A macro's `$crate` is for other crates.
        if code[..start].ends_with('$') {
            continue;
        }
        if !rest.starts_with('{') {
            found.extend(words(rest).next());
            continue;
        }
        for (place, mark) in rest.match_indices(['{', '}', ',']) {
            depth += i32::from(mark == "{") - i32::from(mark == "}");
            let after = rest[place + 1..].trim_start();
            match depth {
                0 => break,
                1 if mark != "}" && !after.starts_with('}') => found.extend(words(after).next()),
                _ => {}
            }
        }
    }
    found
}

#[test]
fn imports_are_found_in_and_out_of_braces() {
    let code = "use crate::a::b; use crate::{c::{x, y}, D,\n}; $crate::e; crate::f()";
    assert_eq!(heads(code, "crate::"), ["a", "c", "D", "f"]);
}

#[test]
fn every_layer_imports_only_those_before_it() {
    let mut faults = Vec::new();
    for (krate, layers) in CRATES {
        let (root, lib) = (source(krate), code(&source(krate).join("lib.rs")));
        // A name that lib.rs passes on belongs to the layer that it comes from.
        let place_of = |name: &str| {
            let mut exports = lib
                .split(';')
                .filter_map(|item| item.split_once("use "))
                .map(|(_, path)| path);
            let from = exports.find(|path| words(path).skip(1).any(|word| word == name));
            let place = |name| layers.iter().position(|layer| *layer == name);
            place(name).or_else(|| place(words(from?).find(|word| *word != "crate")?))
        };
        for file in files(&root).iter().filter(|file| !file.ends_with("lib.rs")) {
            let within = file.strip_prefix(&root).unwrap();
            let layer = words(within.to_str().unwrap()).next().unwrap();
            let own = place_of(layer).unwrap_or_else(|| panic!("{krate}: {layer} is in no layer"));
            let depth = within.iter().count() - usize::from(file.ends_with("mod.rs"));
            let code = code(file);
            for name in [
                heads(&code, "crate::"),
                heads(&code, &"super::".repeat(depth)),
            ]
            .concat()
            {
                if place_of(name).is_some_and(|theirs| theirs > own) {
                    faults.push(format!("{krate}: {} uses {name}", within.display()));
                }
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_core_rule_of_golden_heroes_names_a_power() {
    let game = longbox_server::games().swap_remove(0);
    let verb = game.language.help("grant").unwrap().verbs.swap_remove(0);
    let powers = Vec::from_iter(
        verb.parameters
            .into_iter()
            .filter(|it| !it.shared)
            .flat_map(|it| it.choices),
    );
    assert!(powers.len() > 45, "{powers:?}");
    // These are also the names of two attributes, and of a vehicle's pace.
    let is_plain_word = |key: &str| ["strength", "vigour", "speed"].contains(&key);

    let mut faults = Vec::new();
    for layer in ["model", "stats", "rules"] {
        for file in files(&source("games/golden-heroes").join(layer)) {
            let code = code(&file);
            let named = powers
                .iter()
                .filter(|key| !is_plain_word(key) && code.contains(&format!("\"{key}\"")));
            faults.extend(named.map(|key| format!("{} names {key}", file.display())));
        }
    }
    assert_eq!(faults, [""; 0]);
}
