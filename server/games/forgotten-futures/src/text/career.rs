//! Making a character, and bonus points.

use longbox_rules::{CharacterId, Secrecy, Sheet, Telling, names};

use crate::Table;
use crate::model::Character;
use crate::stats::creation;

pub fn bonus_points(points: i32) -> String {
    names::counted(points, "bonus point")
}

pub fn award(table: &Table, who: CharacterId, points: i32) -> Telling {
    let does = if points > 0 { "earns" } else { "loses" };
    let text = format!("{} {does} {}", table.name(who), bonus_points(points.abs()));
    Telling::headline([who], text).seen_by(Secrecy::Sheet(who))
}

/// `8 points left`.
pub fn points_left(character: &Character) -> String {
    let left = character
        .draft
        .as_ref()
        .map_or(0, |draft| creation::points_left(&character.sheet, draft));
    format!("{} left", names::counted(left, "point"))
}

pub fn show_draft(character: &Character, page: &mut Sheet) {
    if let Some(draft) = &character.draft {
        let [characteristics, skills, advantages] = creation::spent(&character.sheet, draft);
        let working = format!(
            "{} - characteristics {characteristics} - skills {skills} - advantages {advantages}",
            draft.budget
        );
        page.section("Being made");
        page.derived(
            "points-left",
            "Points left",
            creation::points_left(&character.sheet, draft),
            working,
        );
    }
}

pub fn draft_changed(who: CharacterId, left: i32, budget: i32) -> Telling {
    let text =
        format!("{left} of {budget} points left, for `character buy`; `character finish` ends.");
    Telling::footer([who], text)
        .seen_by(Secrecy::Sheet(who))
        .outcome(left)
}

pub fn advantage_bought(table: &Table, who: CharacterId, advantage: &str, cost: i32) -> Telling {
    let (name, cost) = (table.name(who), names::counted(cost, "point"));
    Telling::headline(
        [who],
        format!("{name} pays {cost} for an advantage: {advantage}"),
    )
    .seen_by(Secrecy::Sheet(who))
}
