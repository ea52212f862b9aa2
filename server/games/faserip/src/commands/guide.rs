//! What this game adds to `help`.

use longbox_rules::verbs::{Guide, Topic};

#[rustfmt::skip]
pub const GUIDE: Guide = Guide {
    common: &["add", "feat", "attack", "act"],
    topics: &[
        Topic { name: "sheets", title: "Characters and their sheets", starts_at: &["add"] },
        Topic { name: "combat", title: "Initiative, FEATs and combat", starts_at: &["init"] },
        Topic { name: "injury", title: "Armour, Health, effects and time", starts_at: &["armour-damage"] },
    ],
    // A copy of the pages in `docs`, which `tests/e2e/help.rs` writes and checks.
    manual: include_str!("../../manual.md"),
};
