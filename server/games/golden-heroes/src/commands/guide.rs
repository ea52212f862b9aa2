//! What this game adds to `help`.

use longbox_rules::verbs::{Guide, Topic};

#[rustfmt::skip]
pub const GUIDE: Guide = Guide {
    common: &["add", "attack", "move", "pass"],
    topics: &[
        Topic { name: "sheets", title: "Characters and their sheets", starts_at: &["add", "define attack"] },
        Topic { name: "combat", title: "Attacks, powers and deeds", starts_at: &["attack"] },
        Topic { name: "objects", title: "Objects and surroundings", starts_at: &["object add"] },
        Topic { name: "holds", title: "Grabs, grapples and throws", starts_at: &["grab"] },
        Topic { name: "injury", title: "Injury, effects and time", starts_at: &["damage", "effect start"] },
        Topic { name: "heroes", title: "Making heroes", starts_at: &["hero new"] },
        Topic { name: "downtime", title: "Between fights", starts_at: &["scenario start"] },
    ],
    // A copy of the pages in `docs`, which `tests/e2e/help.rs` writes and checks.
    manual: include_str!("../../manual.md"),
};
