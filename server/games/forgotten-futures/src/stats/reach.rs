//! Lengths on a map, in the whole feet that the rules use (FF-R29, FF-R30, FF-R34).

use longbox_rules::geometry::{Length, Passage};
use longbox_rules::{CharacterId, Going, Reach, Reason, Refusal};

use super::values;
use crate::Table;
use crate::model::weapon::Weapon;

/// An arm's length: how near a healer must be, and where a move toward someone stops.
pub const ARM: i32 = 5;
/// How many feet a thrown weapon carries for each point of BODY. The book sets no limit.
const THROW: i32 = 20;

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
    /// How many feet someone can throw it on a map, if it is thrown (FF-R34).
    pub fn longest_throw(&self, table: &Table, who: CharacterId) -> Option<i32> {
        (self.is_thrown()).then(|| THROW.saturating_mul(values::body(table, who).total().max(1)))
    }

    /// Where its target must be.
    pub fn reach_on_map(&self, table: &Table, who: CharacterId) -> Reach {
        match self.reach() {
            Some(feet) => Reach::Touch(up_to(feet)),
            None => Reach::Sight(self.longest_throw(table, who).map_or(Length::MAX, up_to)),
        }
    }

    /// The same, short of long range.
    pub fn best_reach_on_map(&self, table: &Table, who: CharacterId) -> Reach {
        match self.range() {
            Some([_, far]) => Reach::Sight(up_to(far)),
            None => self.reach_on_map(table, who),
        }
    }
}

/// The refusal of someone who would touch another through a wall or a window.
pub fn walled_off(table: &Table, who: CharacterId, other: CharacterId) -> Option<Refusal> {
    let wall = table.wall_between(table.board.place(who)?, table.board.place(other)?)?;
    let message = format!(
        "{} cannot reach {} through {}.",
        table.name(who),
        table.name(other),
        table.wall_name(wall)
    );
    let hint = "`move` round with --toward.";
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
