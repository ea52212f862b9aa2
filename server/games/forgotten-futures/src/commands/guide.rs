//! What this game adds to `help`.

use longbox_rules::verbs::{Guide, Topic};

#[rustfmt::skip]
pub const GUIDE: Guide = Guide {
    common: &["add", "test", "attack", "first-aid"],
    topics: &[
        Topic { name: "sheets", title: "Characters and their sheets", starts_at: &["add"] },
        Topic { name: "tasks", title: "Tasks and projects", starts_at: &["test", "project start"] },
        Topic { name: "combat", title: "Combat", starts_at: &["attack"] },
        Topic { name: "injury", title: "Hazards, wounds, effects and time", starts_at: &["hazard"] },
        Topic { name: "improving", title: "Improving", starts_at: &["award"] },
    ],
    // A copy of the pages in `docs`, which `tests/e2e/help.rs` writes and checks.
    manual: include_str!("../../manual.md"),
};
