//! What the referee reads.

use longbox_rules::{AnyTable, Reason, Viewer};

use crate::{OPENING, TestTable};

#[test]
fn an_attack_shows_its_working() {
    let played =
        TestTable::after(OPENING).run("attack Stalker Thug1 --with fist --dice 14,6,5,2,3");
    let expected = "\
Stalker punches Thug1 (frame 1 of 3)
strike: 14 + WC 2 + DC 12 + Dexterity 3 = 31, needs 18: hit
damage: 2d6 [6 5] + Strength 2 = 13 HTC; 1d6-6 [2] = 0 HTK
Thug1: HTC 20 → 7, staggered; pushed back 4 m
footing: 3 + distance 2 = 5, needs under 6: stays up
Stalker has 2 frames left.";
    assert_eq!(played.text(), expected);
    assert_eq!(played.outcome, "success");
}

#[test]
fn a_response_is_asked_for_and_dividers_show_their_working() {
    let mut table = TestTable::after(OPENING);
    let asked = table.run("attack Stalker Ironclad --dice 12").text();
    assert!(asked.ends_with("Choose: dodge, parry or take."), "{asked}");
    let expected = "\
Ironclad takes the blow
damage: 2d6 [6 6] + Strength 2 = 14 HTC; 1d6-6 [6] = 0 HTK
dividers: 14 HTC ÷ 3 (DC 4 gives 2 + Strength 1), leaving 4 HTC, 0 HTK
Ironclad: HTC 55 → 51";
    assert_eq!(table.run("take Ironclad --dice 6,6,6").text(), expected);
}

#[test]
fn a_refusal_gives_its_cause_and_its_rule() {
    let refusal = TestTable::after(OPENING).refusal("attack Ironclad Stalker");
    assert_eq!(refusal.reason, Reason::NotYourTurn);
    assert_eq!(
        refusal.message,
        "Ironclad cannot act: it is the heroes' lead of 3 frames."
    );
    assert_eq!(refusal.metadata[0].0, "rule");
}

#[test]
fn a_sheet_says_where_each_figure_comes_from() {
    let table = TestTable::after(OPENING);
    let sheet = table.state.sheet(&Viewer::admin(), "Ironclad").unwrap();
    let shown = |key: &str| {
        let mut fields = sheet.sections.iter().flat_map(|section| &section.fields);
        let field = fields.find(|field| field.key == key).unwrap();
        format!("{} = {}", field.working, field.value)
    };
    assert_eq!(shown("dc"), "costume 6 - Armour 2 = 4");
    assert_eq!(shown("htk-divider"), "DC 4 gives 3 + Strength 1 = 4");
    assert_eq!(shown("damage"), "Strength 15 = 15");
}
