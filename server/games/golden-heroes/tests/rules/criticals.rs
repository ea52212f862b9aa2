//! What each seat reads of a critical, and who rules on it (GH-STRIKE-04).

use longbox_rules::{AnyTable, Reason, Viewer};

use crate::{OPENING, TestTable};

#[test]
fn a_critical_is_told_between_the_response_and_its_roll() {
    let mut table = TestTable::after(OPENING);
    table.run("attack Stalker Ironclad --dice 20");
    let text = table.run("dodge Ironclad --dice 2,4,1,1,1").text();
    let expected = "\
Ironclad dodges
cost: 1 frame
critical: 1d10 [2]; The blow is dodged at -2 and parried at -4
dodge: 4 - fast attack 2 - WC 2 = 0: fails";
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn only_the_referee_rules_and_a_foe_does_not_learn_which_power_failed() {
    let mut table = TestTable::after(OPENING);
    let player = table.player("Stalker");
    table.run("attack Stalker Ironclad --respond take --dice 20,10");
    assert_eq!(
        table.refusal_as(&player, "scramble").reason,
        Reason::NoSuchPrompt
    );
    let played = table.run("scramble --dice 1,1,1,2");
    assert!(played.text().contains("no armour"), "{}", played.text());
    let seen = played.text_for(&player);
    assert!(
        seen.contains("power scrambled") && !seen.contains("armour"),
        "{seen}"
    );
}

/// GH-STRIKE-04
#[test]
fn a_wild_shot_is_offered_on_each_ally() {
    let mut table = TestTable::after(&format!(
        "{OPENING}add \"Iron Wren\" --template thug --side heroes\nattack Stalker Thug1 --dice 1,10"
    ));
    let prompt = table.state.view(&Viewer::admin()).prompts.remove(0);
    let names = prompt.options.iter().map(|option| option.name.as_str());
    let shots = Vec::from_iter(names.filter(|name| name.starts_with("wild-shot")));
    assert_eq!(shots, ["wild-shot", "wild-shot \"Iron Wren\""]);
    let played = table.run(&format!("{} --prompt {}", shots[1], prompt.id));
    assert!(played.text().contains("Stalker's fist hits Iron Wren"));
}
