//! What is stored about a character's recovery.

use serde::{Deserialize, Serialize};

use crate::proto::event::Fact;
use crate::proto::{CharacterSheet, Condition, FrameUse, Hits, Remedy};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Convalescence {
    /// When their present stretch of rest began, on the scene's clock. It is before 0 for someone who
    /// arrived with a longer rest behind them.
    pub resting_since: i64,
    /// They have been below 0 HTC, and will stop at 0 until a roll under Vigour (GH-R19).
    pub must_rally: bool,
    /// Since their HTC was last full.
    pub had_stimulant: bool,
    /// Since they last lost HTK.
    pub had_first_aid: bool,
    pub in_hospital: bool,
}

/// The character whose recovery a fact bears on.
pub fn patient_of(fact: &Fact) -> Option<u32> {
    Some(match fact {
        Fact::FramesChanged(changed) => changed.character,
        Fact::AttackDeclared(declared) => declared.attacker,
        Fact::DamageTaken(taken) => taken.character,
        Fact::HitsCorrected(corrected) => corrected.character,
        Fact::ConditionsChanged(changed) => changed.character,
        Fact::Recovered(recovered) => recovered.character,
        Fact::RallyRolled(rolled) => rolled.character,
        Fact::Admitted(admitted) => admitted.character,
        _ => return None,
    })
}

impl Convalescence {
    /// The Rounds of rest that they will have had at a time on the scene's clock.
    pub fn rested_by(&self, time: u64) -> u64 {
        time.saturating_add_signed(self.resting_since.saturating_neg())
    }

    /// `hits` are as the fact left them, and `next_round` is the earliest that a new rest can begin.
    pub fn evolve(&mut self, fact: &Fact, sheet: &CharacterSheet, hits: Hits, next_round: i64) {
        match fact {
            Fact::FramesChanged(changed) if changed.cause() != FrameUse::Correction => {
                self.resting_since = next_round;
            }
            Fact::AttackDeclared(_) | Fact::HitsCorrected(_) => self.resting_since = next_round,
            Fact::DamageTaken(taken) if taken.damage.unwrap_or_default() != Hits::default() => {
                self.resting_since = next_round;
                self.had_first_aid &= hits.htk >= taken.before.unwrap_or_default().htk;
            }
            Fact::Recovered(recovered) => match recovered.remedy() {
                Remedy::Stimulant => (self.had_stimulant, self.must_rally) = (true, false),
                Remedy::FirstAid => self.had_first_aid = true,
                _ => {}
            },
            Fact::RallyRolled(rolled) => self.must_rally = !rolled.rallies,
            Fact::Admitted(_) => (self.in_hospital, self.resting_since) = (true, next_round),
            Fact::ConditionsChanged(changed) => {
                self.in_hospital &= changed.after().any(|now| now == Condition::Hospitalised);
            }
            _ => {}
        }
        self.must_rally = hits.htc < 0 || (hits.htc == 0 && self.must_rally);
        self.had_stimulant &= hits.htc < sheet.max_htc;
        self.had_first_aid &= hits.htk < sheet.max_htk;
    }
}
