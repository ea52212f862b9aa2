//! How far someone moves and an attack carries on a map. The rules give no distances, so these are all
//! house defaults (FA-R27, FA-R28).

use longbox_rules::geometry::{Length, Passage};
use longbox_rules::{CharacterId, Going, Reach};

use super::Stats;
use super::attack::{AttackStats, Means};
use crate::Table;
use crate::model::ranks;
use crate::proto::{Ability, Rank};

const MELEE: Length = Length::whole(2);
/// Where a move toward someone stops: well within [`MELEE`].
const ARM: Length = Length::from_hundredths(150);
/// A whole Turn's move on foot.
const RUN: Length = Length::whole(30);
/// A short move is this part of a whole one.
const SHORT_MOVES_IN_A_TURN: i64 = 3;

/// Metres for each point of a rank's number.
const FLIGHT: i64 = 3;
const THROW: i64 = 2;
const SHOT: i64 = 10;

/// A power with one of these names is flight.
const FLIGHT_NAMES: [&str; 3] = ["flight", "flying", "fly"];

fn metres(table: &Table, rank: Rank, each: i64) -> Length {
    Length::whole(i64::from(ranks::number(table, rank)) * each)
}

/// The rank of their flight as it stands, if it is on their sheet.
pub fn flight(table: &Table, who: CharacterId) -> Option<Rank> {
    let sheet = table.game.character(who).sheet.as_ref()?;
    let power = (sheet.powers.iter()).find(|it| FLIGHT_NAMES.contains(&it.name.as_str()))?;
    Some(Stats::of(table, who).ok()?.power(power))
}

/// How they go in a whole Turn.
pub fn whole_move(table: &Table, who: CharacterId) -> Going {
    let (passage, most) = match flight(table, who) {
        None | Some(Rank::Shift0) => (Passage::Walking, RUN),
        Some(rank) => (Passage::Airborne, RUN.max(metres(table, rank, FLIGHT))),
    };
    Going {
        passage,
        most,
        short_by: ARM,
    }
}

/// How they go in a move that leaves time for an attack.
pub fn short_move(table: &Table, who: CharacterId) -> Going {
    let whole = whole_move(table, who);
    let most = Length::from_hundredths(whole.most.hundredths() / SHORT_MOVES_IN_A_TURN);
    Going { most, ..whole }
}

/// Where someone who is held must be.
pub const HOLD: Reach = Reach::Touch(MELEE);

impl AttackStats {
    /// Where its target must be.
    pub fn reach(&self, owner: Stats) -> Reach {
        let carries = |rank, each| Reach::Sight(MELEE.max(metres(owner.table, rank, each)));
        match self.means {
            Means::Fists | Means::Grapple => Reach::Touch(MELEE),
            Means::Throw => carries(owner.ability(Ability::Strength), THROW),
            Means::Psyche => carries(owner.ability(Ability::Psyche), SHOT),
            Means::Weapon(place) => match &owner.sheet.weapons[place] {
                weapon if weapon.ranged => carries(weapon.rank(), SHOT),
                _ => Reach::Touch(MELEE),
            },
            Means::Power(place) => match &owner.sheet.powers[place] {
                power if power.resisted_by() == Ability::Fighting => Reach::Touch(MELEE),
                power => carries(owner.power(power), SHOT),
            },
        }
    }
}
