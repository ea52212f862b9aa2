//! `queue` and `--end-turn`.

use longbox_faserip::Faserip;
use longbox_testing::ByPost;

use crate::TestTable;

const FIGHT: ByPost = ByPost {
    script: "
add Hero --side heroes --endurance mn --power mend:gd:healing,haste:gd:lasting:+1cs
add Pal --side heroes --endurance mn
add Foe --side foes --endurance mn
init Foe 9
init Hero 5
init Pal 2
",
    deed: "act Hero draws a gun",
    pass: "next",
    claim: "--shift +1cs",
};

#[test]
fn a_queued_line_is_played_as_if_typed() {
    FIGHT.a_queued_line_is_played_as_if_typed::<Faserip>();
}

#[test]
fn a_queued_line_is_a_secret() {
    FIGHT.a_queued_line_is_a_secret::<Faserip>();
}

#[test]
fn a_line_that_is_no_longer_legal_is_dropped() {
    FIGHT.a_line_that_is_no_longer_legal_is_dropped::<Faserip>();
}

#[test]
fn a_queue_has_only_its_players_authority() {
    FIGHT.a_queue_has_only_its_players_authority::<Faserip>();
}

#[test]
fn a_queued_claim_waits_for_the_referee() {
    FIGHT.a_queued_claim_waits_for_the_referee::<Faserip>();
}

#[test]
fn one_line_acts_and_ends_the_turn() {
    FIGHT.one_line_acts_and_ends_the_turn::<Faserip>();
}

#[test]
fn random_queues_never_stick() {
    FIGHT.random_queues_never_stick::<Faserip>(6, 120);
}

#[test]
fn a_name_with_spaces_needs_no_quotes_and_a_group_queues_together() {
    let mut table = TestTable::after("add Iron Wren\nadd Thug --count 2");
    let queued = table
        .run("queue Iron Wren attack Thug1 --with fighting")
        .text();
    assert_eq!(
        queued,
        "Queued for Iron Wren's turn: attack Thug1 --with fighting"
    );
    let queued = table.run("queue Thug attack Iron Wren --shift -1cs").text();
    assert_eq!(
        queued
            .matches("turn: attack Iron Wren --shift -1cs")
            .count(),
        2,
        "{queued}"
    );
}

#[test]
fn a_side_that_is_beaten_is_still_told_when_the_turn_ends() {
    let mut table = TestTable::after(&format!("{}next\nset Foe health 1", FIGHT.script));
    let told = table
        .run("attack Hero Foe --respond take --dice 90,5 --end-turn")
        .text();
    assert_eq!(told.matches("A side is beaten").count(), 1, "{told}");
    assert!(told.contains("Pal is up."), "{told}");
}
