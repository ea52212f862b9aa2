//! Each word completes to the kind of thing that it names, from what its typist may know.

use longbox_faserip::Faserip;
use longbox_rules::{AnyTable, Ruleset, Viewer};

use crate::TestTable;

const CAST: &str = "
add Wren --side heroes --talent boxing --weapon sword:gd:edged
add Suit --side foes --armour worn:rm --power jets:gd:defensive,ray:am:force --armour-grants jets,ray --talent piloting
add Shade --hidden
effect start dazzled --on Suit
effect start cursed --on Shade
";

fn completions(table: &TestTable, viewer: &Viewer, line: &str) -> Vec<String> {
    let language = Ruleset::of::<Faserip>().language;
    let found = table.state.complete(viewer, &language, line).completions;
    found.into_iter().map(|it| it.text).collect()
}

#[test]
fn a_word_that_names_no_character_completes_to_what_it_does_name() {
    let table = TestTable::after(CAST);
    for (line, expected) in [
        ("effect end ", &["dazzled", "cursed"][..]),
        ("effect end dazzled --on S", &["Suit", "Shade"]),
        ("feat Suit r", &["reason", "ray"]),
        ("act Suit hovers --roll j", &["jets"]),
        ("attack Wren Suit --with s", &["sword", "strength"]),
        ("attack Wren Suit --talent ", &["boxing"]),
        ("attack Wren Suit --type s", &["shooting", "sonic"]),
        ("attack Wren Suit --against s", &["strength"]),
        ("smash Wren w", &["wood"]),
        ("wait 2 w", &["week"]),
        ("add Ogre --agility sh", &["sh0", "shx", "shy", "shz"]),
        ("add Ogre --armour-grants s", &["strength"]),
        ("add Ogre --talent ", &[]),
    ] {
        assert_eq!(
            completions(&table, &Viewer::admin(), line),
            expected,
            "{line}"
        );
    }
}

#[test]
fn an_answer_completes_to_what_its_prompt_takes() {
    let mut table = TestTable::after(CAST);
    let (referee, suit) = (Viewer::admin(), table.player("Suit"));
    table.run("attack Wren Suit");
    assert_eq!(completions(&table, &suit, "power Suit "), ["jets"]);

    // On a 50 the referee picks the power that stops, and on a 99 its wearer picks the one that works.
    table.run("armour-damage Suit --dice 50");
    assert_eq!(
        completions(&table, &referee, "pick "),
        ["armour", "jets", "ray"]
    );
    table.script("pick jets\narmour-damage Suit --dice 99");
    assert_eq!(completions(&table, &suit, "pick Suit "), ["armour", "ray"]);
}

#[test]
fn no_completion_tells_of_a_hidden_character_or_another_sides_sheet() {
    let mut table = TestTable::after(CAST);
    table.script("attack Wren Suit\narmour-damage Suit --dice 50");
    let wren = table.player("Wren");
    for (line, expected) in [
        ("effect end ", &["dazzled"][..]),
        ("init S", &["Suit"]),
        ("feat Wren strength --against S", &["Suit"]),
        ("feat Suit r", &["reason"]),
        ("attack Suit Wren --with r", &[]),
        ("attack Suit Wren --talent ", &[]),
        ("power Suit j", &[]),
        ("pick j", &[]),
    ] {
        assert_eq!(completions(&table, &wren, line), expected, "{line}");
    }
}
