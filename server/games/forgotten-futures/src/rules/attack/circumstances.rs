//! The circumstances of an attack: those that are named, those that follow from its range, and those that
//! the round has shown (FF-FIGHT-04, FF-FIGHT-15, FF-FIGHT-21, FF-R25, FF-R26).

use longbox_rules::{CharacterId, Decided, forbidden};

use super::AttackPlan;
use crate::Table;
use crate::model::attack::{OPPOSITES, flag};
use crate::model::weapon::Quirk;
use crate::proto::Circumstance::{self, LongRange, ShortRange};
use crate::stats::movement;

impl AttackPlan {
    /// Whether it was named, or follows from the range.
    pub fn has(&self, circumstance: Circumstance) -> bool {
        self.circumstances.contains(&circumstance)
    }

    /// Whether it counts on the roll to hit a target. This is asked as the dice fall, since anyone may
    /// have moved after the attack was declared.
    pub fn counts(
        &self,
        table: &Table,
        circumstance: Circumstance,
        attacker: CharacterId,
        target: Option<CharacterId>,
    ) -> bool {
        match circumstance {
            // Someone unconscious may be on a horse or a train.
            Circumstance::Immobile if self.has(Circumstance::Running) => false,
            _ => movement::known(table, circumstance, attacker, target)
                .unwrap_or(self.has(circumstance)),
        }
    }

    /// Refuses a circumstance that is named and is known to be untrue for every target.
    pub fn check_against_the_round(&self, table: &Table, attacker: CharacterId) -> Decided {
        let is_untrue = |&named: &Circumstance| {
            let is_untrue = |target| movement::known(table, named, attacker, target) == Some(false);
            match self.shots.as_slice() {
                [] => is_untrue(None),
                shots => shots.iter().all(|shot| is_untrue(Some(shot.target))),
            }
        };
        let Some(untrue) = self.circumstances.iter().copied().find(is_untrue) else {
            return Ok(());
        };
        let message = match untrue {
            Circumstance::Still => format!("{} has moved in this round.", table.name(attacker)),
            Circumstance::Immobile => "The target is moving or dodging in this round.".to_owned(),
            _ => "The target is unconscious, and cannot dodge.".to_owned(),
        };
        Err(forbidden(
            "FF-R25",
            message,
            format!("Leave out --{}.", flag(untrue)),
        ))
    }

    /// Turns a distance into circumstances, and refuses any that cannot hold with this weapon or together.
    pub(super) fn take_range(&mut self) -> Decided {
        if let Some(feet) = self.manner.feet {
            self.circumstances.extend(self.weapon.at_range(feet));
        }
        if self.weapon.range().is_none() && (self.has(ShortRange) || self.has(LongRange)) {
            let message = format!("`{}` has no short or long range.", self.weapon.name);
            return Err(forbidden(
                "FF-FIGHT-15",
                message,
                "Those are for projectiles.",
            ));
        }
        let holds = |pair: &&[Circumstance; 2]| pair.iter().all(|&found| self.has(found));
        if let Some([first, second]) = OPPOSITES.iter().find(holds).map(|pair| pair.map(flag)) {
            let message = format!("An attack cannot be both `{first}` and `{second}`.");
            return Err(forbidden("FF-FIGHT-04", message, "Leave one out."));
        }
        let sights = self.weapon.quirk(|quirk| match quirk {
            Quirk::Sights(short, _) if self.has(ShortRange) => Some(short),
            Quirk::Sights(_, long) if self.has(LongRange) => Some(long),
            _ => None,
        });
        self.handling.add("long barrel", sights.unwrap_or(0));
        Ok(())
    }
}
