//! What is stored about how characters have come at one another: run-ups, study and surprise.

use std::collections::{BTreeMap, BTreeSet};

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::proto::FrameUse;
use crate::proto::event::Fact;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Approaches {
    /// In metres, for those whose last act was a move.
    run_ups: BTreeMap<CharacterId, i64>,
    /// Whom each is sizing up, and for how many Frames they have.
    studies: BTreeMap<CharacterId, (CharacterId, i32)>,
    /// Each attacker with a target whom they have surprised in this fight.
    surprises: BTreeSet<(CharacterId, CharacterId)>,
}

impl Approaches {
    pub fn run_up(&self, who: CharacterId) -> i64 {
        self.run_ups.get(&who).copied().unwrap_or(0)
    }

    pub fn frames_sizing_up(&self, who: CharacterId, target: CharacterId) -> i32 {
        let study = self
            .studies
            .get(&who)
            .filter(|(studied, _)| *studied == target);
        study.map_or(0, |(_, frames)| *frames)
    }

    pub fn has_surprised(&self, attacker: CharacterId, target: CharacterId) -> bool {
        self.surprises.contains(&(attacker, target))
    }

    pub fn evolve(&mut self, fact: &Fact, in_fight: bool) {
        match fact {
            Fact::Moved(moved) if in_fight && moved.half_frames > 0 => {
                self.run_ups
                    .insert(CharacterId(moved.character), moved.metres);
            }
            Fact::FramesChanged(changed) if changed.cause() == FrameUse::Action => {
                self.run_ups.remove(&CharacterId(changed.character));
            }
            Fact::SizedUp(sized) => {
                self.studies.insert(
                    CharacterId(sized.character),
                    (CharacterId(sized.target), sized.frames),
                );
            }
            Fact::AttackDeclared(declared) => {
                self.studies.remove(&CharacterId(declared.attacker));
            }
            Fact::Surprised(surprised) if in_fight => {
                self.surprises.insert((
                    CharacterId(surprised.attacker),
                    CharacterId(surprised.target),
                ));
            }
            Fact::FightEnded(_) => *self = Self::default(),
            _ => {}
        }
    }

    pub fn forget(&mut self, who: CharacterId) {
        self.run_ups.remove(&who);
        self.studies
            .retain(|student, (target, _)| ![*student, *target].contains(&who));
        self.surprises
            .retain(|&(attacker, target)| ![attacker, target].contains(&who));
    }
}
