//! The FASERIP house rules, tested by playing them.

#![allow(clippy::unwrap_used)]

mod attacks;
mod chart;
mod crowds;
mod inference;
mod random_play;
mod secrets;

type Scene = longbox_rules::scene::Scene<longbox_faserip::Faserip>;

#[test]
fn every_script_plays_through() {
    Scene::play_every_script(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../tests/scenarios/faserip"
    ));
}

#[test]
fn the_help_is_true_and_no_keyword_is_shared() {
    Scene::check_the_language();
}
