//! What is stored about how characters have come at one another: run-ups, study and surprise.

use std::collections::{BTreeMap, BTreeSet};

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::fight::Fight;
use crate::model::frames::Frames;
use crate::proto::event::Fact;
use crate::proto::{FrameAccount, Moved};

/// A move in a fight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stride {
    pub moved: Moved,
    /// The mover's, once it was paid for.
    account: FrameAccount,
}

impl Stride {
    pub fn time(&self) -> Frames {
        Frames::from_halves(self.moved.half_frames)
    }

    /// How far through the Round's slots it ended.
    pub fn ends(&self) -> Frames {
        Frames::from_halves(self.account.half_frames_gone)
    }

    /// What the mover then owed to later Rounds.
    pub fn owed(&self) -> Frames {
        Frames::from_halves(self.account.half_frames_owed)
    }

    /// Whether `next` carries it on, in the same way and with no pause.
    pub fn runs_into(&self, next: &Self) -> bool {
        self.moved.way == next.moved.way && self.ends() + next.time() == next.ends()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Approaches {
    /// Each one's moves, in the last Round in which they made any.
    strides: BTreeMap<CharacterId, Vec<Stride>>,
    /// Whom each is sizing up, and for how many Frames they have.
    studies: BTreeMap<CharacterId, (CharacterId, i32)>,
    /// Each attacker with a target whom they have surprised in this fight.
    surprises: BTreeSet<(CharacterId, CharacterId)>,
}

impl Approaches {
    pub fn strides(&self, who: CharacterId) -> &[Stride] {
        self.strides.get(&who).map_or(&[], Vec::as_slice)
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

    pub fn evolve(&mut self, fact: &Fact, fight: Option<&Fight>) {
        match fact {
            Fact::Moved(moved) if moved.half_frames > 0 => {
                let who = CharacterId(moved.character);
                if let Some(&account) = fight.and_then(|fight| fight.accounts.get(&who)) {
                    let strides = self.strides.entry(who).or_default();
                    strides.retain(|old| old.moved.at == moved.at);
                    let moved = moved.clone();
                    strides.push(Stride { moved, account });
                }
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
            Fact::Surprised(surprised) if fight.is_some() => {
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
        self.strides.remove(&who);
        self.studies
            .retain(|student, (target, _)| ![*student, *target].contains(&who));
        self.surprises
            .retain(|&(attacker, target)| ![attacker, target].contains(&who));
    }
}
