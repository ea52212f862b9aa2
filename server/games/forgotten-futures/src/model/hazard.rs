//! What a hazard is (FF-HAZ-01 to FF-HAZ-05).

use longbox_rules::{Decided, names};

use super::{Catalogue, ForgottenFutures};

/// How long a breath lasts for each point of BODY, and the interval of drowning after that (FF-R20).
pub const BREATH: u64 = 20;

#[derive(Clone, Copy)]
pub struct HazardKind {
    pub key: &'static str,
    pub effect: i32,
    /// What its Effect gains, and every how many seconds.
    pub rises: Option<(i32, u64)>,
    pub columns: &'static str,
    pub rule: Rule,
}

/// What a hazard has besides its row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Plain,
    Fall,
    Crash,
    RunOver,
    Venom,
    Breathless,
    Execution,
}

pub fn choose(word: &str) -> Decided<HazardKind> {
    names::choose(
        "hazard",
        word,
        ForgottenFutures::HAZARDS
            .iter()
            .map(|kind| (kind.key, *kind)),
    )
}
