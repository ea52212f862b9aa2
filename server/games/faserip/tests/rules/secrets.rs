//! What each seat is told, and what each may do.

use longbox_rules::{Reason, Viewer};

use crate::TestTable;

const CAST: &str = "
add Wren --fighting ex --strength in
add Brick --strength gd --endurance am --armour worn:rm
add Shade --hidden
";

#[test]
fn a_reply_is_a_few_lines_and_each_side_sees_only_its_own_ranks() {
    let mut table = TestTable::after(CAST);
    let (wren, brick) = (table.player("Wren"), table.player("Brick"));
    let declared = table.try_as(&wren, "attack Wren Brick").unwrap();
    assert!(
        declared
            .told
            .iter()
            .all(|told| told.event.kind != "dice_rolled")
    );
    assert!(!declared.text_for(&wren).contains("armour"));
    let played = table.run("fighting Brick --dice 75,30");
    let referee = "\
Brick faces Wren's attack
attack: Fighting Excellent: 75 Yellow
defence: Fighting Typical: 30 White
damage: Incredible 40, full = 40; armour takes off 30
Brick: Health 72 → 62";
    assert_eq!(played.text(), referee);
    let anyone = "Brick faces Wren's attack\nattack: 75 Yellow\ndefence: 30 White\ndamage: full; armour takes some off\nBrick: hurt";
    assert_eq!(played.text_for(&Viewer::spectator()), anyone);
    assert!(
        !played.text_for(&wren).contains("Typical")
            && !played.text_for(&brick).contains("Excellent")
    );
}

#[test]
fn a_hidden_character_is_in_no_order_that_a_player_sees() {
    let mut table = TestTable::after(CAST);
    let wren = table.player("Wren");
    assert!(
        !table
            .run("fight start --dice 3,3,6")
            .text_for(&wren)
            .contains("Shade")
    );
    assert_eq!(
        table.try_as(&wren, "get order").unwrap().outcome,
        "Wren, Brick"
    );
    assert!(
        table
            .run("attack Shade Wren")
            .text_for(&wren)
            .contains("Shade attacks Wren")
    );
}

#[test]
fn players_act_only_for_their_own() {
    let mut table = TestTable::after(CAST);
    let wren = table.player("Wren");
    table.try_as(&wren, "!init Wren 5").unwrap();
    for line in [
        "!init Wren 6",
        "!init Brick 1",
        "attack Wren Brick --respond take",
        "attack Wren Brick --rank un",
        "attack Wren Brick --against reason",
        "heal Wren 1",
        "repair Brick",
    ] {
        assert_eq!(
            table.try_as(&wren, line).unwrap_err().reason,
            Reason::NotAllowed,
            "{line}"
        );
    }
    for (line, reason) in [
        ("!init Stranger 1", Reason::UnknownCharacter),
        ("feat Wren unearthly", Reason::UnknownChoice),
    ] {
        assert_eq!(table.refusal_as(&wren, line).reason, reason, "{line}");
    }
}

#[test]
fn three_defenders_answer_in_any_order_and_once_each() {
    TestTable::after(
        "add Wren --strength gd
         add Mook --count 3
         !init Wren 9
         attack Wren Mook1 --actions 3
         attack Wren Mook2
         attack Wren Mook3
         refuse --reason PROMPT_OPEN next
         take Mook3 --dice 99
         take Mook1 --dice 99
         refuse --reason NO_SUCH_PROMPT take Mook1
         remove Mook2
         expect Mook1 health 14
         expect Mook3 health 14
         next",
    );
}

/// FA-INIT-02: Agility Good is a d10.
#[test]
fn another_side_reads_an_initiative_without_its_die() {
    let mut table = TestTable::after("add Wren\nadd Brick --agility gd");
    let played = table.run("initiative Brick --dice 2");
    assert!(
        played
            .text_for(&table.player("Brick"))
            .contains("initiative 2 on a d10")
    );
    let sent = played.events_for(&table.player("Wren"));
    assert!(sent.iter().any(|event| event.text == "initiative 2"));
    assert!(
        sent.iter()
            .all(|event| event.kind != "rolled" && !event.text.contains("d10"))
    );
}

#[test]
fn a_mistyped_flag_of_secrecy_is_refused_and_prose_is_not() {
    let mut table = TestTable::after(CAST);
    let wren = table.player("Wren");
    for line in [
        "note I took it -secret",
        "note -Secret I took it",
        "note I took -secert it",
        "note I took it — secret",
        "note – secret I took it",
        "note I took it - secret.",
        "note I took it -- secret",
        "note I took it— secret",
        "note I took it--secret",
        "note I took it—secret",
        "note I took it −secret",
        "note \"I took it --secret\"",
        "note I took it -blind",
        "roll d20 for stealth -blind",
        "roll d20 for stealth--secret",
        "act Wren pockets it -secret",
        "add Lurker -hidden",
    ] {
        let refusal = table.try_as(&wren, line).unwrap_err();
        assert_eq!(refusal.reason, Reason::UnknownFlag, "{line}");
        assert!(refusal.message.contains("looks like a slip"), "{line}");
    }
    for (line, text) in [
        ("note a top-secret base", "a top-secret base"),
        ("note the base is top-secret", "the base is top-secret"),
        ("note it is a secret", "it is a secret"),
        (
            "note a door — secret till now — opens",
            "a door — secret till now — opens",
        ),
        ("note it was — hidden", "it was — hidden"),
        ("note -- secret door", "secret door"),
        ("note -- I took it -secret", "I took it -secret"),
        ("note I took it--secret --public", "I took it--secret"),
    ] {
        let seen = table
            .try_as(&wren, line)
            .unwrap()
            .text_for(&Viewer::spectator());
        assert_eq!(seen, format!("player 1 notes: {text}"));
    }
}
