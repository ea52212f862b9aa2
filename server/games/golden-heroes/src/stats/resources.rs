//! What Financial and Material levels reach (GH-CAMP-05, GH-CAMP-06).

use longbox_rules::{CharacterId, Decided};

use crate::forbidden;
use crate::model::sum::Sum;
use crate::model::{Table, settings};
use crate::proto::Rating;
use crate::stats::{calendar, career, status};

/// What each level from 1 to 10 stands for.
pub type Levels = [&'static str; 10];

#[rustfmt::skip]
pub const FINANCIAL: Levels = ["starving", "breadline", "marginal", "average", "comfortable", "well-to-do", "eminent", "affluent", "wealthy", "tycoon"];
#[rustfmt::skip]
pub const MATERIAL: Levels = ["nothing", "a few basics", "a full basic kit", "a specialist kit", "a basic lab in one field", "basic labs in several", "an elaborate lab in one field", "elaborate labs in several", "an institution's", "a multinational's"];

/// The areas of life that money touches. Each level includes those below it.
#[rustfmt::skip]
pub const AREAS: [(&str, Levels); 5] = [
    ("home",    ["the gutter", "a hostel", "a shared room", "a room", "a rented flat", "a flat or small house", "a large house", "a town house", "a mansion", "estates"]),
    ("contact", ["the grapevine", "letters", "all post", "a phone", "long-distance calls", "international calls", "telex", "a scrambler", "a private scrambler", "satellites"]),
    ("travel",  ["on foot", "public transport", "a bicycle", "a moped", "a motorbike or used car", "a new car, taxis", "a limousine", "a chauffeur", "a jet", "a yacht, a helicopter"]),
    ("clothes", ["rags", "one outfit", "workwear", "casual", "off the peg", "superior", "tailored", "specially designed", "couture", "their own designer"]),
    ("repairs", ["none", "none", "mend a costume", "a new costume", "ammunition", "overhaul gear", "mend a vehicle", "a new vehicle", "mend a building", "a new building"]),
];
const REPAIRS: &str = "repairs";

pub fn at(levels: &Levels, level: i32) -> &'static str {
    levels[level.clamp(1, 10) as usize - 1]
}

pub fn are_tracked(table: &Table) -> Decided {
    if table.settings.is_on(&settings::RESOURCES) {
        return Ok(());
    }
    Err(forbidden(
        "GH-CAMP-05",
        "This campaign tracks no resources.",
        "`setting resources on` starts to.",
    ))
}

/// What a hero can afford in one area, or with the empty keyword in general.
pub fn reach(table: &Table, who: CharacterId, area: &str) -> Sum {
    let career = career::of(table, who);
    let mut sum = status::means(career);
    // A lifestyle that a job provides is how they live, and pays no bills.
    if !["", REPAIRS].contains(&area) {
        sum.add(
            "lifestyle",
            career.level(Rating::Lifestyle) - career.level(Rating::Financial),
        );
    }
    let (week, raised) = &career.raised;
    sum.add(
        "bounties",
        (*week == calendar::week(table) && raised.contains(area)).into(),
    );
    sum.floor("limit", 1);
    sum.cap("limit", 10);
    sum
}
