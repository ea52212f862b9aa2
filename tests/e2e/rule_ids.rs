//! A rule id that the code or a test cites can be looked up, and each worked example is tested.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Every id in the files with these endings, in these folders of the project.
pub fn ids_in(folders: &[&str], endings: &[&str]) -> BTreeSet<String> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut unread = Vec::from_iter(folders.iter().map(|folder| top.join(folder)));
    let mut ids = BTreeSet::new();
    while let Some(path) = unread.pop() {
        // The reference repeats the protos' comments, which cite rules and do not explain them.
        let is_generated = ["node_modules", "reference", "target"].map(|name| path.ends_with(name));
        if path.is_dir() && !is_generated.contains(&true) {
            unread.extend(path.read_dir().unwrap().map(|file| file.unwrap().path()));
        } else if endings
            .iter()
            .any(|end| path.extension() == Some(end.as_ref()))
        {
            let text = fs::read_to_string(&path).unwrap();
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            ids.extend(words.filter(|word| is_id(word)).map(str::to_owned));
        }
    }
    ids
}

/// Such as `GH-RESP-03`, `FF-R11` or `GH-POW-claws`, but not a family such as `GH-ENV`.
fn is_id(word: &str) -> bool {
    let Some(("GH" | "FF" | "FA", rest)) = word.split_once('-') else {
        return false;
    };
    let digits = rest.chars().rev().take_while(char::is_ascii_digit);
    digits.count() >= 2
        || rest
            .strip_prefix("POW-")
            .is_some_and(|key| !key.is_empty() && !key.ends_with('-'))
}

#[test]
fn each_one_that_is_cited_is_in_the_manual() {
    let cited = ids_in(&["server", "proto", "tests"], &["rs", "lb", "proto"]);
    let explained = ids_in(&["docs"], &["md"]);
    assert!(cited.contains("GH-POW-claws") && cited.contains("FF-R11"));
    assert_eq!(Vec::from_iter(cited.difference(&explained)), [""; 0]);
}

#[test]
fn each_worked_example_is_cited_by_a_test() {
    let games = ["golden-heroes", "forgotten-futures", "faserip"];
    let mut folders = games
        .map(|game| format!("server/games/{game}/tests"))
        .to_vec();
    folders.push("tests".to_owned());
    let tested = ids_in(
        &Vec::from_iter(folders.iter().map(String::as_str)),
        &["rs", "lb"],
    );
    let mut examples = ids_in(&["docs"], &["md"]);
    examples.retain(|id| id.contains("-X"));
    assert!(!examples.is_empty());
    assert_eq!(Vec::from_iter(examples.difference(&tested)), [""; 0]);
}
