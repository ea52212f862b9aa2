//! Every game.

use std::sync::LazyLock;

use longbox_rules::Ruleset;

pub static GAMES: LazyLock<[Ruleset; 3]> = LazyLock::new(|| {
    [
        Ruleset::of::<longbox_golden_heroes::GoldenHeroes>(),
        Ruleset::of::<longbox_forgotten_futures::ForgottenFutures>(),
        Ruleset::of::<longbox_faserip::Faserip>(),
    ]
});
