//! What a character has to recover, and how fast they do it (GH-INJ-05).

use crate::model::character::Character;
use crate::model::span::HOUR;
use crate::model::tables;
use crate::proto::{Hits, Stat};
use crate::stats::derive::Stats;
use crate::stats::extra_hits;

/// How fast rest heals one character. Powers may quicken it.
#[derive(Clone, Copy)]
pub struct Pace {
    /// False while something holds their HTC down.
    pub regains_htc: bool,
    /// Rolls for HTC in each Round.
    pub htc_rolls: u64,
    /// Rounds to each roll for HTK.
    pub htk_every: u64,
    /// Plain d6 of HTK in each Round, hospitalised or not.
    pub regeneration: u64,
}

impl Pace {
    pub fn of(patient: Stats) -> Self {
        let mut pace = Self {
            regains_htc: true,
            htc_rolls: 1,
            htk_every: HOUR,
            regeneration: 0,
        };
        for (power, held) in patient.powers() {
            (power.time.before_recovery)(held, &mut pace);
        }
        pace
    }
}

/// What Vigour adds to each roll for rest.
pub fn modifier(patient: Stats) -> i32 {
    tables::VIGOUR_RECOVERY.at(patient.get(Stat::Vigour))
}

/// What a character lacks of their full hits.
pub fn missing(character: &Character) -> Hits {
    extra_hits::total([missing_own(character), character.extra_hits_lost])
}

pub fn missing_own(character: &Character) -> Hits {
    Hits {
        htc: (character.sheet.max_htc - character.hits.htc).max(0),
        htk: (character.sheet.max_htk - character.hits.htk).max(0),
    }
}
