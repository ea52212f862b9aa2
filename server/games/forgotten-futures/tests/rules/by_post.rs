//! `queue` and `--end-turn`.

use longbox_forgotten_futures::ForgottenFutures;
use longbox_testing::ByPost;

const FIGHT: ByPost = ByPost {
    script: "
add Hero --side heroes --body 6 --skill brawling:5
add Pal --side heroes --body 6
add Foe --side foes --body 6
fight start
pass Hero
",
    deed: "move Hero",
    pass: "pass Hero",
    claim: "--modifier 2",
};

#[test]
fn a_queued_line_is_played_as_if_typed() {
    FIGHT.a_queued_line_is_played_as_if_typed::<ForgottenFutures>();
}

#[test]
fn a_queued_line_is_a_secret() {
    FIGHT.a_queued_line_is_a_secret::<ForgottenFutures>();
}

#[test]
fn a_line_that_is_no_longer_legal_is_dropped() {
    FIGHT.a_line_that_is_no_longer_legal_is_dropped::<ForgottenFutures>();
}

#[test]
fn a_queue_has_only_its_players_authority() {
    FIGHT.a_queue_has_only_its_players_authority::<ForgottenFutures>();
}

#[test]
fn a_queued_claim_waits_for_the_referee() {
    FIGHT.a_queued_claim_waits_for_the_referee::<ForgottenFutures>();
}

#[test]
fn one_line_acts_and_ends_the_turn() {
    FIGHT.one_line_acts_and_ends_the_turn::<ForgottenFutures>();
}

#[test]
fn random_queues_never_stick() {
    FIGHT.random_queues_never_stick::<ForgottenFutures>(6, 120);
}
