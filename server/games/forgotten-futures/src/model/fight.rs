//! What is stored about a fight.

use std::collections::BTreeMap;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::proto::event::Fact;
use crate::proto::{AttackDeclared, Circumstance, HarmHeld};

/// The purpose of a hit roll, which uses up its target's bonus points.
pub const HIT: &str = "hit";

/// The feet of a walk. Anyone who covers more in a round is running (FF-FIGHT-02).
pub const WALK: i32 = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    pub round: u32,
    turns: BTreeMap<CharacterId, Turn>,
    /// The attacks that are yet to be rolled, in the order declared.
    pub declared: Vec<AttackDeclared>,
    /// The harm that is yet to land.
    pub held: Vec<HarmHeld>,
    /// The round in which each is kept from firing by recoil.
    pub recoiling: BTreeMap<CharacterId, u32>,
}

/// What one character has done and said in this round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    /// Moves count too.
    pub actions: u32,
    pub moved: bool,
    pub ran: bool,
    /// Their attack has the bonus for not moving.
    pub stands_still: bool,
    /// They are busy for all of it.
    pub whole_round: bool,
    pub attacked: bool,
    pub passed: bool,
    pub defends_with: String,
    pub dodging: bool,
    pub defence_bonus: i32,
}

impl Fight {
    pub fn turn(&self, who: CharacterId) -> Turn {
        self.turns.get(&who).cloned().unwrap_or_default()
    }

    pub fn begin(&mut self, round: u32) {
        let recoiling = std::mem::take(&mut self.recoiling);
        *self = Self {
            round,
            recoiling,
            ..Self::default()
        };
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::Acted(acted) => {
                let turn = self.turn_mut(acted.character);
                turn.actions = turn.actions.saturating_add(1);
                turn.moved |= acted.feet > 0;
                turn.ran |= acted.feet > WALK;
                turn.whole_round |= acted.whole_round;
            }
            Fact::Passed(passed) => {
                let taken_back = self.take(passed.character);
                let turn = self.turn_mut(passed.character);
                (turn.passed, turn.attacked) = (true, turn.attacked && !taken_back);
                turn.stands_still &= !taken_back;
            }
            Fact::DefenceDeclared(declared) => {
                let turn = self.turn_mut(declared.character);
                turn.defends_with.clone_from(&declared.with);
                turn.dodging = declared.dodging;
                turn.defence_bonus = turn.defence_bonus.saturating_add(declared.bonus);
            }
            Fact::AttackDeclared(declared) if !declared.free => {
                let turn = self.turn_mut(declared.attacker);
                (turn.attacked, turn.passed) = (true, false);
                let mut named = declared.manner.iter().flat_map(|it| it.circumstances());
                turn.stands_still = named.any(|found| found == Circumstance::Still);
                self.declared
                    .extend(declared.waits.then(|| declared.clone()));
            }
            Fact::AttackBegan(began) => drop(self.take(began.attacker)),
            Fact::Checked(checked) if checked.purpose == HIT => {
                self.turn_mut(checked.opponent).defence_bonus = 0
            }
            Fact::HarmHeld(held) if held.landed > 0 => {
                self.held.drain(..self.held.len().min(held.landed as usize));
            }
            Fact::HarmHeld(held) => self.held.push(held.clone()),
            Fact::Recoiled(recoiled) => drop(
                self.recoiling
                    .insert(CharacterId(recoiled.character), recoiled.round),
            ),
            _ => {}
        }
    }

    /// Their turn stays on record, so that leaving and coming back in one round gains them no action.
    pub fn forget(&mut self, who: CharacterId) {
        self.declared.retain(|declared| declared.attacker != who.0);
        self.held.retain(|held| held.character != who.0);
    }

    fn turn_mut(&mut self, who: u32) -> &mut Turn {
        self.turns.entry(CharacterId(who)).or_default()
    }

    /// Takes someone's earliest attack off those that are waiting, if they have one.
    fn take(&mut self, attacker: u32) -> bool {
        let place = self
            .declared
            .iter()
            .position(|declared| declared.attacker == attacker);
        place.map(|place| self.declared.remove(place)).is_some()
    }
}
