//! The state of a campaign, and the fold that is the only thing to change it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use longbox_rules::{CharacterId, GameState, Setting, on_another_clock};
use serde::{Deserialize, Serialize};

use super::{Fight, settings};
use crate::proto::event::Fact;
use crate::proto::{ArmourDamage, AttackDeclared, CharacterSheet, Counter, Effect, MishapBegan};

/// On one character.
pub const MAX_EFFECTS: usize = 20;

/// A FASERIP campaign, as its events have left it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Faserip {
    characters: BTreeMap<CharacterId, Arc<Character>>,
    /// Each character under a field, with its owner: every `field_covers`, the other way round.
    covered: Arc<BTreeSet<(CharacterId, CharacterId)>>,
    pub(crate) fight: Option<Fight>,
    /// Rounds gone by in this scene.
    pub(crate) clock: u64,
    /// Those that wait for a defence, by id.
    pub(crate) attacks: BTreeMap<u32, AttackDeclared>,
    /// Damage to armour that waits for a choice, by id.
    pub(crate) mishaps: BTreeMap<u32, MishapBegan>,
    last_id: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Character {
    /// Absent for someone who only has a place in the order.
    pub sheet: Option<CharacterSheet>,
    /// The sheet that they will have once it is approved. They have no other until then.
    pub draft: Option<CharacterSheet>,
    pub health: i32,
    /// When they next roll to wake.
    pub knocked_out_until: Option<u64>,
    pub injured: bool,
    pub dead: bool,
    pub armour_damage: ArmourDamage,
    /// Whom their force field covers; empty while it is down.
    pub field_covers: Vec<CharacterId>,
    /// It has been broken through since their Turn last began.
    pub field_fell: bool,
    pub held_by: Option<CharacterId>,
    /// By name.
    pub effects: BTreeMap<String, Effect>,
    /// Kept apart, so that a player cannot find one by giving a task its name.
    pub hidden_effects: BTreeMap<String, Effect>,
    /// Their draft is ready for the referee (FA-R32).
    #[serde(default)]
    pub submitted: bool,
}

impl Character {
    /// The task that they are busy with.
    pub fn task(&self) -> Option<&Effect> {
        self.effects.values().find(|effect| effect.task)
    }

    /// Their effects, and then those that are hidden.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.values().chain(self.hidden_effects.values())
    }

    fn effects_mut(&mut self, hidden: bool) -> &mut BTreeMap<String, Effect> {
        if hidden {
            &mut self.hidden_effects
        } else {
            &mut self.effects
        }
    }

    fn set_counter(&mut self, name: &str, value: i32) {
        let Some(sheet) = &mut self.sheet else { return };
        match sheet.counters.iter_mut().find(|it| it.name == name) {
            Some(counter) => counter.value = value,
            None => sheet.counters.push(Counter {
                name: name.to_owned(),
                value,
            }),
        }
    }

    pub fn has_field_up(&self) -> bool {
        !self.field_covers.is_empty()
    }

    pub fn has_damaged_armour(&self) -> bool {
        self.armour_damage != ArmourDamage::default()
    }
}

impl Faserip {
    /// A character; blank, if nothing is known of them.
    pub(crate) fn character(&self, who: CharacterId) -> &Character {
        static BLANK: LazyLock<Character> = LazyLock::new(Character::default);
        self.characters.get(&who).map_or(&BLANK, Arc::as_ref)
    }

    /// The number for the next attack or mishap.
    pub(crate) fn next_id(&self) -> u32 {
        self.last_id.saturating_add(1)
    }

    /// Whether a fight is running, and it is this character's Turn.
    pub(crate) fn has_turn(&self, who: CharacterId) -> bool {
        (self.fight.as_ref()).is_some_and(|fight| fight.turn == Some(who))
    }

    /// Whether initiative is being collected.
    pub(crate) fn is_gathering(&self) -> bool {
        (self.fight.as_ref()).is_some_and(|fight| fight.gathering.is_some())
    }

    /// Whether a fight is running in which this character has no place yet.
    pub(crate) fn lacks_initiative(&self, who: CharacterId) -> bool {
        (self.fight.as_ref()).is_some_and(|fight| fight.number_of(who).is_none())
    }

    /// The owners of the fields that cover a character.
    pub(crate) fn fields_over(&self, who: CharacterId) -> impl Iterator<Item = CharacterId> {
        let theirs = (who, CharacterId(0))..=(who, CharacterId(u32::MAX));
        self.covered.range(theirs).map(|&(_, owner)| owner)
    }

    fn cover(&mut self, owner: CharacterId, covers: Vec<CharacterId>) {
        let before = std::mem::replace(&mut self.edit(owner.0).field_covers, covers.clone());
        let covered = Arc::make_mut(&mut self.covered);
        for who in before {
            covered.remove(&(who, owner));
        }
        covered.extend(covers.into_iter().map(|who| (who, owner)));
    }

    fn reveal(&mut self, who: CharacterId, name: &str) {
        if let Some(character) = self.characters.get_mut(&who).map(Arc::make_mut)
            && let Some(effect) = character.hidden_effects.remove(name)
        {
            let effect = Effect {
                hidden: false,
                ..effect
            };
            character.effects.insert(name.to_owned(), effect);
        }
    }

    fn edit(&mut self, who: u32) -> &mut Character {
        Arc::make_mut(self.characters.entry(CharacterId(who)).or_default())
    }
}

impl GameState for Faserip {
    const ID: &'static str = "faserip";
    const TITLE: &'static str = "FASERIP";
    const RULES_REVISION: u32 = 2;
    const WORDING: &'static [&'static str] = &["longbox.faserip.v1.Shift.name"];
    const SETTINGS: &'static [Setting] = settings::ALL;

    type Event = Fact;

    longbox_rules::events!(Faserip);

    fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::SheetWritten(it) => {
                let character = self.edit(it.character);
                (character.sheet, character.draft) = (it.sheet.clone(), None);
                character.submitted = false;
            }
            Fact::DraftWritten(it) => {
                let character = self.edit(it.character);
                (character.draft, character.submitted) = (it.draft.clone(), false);
            }
            Fact::DraftSubmitted(it) => self.edit(it.character).submitted = true,
            Fact::CounterChanged(it) => self.edit(it.character).set_counter(&it.name, it.after),
            Fact::RecordWritten(it) => {
                let (who, record) = (
                    CharacterId(it.character),
                    it.record.clone().unwrap_or_default(),
                );
                let covers = Vec::from_iter(record.field_up.then_some(who));
                self.cover(who, Vec::new());
                *self.edit(who.0) = Character::from_record(*record, self.clock);
                self.cover(who, covers);
            }
            Fact::DamageTaken(it) => self.edit(it.character).health = it.after,
            Fact::HealthSet(it) => self.edit(it.character).health = it.after,
            Fact::KnockedOut(it) => self.edit(it.character).knocked_out_until = Some(it.until),
            Fact::Woke(it) => self.edit(it.character).knocked_out_until = None,
            Fact::InjuryFlagged(it) => self.edit(it.character).injured = it.injured,
            Fact::DeathRuled(it) => self.edit(it.character).dead = it.dead,
            Fact::ArmourChanged(it) => {
                self.edit(it.character).armour_damage = it.damage.clone().unwrap_or_default()
            }
            Fact::HoldChanged(it) => {
                self.edit(it.captive).held_by = (it.holder != 0).then_some(CharacterId(it.holder))
            }
            Fact::FieldChanged(it) => {
                self.cover(
                    CharacterId(it.owner),
                    it.covers.iter().copied().map(CharacterId).collect(),
                );
                self.edit(it.owner).field_fell = it.fell;
            }
            Fact::TurnGiven(it) if self.character(CharacterId(it.character)).field_fell => {
                self.edit(it.character).field_fell = false
            }
            Fact::EffectStarted(it) => {
                let effect = it.effect.clone().unwrap_or_default();
                self.edit(it.character)
                    .effects_mut(effect.hidden)
                    .insert(effect.name.clone(), effect);
            }
            Fact::EffectEnded(it) => drop(
                self.edit(it.character)
                    .effects_mut(it.hidden)
                    .remove(&it.name),
            ),
            Fact::EffectRevealed(it) => self.reveal(CharacterId(it.character), &it.name),

            Fact::RoundBegan(it) => self.fight.get_or_insert_default().begin(it.round),
            Fact::GatheringBegan(_) => self.fight.get_or_insert_default().begin(1),
            Fact::FightEnded(_) => self.fight = None,
            Fact::TimePassed(it) => self.clock = it.after,
            Fact::AttackDeclared(it) => {
                self.last_id = self.last_id.max(it.id);
                self.attacks.insert(it.id, it.clone());
            }
            Fact::AttackEnded(it) => drop(self.attacks.remove(&it.attack)),
            Fact::MishapBegan(it) => {
                self.last_id = self.last_id.max(it.id);
                self.mishaps.insert(it.id, *it);
            }
            Fact::MishapEnded(it) => drop(self.mishaps.remove(&it.mishap)),
            _ => {}
        }
        if let Some(fight) = &mut self.fight {
            fight.evolve(fact);
        }
    }

    fn forget(&mut self, who: CharacterId) {
        self.cover(who, Vec::new());
        self.characters.remove(&who);
        if let Some(fight) = &mut self.fight {
            fight.forget(who);
        }
    }

    fn hand_over(&self, who: CharacterId, to: &mut Self) {
        let mut moved = Character {
            held_by: None,
            ..self.character(who).clone()
        };
        let effects = (moved.effects.values_mut()).chain(moved.hidden_effects.values_mut());
        let effects = effects.map(|effect| &mut effect.ends_at);
        for time in effects.chain([&mut moved.knocked_out_until]).flatten() {
            *time = on_another_clock(*time, self.clock, to.clock);
        }
        let covers = std::mem::take(&mut moved.field_covers);
        to.characters.insert(who, Arc::new(moved));
        to.cover(who, covers);
    }

    fn follow_campaign(&mut self, latest: &Self) {
        self.last_id = latest.last_id;
    }

    fn without_hidden(&self) -> Option<Self> {
        let has_secret = |it: &Arc<Character>| !it.hidden_effects.is_empty();
        let mut shown = self
            .characters
            .values()
            .any(has_secret)
            .then(|| self.clone())?;
        for character in shown.characters.values_mut().filter(|it| has_secret(it)) {
            Arc::make_mut(character).hidden_effects.clear();
        }
        Some(shown)
    }

    fn round(&self) -> u32 {
        self.fight.as_ref().map_or(0, |fight| fight.round)
    }
}
