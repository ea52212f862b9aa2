//! `queue` and `--end-turn`.

use longbox_golden_heroes::GoldenHeroes;
use longbox_testing::ByPost;

use crate::TestTable;

const FIGHT: ByPost = ByPost {
    script: "
add Hero --side heroes --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 90 --htk 90
add Pal --side heroes --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 90 --htk 90
add Foe --side villains --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 90 --htk 90
fight start --dice 3,8
",
    deed: "move Hero --frames 1",
    pass: "next",
    claim: "--modifier 2",
};

#[test]
fn a_queued_line_is_played_as_if_typed() {
    FIGHT.a_queued_line_is_played_as_if_typed::<GoldenHeroes>();
}

#[test]
fn a_queued_line_is_a_secret() {
    FIGHT.a_queued_line_is_a_secret::<GoldenHeroes>();
}

#[test]
fn a_line_that_is_no_longer_legal_is_dropped() {
    FIGHT.a_line_that_is_no_longer_legal_is_dropped::<GoldenHeroes>();
}

#[test]
fn a_queue_has_only_its_players_authority() {
    FIGHT.a_queue_has_only_its_players_authority::<GoldenHeroes>();
}

#[test]
fn a_queued_claim_waits_for_the_referee() {
    FIGHT.a_queued_claim_waits_for_the_referee::<GoldenHeroes>();
}

#[test]
fn one_line_acts_and_ends_the_turn() {
    FIGHT.one_line_acts_and_ends_the_turn::<GoldenHeroes>();
}

#[test]
fn random_queues_never_stick() {
    FIGHT.random_queues_never_stick::<GoldenHeroes>(6, 120);
}

/// GH-TIME-02: a lead of 3 Frames is followed by the rest of the Round's, in a turn of their own.
#[test]
fn a_turn_that_is_used_up_does_not_cost_the_next() {
    let mut table = TestTable::after(&format!("{}bystander Hero Pal", FIGHT.script));
    let mut plain = table.fork();
    table.run("move Foe --frames 3 --end-turn");
    plain.run("move Foe --frames 3");
    for table in [&mut table, &mut plain] {
        table.script("expect round 1\nexpect turn Foe\nexpect Foe frames-left 1");
    }
}
