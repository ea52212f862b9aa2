//! The state of a campaign, and the fold that is the only thing to change it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use longbox_rules::{CharacterId, on_another_clock};
use serde::{Deserialize, Serialize};

use super::fight::{Fight, Turn};
use super::health::Health;
use crate::proto::event::Fact;
use crate::proto::{
    AttackDeclared, CharacterSheet, CustomWeapon, Draft, EffectStarted, Exposed, ProjectScheduled,
};

/// A Forgotten Futures campaign, as its events have left it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ForgottenFutures {
    characters: BTreeMap<CharacterId, Arc<Character>>,
    pub(crate) fight: Option<Fight>,
    /// Seconds gone by in this scene.
    pub(crate) clock: u64,
    /// Seconds gone by since the campaign began.
    pub(crate) calendar: u64,
    /// How many have ended.
    pub(crate) adventures: u32,
    pub(crate) weapons: Arc<BTreeMap<String, CustomWeapon>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Character {
    pub sheet: CharacterSheet,
    /// Present while they are being made.
    pub draft: Option<Draft>,
    pub bonus_points: i32,
    /// What they have tried to improve in this adventure.
    pub tried: BTreeSet<String>,
    pub health: Health,
    /// What has been used of each weapon's ammunition.
    pub fired: BTreeMap<String, i32>,
    /// By title.
    pub projects: BTreeMap<String, ProjectScheduled>,
    /// The rising hazards that they are in, by kind.
    pub exposures: BTreeMap<String, Exposed>,
    /// The referee's modifiers, by name. No rule reads a name: its own states are the fields above.
    pub effects: BTreeMap<String, EffectStarted>,
}

impl ForgottenFutures {
    /// A character; blank, if they have left the table.
    pub(crate) fn character(&self, who: CharacterId) -> &Character {
        static BLANK: LazyLock<Character> = LazyLock::new(Character::default);
        self.characters.get(&who).map_or(&BLANK, Arc::as_ref)
    }

    pub(crate) fn sheet_of(&self, who: CharacterId) -> &CharacterSheet {
        &self.character(who).sheet
    }

    /// What a character has done in this round; nothing, outside a fight.
    pub(crate) fn turn(&self, who: CharacterId) -> Turn {
        self.fight
            .as_ref()
            .map(|fight| fight.turn(who))
            .unwrap_or_default()
    }

    /// A character's earliest attack that is yet to be rolled.
    pub(crate) fn waiting_attack(&self, who: CharacterId) -> Option<&AttackDeclared> {
        let mut declared = self.fight.iter().flat_map(|fight| &fight.declared);
        declared.find(|declared| declared.attacker == who.0)
    }

    pub(crate) fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::SheetWritten(it) => {
                let character = self
                    .characters
                    .entry(CharacterId(it.character))
                    .or_default();
                Arc::make_mut(character).sheet = it.sheet.clone().unwrap_or_default();
            }
            Fact::RecordWritten(it) => {
                let (who, record) = (
                    CharacterId(it.character),
                    it.record.clone().unwrap_or_default(),
                );
                let character = Character::from_record(who, *record, self.clock);
                self.characters.insert(who, Arc::new(character));
            }
            Fact::TimePassed(it) => {
                self.clock = it.after;
                if !it.scene_only {
                    self.calendar =
                        (self.calendar).saturating_add(it.after.saturating_sub(it.before));
                }
            }
            Fact::RoundBegan(it) => self.fight.get_or_insert_default().begin(it.round),
            Fact::FightEnded(_) => self.fight = None,
            Fact::AdventureEnded(_) => {
                self.adventures = self.adventures.saturating_add(1);
                for character in self
                    .characters
                    .values_mut()
                    .filter(|found| !found.tried.is_empty())
                {
                    Arc::make_mut(character).tried.clear();
                }
            }
            Fact::WeaponAdded(it) => {
                let weapon = it.weapon.clone().unwrap_or_default();
                Arc::make_mut(&mut self.weapons).insert(weapon.name.clone(), weapon);
            }
            _ => {}
        }
        if let Some(character) =
            subject_of(fact).and_then(|who| self.characters.get_mut(&CharacterId(who)))
        {
            Arc::make_mut(character).evolve(fact);
        }
        if let Some(fight) = &mut self.fight {
            fight.evolve(fact);
        }
    }

    /// Takes in a character from another scene, whose hazards they have left behind.
    pub(crate) fn receive(&mut self, who: CharacterId, from: &Self) {
        let mut moved = from.character(who).clone();
        moved.exposures.clear();
        moved.retime(from.clock, self.clock);
        self.characters.insert(who, Arc::new(moved));
    }

    /// The scene as the players know it, if that differs.
    pub(crate) fn in_plain_sight(&self) -> Option<Self> {
        let has_secret = |it: &Arc<Character>| it.effects.values().any(|effect| effect.hidden);
        let mut shown = self
            .characters
            .values()
            .any(has_secret)
            .then(|| self.clone())?;
        for character in shown.characters.values_mut().filter(|it| has_secret(it)) {
            (Arc::make_mut(character).effects).retain(|_, effect| !effect.hidden);
        }
        Some(shown)
    }

    pub(crate) fn drop_character(&mut self, who: CharacterId) {
        self.characters.remove(&who);
        if let Some(fight) = &mut self.fight {
            fight.forget(who);
        }
    }
}

impl Character {
    /// Moves all that is timed from one clock to another, with the time that it has left.
    pub(super) fn retime(&mut self, now_there: u64, now_here: u64) {
        let retime = |time: &mut u64| *time = on_another_clock(*time, now_there, now_here);
        for wound in &mut self.health.wounds {
            let mended = (now_there.saturating_sub(wound.since)).saturating_add(wound.head_start);
            wound.since = now_here.saturating_sub(mended);
            wound.head_start = mended.saturating_sub(now_here);
            wound.clears_at.iter_mut().for_each(retime);
        }
        self.health.knocked_out_until.iter_mut().for_each(retime);
        (self.projects.values_mut()).for_each(|project| retime(&mut project.due));
        (self.effects.values_mut().flat_map(|it| &mut it.ends_at)).for_each(retime);
    }

    fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::DraftChanged(it) => self.draft.clone_from(&it.draft),
            Fact::BonusPointsChanged(it) => self.bonus_points = it.after,
            Fact::TryUsed(it) => drop(self.tried.insert(it.skill.clone())),
            Fact::AmmunitionChanged(it) if it.after == 0 => drop(self.fired.remove(&it.weapon)),
            Fact::AmmunitionChanged(it) => drop(self.fired.insert(it.weapon.clone(), it.after)),
            Fact::ProjectScheduled(it) => {
                let title = it.project.as_ref().map(|project| project.title.clone());
                self.projects.insert(title.unwrap_or_default(), it.clone());
            }
            Fact::ProjectEnded(it) => drop(self.projects.remove(&it.title)),
            Fact::EffectStarted(it) => drop(self.effects.insert(it.name.clone(), it.clone())),
            Fact::EffectEnded(it) => drop(self.effects.remove(&it.name)),
            Fact::EffectRevealed(it) => {
                if let Some(effect) = self.effects.get_mut(&it.name) {
                    effect.hidden = false;
                }
            }
            Fact::Exposed(it) => drop(self.exposures.insert(it.kind.clone(), it.clone())),
            Fact::Rescued(_) | Fact::Died(_) => self.exposures.clear(),
            _ => {}
        }
        self.health.evolve(fact);
    }
}

/// The character whose own record a fact changes.
fn subject_of(fact: &Fact) -> Option<u32> {
    Some(match fact {
        Fact::DraftChanged(it) => it.character,
        Fact::BonusPointsChanged(it) => it.character,
        Fact::TryUsed(it) => it.character,
        Fact::AmmunitionChanged(it) => it.character,
        Fact::ProjectScheduled(it) => it.character,
        Fact::ProjectEnded(it) => it.character,
        Fact::EffectStarted(it) => it.character,
        Fact::EffectEnded(it) => it.character,
        Fact::EffectRevealed(it) => it.character,
        Fact::Exposed(it) => it.character,
        Fact::Rescued(it) => it.character,
        Fact::WoundMarked(it) => it.character,
        Fact::WoundChanged(it) => it.character,
        Fact::WoundCleared(it) => it.character,
        Fact::KnockedOut(it) => it.character,
        Fact::CameRound(it) => it.character,
        Fact::Died(it) => it.character,
        Fact::Revived(it) => it.character,
        _ => return None,
    })
}
