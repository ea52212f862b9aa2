//! The test table's own checks, on which every script's worth depends.

use crate::{OPENING, TestTable};

fn after_the_opening(line: &str) {
    TestTable::after(OPENING).script(line);
}

#[test]
#[should_panic(expected = "Say which refusal is expected")]
fn a_refusal_must_say_which() {
    after_the_opening("refuse attack Ironclad Stalker");
}

#[test]
#[should_panic(expected = "by rule GH-TIME-05, but got a refusal by rule GH-TIME-02")]
fn another_rule_will_not_do() {
    after_the_opening("refuse --rule GH-TIME-05 attack Ironclad Stalker");
}

#[test]
#[should_panic(expected = "NOT_YOUR_TURN, but got a refusal with reason UNKNOWN_VERB")]
fn a_typo_will_not_do() {
    after_the_opening("refuse --reason NOT_YOUR_TURN atack Ironclad Stalker");
}

#[test]
#[should_panic(expected = "but the line was accepted")]
fn an_accepted_line_will_not_do() {
    after_the_opening("refuse --reason NOT_YOUR_TURN attack Stalker Ironclad");
}

#[test]
#[should_panic(expected = "takes --rule and --reason, not --rules")]
fn an_unknown_flag_is_an_error_of_the_script() {
    after_the_opening("refuse --reason UNKNOWN_VERB --rules GH-TIME-02 next");
}
