//! Lengths on a map, in the whole feet that the rules use (FF-R29, FF-R30).

use longbox_rules::geometry::{Length, Passage};
use longbox_rules::{CharacterId, Going, Reach, Reason, Refusal};

use crate::Table;
use crate::model::weapon::Weapon;

/// An arm's length: how near a healer must be, and where a move toward someone stops.
pub const ARM: i32 = 5;

/// To the nearest foot.
pub fn feet(length: Length) -> i32 {
    i32::try_from(length.rounded()).unwrap_or(i32::MAX)
}

/// The longest length that counts as so many feet.
fn up_to(feet: i32) -> Length {
    Length::whole(feet.into()) + Length::from_hundredths(49)
}

/// Going on foot, for no more than `most`.
pub fn on_foot(most: Length) -> Going {
    Going {
        passage: Passage::Walking,
        most,
        short_by: Length::whole(ARM.into()),
    }
}

impl Weapon {
    /// Where its target must be.
    pub fn reach_on_map(&self) -> Reach {
        (self.reach()).map_or(Reach::Sight(Length::MAX), |feet| Reach::Touch(up_to(feet)))
    }

    /// The same, short of long range.
    pub fn best_reach_on_map(&self) -> Reach {
        (self.range()).map_or(self.reach_on_map(), |[_, far]| Reach::Sight(up_to(far)))
    }
}

/// The refusal of someone who would touch another through a wall or a window.
pub fn walled_off(table: &Table, who: CharacterId, other: CharacterId) -> Option<Refusal> {
    let wall = table.wall_between(table.board.place(who)?, table.board.place(other)?)?;
    let message = format!(
        "{} cannot reach {}: {} is in the way.",
        table.name(who),
        table.name(other),
        table.wall_name(wall)
    );
    let hint = "`move` round it with --toward, or open a door.";
    Some(Refusal::new(Reason::NoWayThrough, message, hint).rule("FF-R30"))
}

/// Why a healer cannot get at a patient.
pub fn cannot_tend(table: &Table, healer: CharacterId, patient: CharacterId) -> Option<Refusal> {
    let apart = feet(table.board.distance(healer, patient)?);
    if apart <= ARM {
        return walled_off(table, healer, patient);
    }
    let name = table.name(patient);
    let message = format!("{name} is {apart} ft away, and a healer must be within {ARM}.");
    let hint = "`move` closer with --toward.";
    Some(Refusal::new(Reason::TooFar, message, hint).rule("FF-R30"))
}
