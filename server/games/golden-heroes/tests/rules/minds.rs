//! Magic and Psi: the results that change no sheet, and who is told what.

use crate::TestTable;

const CAST: &str = "
add Seer --side heroes --ego 13 --strength 10 --dexterity 10 --vigour 10 --htc 50 --htk 50 --power psi:1
add Sibyl --side heroes --ego 15 --strength 10 --dexterity 10 --vigour 10 --htc 50 --htk 50 --power magic:1
add Hex --side villains --ego 12 --strength 10 --dexterity 10 --vigour 10 --htc 50 --htk 50 --power magic:1
";

/// GH-STRIKE-15
#[test]
fn a_contest_shows_each_ego_only_to_its_owner() {
    let mut table = TestTable::after(CAST);
    let played = table.run("use Seer psi-blast Hex --respond resist --dice 14,10");
    let expected = "\
Seer uses Psi Blast on Hex
Seer: Psi 15 → 11
Hex resists
attack: 14 + Ego 13 = 27
defence: 10 + ?
result: the Mental Attack on Hex fails";
    assert_eq!(played.text_for(&table.player("Seer")), expected);
    assert!(played.text().contains("10 + Ego 12 + resisting 5 = 27"));
}

/// GH-X21
#[test]
fn telekinesis_at_ego_13_moves_a_thing_8_metres_in_an_action() {
    assert_eq!(
        TestTable::after(CAST)
            .run("use Seer telekinesis kg=75")
            .outcome,
        "8"
    );
}

/// GH-POW-spell-astral
#[test]
fn a_spirit_is_noticed_on_the_onlookers_ego_or_less() {
    let mut table = TestTable::after(CAST);
    table.run("cast Sibyl astral");
    assert_eq!(
        table.run("use Sibyl astral-spying Hex --dice 12").outcome,
        "success"
    );
    assert_eq!(
        table.run("use Sibyl astral-spying Hex --dice 13").outcome,
        "failure"
    );
}

/// GH-POW-spell-information
#[test]
fn information_fails_on_what_another_mage_has_concealed() {
    let mut table = TestTable::after(CAST);
    let concealed = table.run("cast Hex conceal about=Dagger");
    assert_eq!(
        concealed.text_for(&table.player("Sibyl")),
        "Hex casts a spell"
    );
    assert_eq!(
        table.run("cast Sibyl information about=dagger").outcome,
        "failure"
    );
    table.run("wait 5");
    assert_eq!(
        table.run("cast Sibyl information about=vault").outcome,
        "success"
    );
}
