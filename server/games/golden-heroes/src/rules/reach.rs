//! Whether a map lets a character lay a hand on someone or something.

use longbox_rules::{CharacterId, Piece, Refusal};

use crate::model::Table;
use crate::proto::Stat;
use crate::stats::derive::Stats;
use crate::stats::sighting::{self, Sighting, Spot};
use crate::text;

/// Why they cannot, citing `rule`. There is no objection unless both are on the map.
pub fn objection(table: &Table, who: CharacterId, piece: Piece, rule: &str) -> Option<Refusal> {
    let spot = Spot::Piece(piece);
    let distance = sighting::distance(table, who, spot).filter(|_| !has_hold(table, who, piece))?;
    let (metres, reach) = (
        sighting::metres(distance),
        Stats::of(table, who).get(Stat::Reach),
    );
    let refusal = if metres > reach {
        text::sighting::too_far(table, who, spot, metres, &format!("can reach {reach} m"))
    } else {
        let seen = Sighting::new(table, who, spot, None)?;
        text::sighting::walled_off(table, who, spot, seen.blocked_by().or(seen.pane)?)
    };
    Some(refusal.rule(rule))
}

/// Whether there is no [`objection`].
pub fn allows(table: &Table, who: CharacterId, piece: Piece) -> bool {
    objection(table, who, piece, "").is_none()
}

fn has_hold(table: &Table, who: CharacterId, piece: Piece) -> bool {
    match piece {
        Piece::Character(other) => table.game.holds.between(who, other).is_some(),
        Piece::Object(id) => (table.game.surroundings.grips.get(&who)).is_some_and(|it| it.0 == id),
    }
}
