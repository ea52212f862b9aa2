//! The wording of what a map says about a target.

use longbox_rules::{CharacterId, Piece, Reason, Refusal};

use crate::model::Table;
use crate::stats::sighting::{Obstruction, Sighting, Spot};

/// The label of whatever the map supplied.
pub const LABEL: &str = "map";

pub fn spot(table: &Table, spot: Spot) -> String {
    match spot {
        Spot::Piece(Piece::Character(who)) => table.name(who).to_owned(),
        Spot::Piece(object) => format!("the {}", table.piece_name(object)),
        Spot::Point(point) => point.to_string(),
    }
}

fn obstruction(table: &Table, obstruction: Obstruction) -> String {
    match obstruction {
        Obstruction::Wall(id) => table.wall_name(id),
        Obstruction::Object(id) => spot(table, Spot::Piece(Piece::Object(id))),
    }
}

/// `cover 6 from the crates` and `obscured by the smoke`, where they hold.
pub fn view(table: &Table, seen: &Sighting) -> impl Iterator<Item = String> {
    let cover =
        (seen.behind).map(|it| format!("cover {} from {}", seen.cover, obstruction(table, it)));
    let veil = (seen.veil).map(|it| format!("obscured by {}", obstruction(table, it)));
    cover.into_iter().chain(veil)
}

/// `limit` follows the distance, as in "`fist` works within 2 m".
pub fn too_far(table: &Table, who: CharacterId, to: Spot, metres: i32, limit: &str) -> Refusal {
    let (name, other) = (table.name(who), spot(table, to));
    let message = format!("{name} is {metres} m from {other}, and {limit}.");
    let hint =
        "Come nearer with `move NAME --toward OTHER`. `options NAME` lists what is in reach.";
    Refusal::new(Reason::TooFar, message, hint)
}

pub fn out_of_sight(table: &Table, who: CharacterId, of: Spot, behind: Obstruction) -> Refusal {
    let (name, other) = (table.name(who), spot(table, of));
    let message = format!(
        "{name} cannot see {other} past {}.",
        obstruction(table, behind)
    );
    let hint = "Move to where there is a clear line. `options NAME` lists what is in sight.";
    Refusal::new(Reason::OutOfSight, message, hint)
}

pub fn walled_off(table: &Table, who: CharacterId, from: Spot, by: Obstruction) -> Refusal {
    let (name, other) = (table.name(who), spot(table, from));
    let message = format!(
        "{name} cannot reach {other} through {}.",
        obstruction(table, by)
    );
    let hint = "Go round it with `move NAME --toward OTHER`, or use something that has a range.";
    Refusal::new(Reason::NoWayThrough, message, hint)
}
