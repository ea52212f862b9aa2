//! The state of a campaign, and the fold that is the only thing to change it.

use std::sync::Arc;

use litemap::LiteMap;
use longbox_rules::{CharacterId, on_another_clock};
use serde::{Deserialize, Serialize};

use crate::model::approach::Approaches;
use crate::model::attack::Attacks;
use crate::model::cache::{Cache, Outdates};
use crate::model::calendar::Calendar;
use crate::model::career::{self, Career};
use crate::model::character::Character;
use crate::model::contest::Contests;
use crate::model::effect_key;
use crate::model::fight::Fight;
use crate::model::harm::Harms;
use crate::model::hero_points::OpenRolls;
use crate::model::holds::Holds;
use crate::model::index::ByCharacter;
use crate::model::last_blow::LastBlow;
use crate::model::surroundings::Surroundings;
use crate::model::{recovery, span};
use crate::proto::event::Fact;
use crate::proto::{Effect, RecordWritten};

/// A Golden Heroes campaign, as its events have left it. Every command copies it, so the
/// maps that a fight fills are sorted vectors.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GoldenHeroes {
    characters: Arc<LiteMap<CharacterId, Arc<Character>>>,
    pub(crate) fight: Option<Fight>,
    /// Rounds gone by in this scene, in and out of fights.
    pub(crate) clock: u64,
    pub(crate) attacks: Attacks,
    pub(crate) approaches: Approaches,
    pub(crate) contests: Contests,
    pub(crate) harms: Harms,
    pub(crate) holds: Holds,
    pub(crate) effects: LiteMap<u32, Arc<Effect>>,
    effect_bearers: ByCharacter,
    pub(crate) surroundings: Surroundings,
    pub(crate) calendar: Calendar,
    pub(crate) open_rolls: OpenRolls,
    last_id: u32,
}

impl GoldenHeroes {
    /// A character; blank, if they have left the table.
    #[inline]
    pub(crate) fn character(&self, who: CharacterId) -> &Character {
        self.present(who).unwrap_or_else(|| Character::blank())
    }

    /// A character who is at the table.
    #[inline]
    pub(crate) fn present(&self, who: CharacterId) -> Option<&Character> {
        who.find_in(&self.characters).map(Arc::as_ref)
    }

    /// The effects on a character, or for 0 on the scene, with their ids and oldest first.
    pub(crate) fn effects_on(&self, bearer: u32) -> impl Iterator<Item = (u32, &Effect)> {
        (self.effect_bearers.ids(bearer))
            .filter_map(|id| Some((id, self.effects.get(&id)?.as_ref())))
    }

    /// Whether anyone at all has any.
    pub(crate) fn has_hero_points(&self) -> bool {
        self.is_anyone(|character| character.career.hero_points > 0)
    }

    pub(crate) fn is_anyone(&self, is_so: impl Fn(&Character) -> bool) -> bool {
        self.characters.values().any(|character| is_so(character))
    }

    /// The game week, from 1.
    pub(crate) fn week(&self) -> u64 {
        self.calendar.rounds / span::WEEK + 1
    }

    /// The number for the next attack, harm or effect.
    pub(crate) fn next_id(&self) -> u32 {
        self.last_id.saturating_add(1)
    }

    pub(crate) fn apply(&mut self, fact: &Fact) {
        self.outdate(Outdates::of(fact, &self.surroundings));
        // First, since it keeps how things stood.
        self.open_rolls.last_blow = LastBlow::after(self.open_rolls.last_blow.take(), fact, self);
        match fact {
            Fact::SheetWritten(written) => {
                let who = CharacterId(written.character);
                let characters = Arc::make_mut(&mut self.characters);
                Arc::make_mut(characters.entry(who).or_default()).evolve(fact);
            }
            Fact::RecordWritten(written) => self.write_record(written),
            Fact::PoolChanged(changed) => self.evolve_character(changed.character, fact),
            Fact::ExtraHitsChanged(changed) => self.evolve_character(changed.character, fact),
            Fact::Moved(moved) => self.evolve_character(moved.character, fact),
            Fact::DamageTaken(taken) => self.evolve_character(taken.character, fact),
            Fact::Recovered(recovered) => self.evolve_character(recovered.character, fact),
            Fact::HitsCorrected(corrected) => self.evolve_character(corrected.character, fact),
            Fact::ConditionsChanged(changed) => self.evolve_character(changed.character, fact),
            Fact::DraftChanged(changed) => self.evolve_character(changed.character, fact),
            Fact::HeroApproved(approved) => self.evolve_character(approved.character, fact),

            Fact::RoundBegan(began) => self.fight = Some(Fight::from(began)),
            Fact::FightEnded(_) => self.fight = None,
            Fact::TimePassed(passed) => self.clock = passed.after,

            Fact::AttackDeclared(declared) => self.retire_id(declared.id),
            Fact::ContestBegan(began) => self.retire_id(began.id),
            Fact::HoldTaken(taken) => self.retire_id(taken.id),
            Fact::HarmBegan(began) => self.retire_id(began.id),
            Fact::RollNoted(noted) => self.retire_id(noted.id),
            Fact::EffectStarted(started) => {
                self.retire_id(started.id);
                let effect = started.effect.clone().unwrap_or_default();
                self.put_effect(started.id, Some(effect));
            }
            Fact::EffectChanged(changed)
                if changed.effect.is_some() && self.effects.contains_key(&changed.id) =>
            {
                self.put_effect(changed.id, changed.effect.clone())
            }
            Fact::EffectRevealed(revealed) => {
                if let Some(effect) = self.effects.get(&revealed.effect) {
                    self.put_effect(revealed.effect, Some(effect_key::revealed(effect)));
                }
            }
            Fact::EffectEnded(ended) => self.put_effect(ended.effect, None),
            _ => {}
        }
        // The parts come second, since some read what the fact has just changed: whether there is a
        // fight, the clock, and a patient's hits.
        if let Some(fight) = &mut self.fight {
            fight.evolve(fact);
        }
        self.attacks.evolve(fact);
        self.approaches.evolve(fact, self.fight.as_ref());
        self.contests.evolve(fact);
        self.harms.evolve(fact);
        // After the harms, which it reads.
        self.surroundings.evolve(fact, &self.harms);
        self.holds.evolve(fact);
        self.evolve_convalescence(fact);
        // Before the calendar, since a scenario is concluded by the calendar as it stood.
        self.evolve_careers(fact);
        self.calendar.evolve(fact);
        self.open_rolls.evolve(fact);
    }

    /// Takes in a character from another scene, with the effects and the bindings that they bear.
    pub(crate) fn receive(&mut self, who: CharacterId, from: &Self) {
        let (mut moved, clock) = (from.character(who).clone(), self.clock);
        let retime = |time: &mut u64| *time = on_another_clock(*time, from.clock, clock);
        (moved.last_move, moved.cache) = (None, Cache::default());
        let since = &mut moved.convalescence.resting_since;
        *since = since.saturating_add(clock.wrapping_sub(from.clock).cast_signed());
        moved
            .drained
            .values_mut()
            .for_each(|pool| retime(&mut pool.recharges_at));
        if moved.sheet.leaves_at.is_some() {
            Arc::make_mut(&mut moved.sheet)
                .leaves_at
                .iter_mut()
                .for_each(retime);
        }
        Arc::make_mut(&mut self.characters).insert(who, Arc::new(moved));
        for (id, effect) in from.effects_on(who.0) {
            let mut effect = effect.clone();
            effect.ends_at.iter_mut().for_each(retime);
            self.put_effect(id, Some(effect));
        }
        self.holds.receive(who, &from.holds);
    }

    /// The scene as the players know it, if that differs.
    pub(crate) fn in_plain_sight(&self) -> Option<Self> {
        let hidden = self.effects.iter().filter(|(_, effect)| effect.hidden);
        let hidden = Vec::from_iter(hidden.map(|(&id, _)| id));
        if hidden.is_empty() && self.surroundings.hidden.is_empty() {
            return None;
        }
        let mut shown = self.clone();
        shown.surroundings.hidden.clear();
        for id in hidden {
            shown.put_effect(id, None);
        }
        Some(shown)
    }

    fn write_record(&mut self, written: &RecordWritten) {
        let (who, Some(record)) = (CharacterId(written.character), &written.record) else {
            return;
        };
        if self.present(who).is_some() {
            self.drop_character(who);
        }
        let character = Arc::new(self.character_from(record));
        Arc::make_mut(&mut self.characters).insert(who, character);
        for (id, effect) in self.effects_from(who, record, written.first_effect) {
            self.retire_id(id);
            self.put_effect(id, Some(effect));
        }
    }

    pub(crate) fn share_campaign_of(&mut self, latest: &Self) {
        self.calendar.clone_from(&latest.calendar);
        self.last_id = latest.last_id;
    }

    pub(crate) fn drop_character(&mut self, who: CharacterId) {
        Arc::make_mut(&mut self.characters).remove(&who);
        self.outdate(Outdates::Everyone);
        self.approaches.forget(who);
        self.holds.forget(who);
        self.open_rolls.forget(who);
        self.surroundings.forget(who);
        for id in Vec::from_iter(self.effect_bearers.ids(who.0)) {
            self.put_effect(id, None);
        }
        if let Some(fight) = &mut self.fight {
            fight.forget(who);
        }
    }

    /// Starts or replaces an effect, or with `None` ends it.
    fn put_effect(&mut self, id: u32, effect: Option<Effect>) {
        let old = self.effects.get(&id).map(Arc::as_ref);
        let parties = [old, effect.as_ref()].map(|it| it.map(|it| (it.character, it.source)));
        for (bearer, source) in parties.into_iter().flatten() {
            self.outdate(match bearer {
                0 => Outdates::Everyone,
                bearer => Outdates::Character(bearer),
            });
            self.outdate(Outdates::Character(source));
        }
        let bearer = effect.as_ref().map(|effect| effect.character);
        let before = match effect {
            Some(effect) => self.effects.insert(id, Arc::new(effect)),
            None => self.effects.remove(&id),
        };
        self.effect_bearers
            .refile(id, before.map(|before| before.character), bearer);
    }

    /// Empties caches. Even an empty one is replaced, since another copy of the table that shares it
    /// could fill it later.
    pub(crate) fn outdate(&mut self, whose: Outdates) {
        match whose {
            Outdates::Nobody => {}
            Outdates::Character(who) => {
                if let Some(character) = self.character_mut(who) {
                    character.cache = Cache::default();
                }
            }
            Outdates::Everyone => {
                for (_, character) in Arc::make_mut(&mut self.characters) {
                    Arc::make_mut(character).cache = Cache::default();
                }
            }
        }
    }

    fn character_mut(&mut self, who: u32) -> Option<&mut Character> {
        let characters = Arc::make_mut(&mut self.characters);
        characters.get_mut(&CharacterId(who)).map(Arc::make_mut)
    }

    fn evolve_character(&mut self, who: u32, fact: &Fact) {
        if let Some(character) = self.character_mut(who) {
            character.evolve(fact);
        }
    }

    fn evolve_convalescence(&mut self, fact: &Fact) {
        // In a fight, the Round under way is already spoilt as a rest.
        let next_round = self.clock.saturating_add(self.fight.is_some().into());
        if let Some(patient) = recovery::patient_of(fact).and_then(|who| self.character_mut(who)) {
            let Character {
                convalescence,
                sheet,
                hits,
                ..
            } = patient;
            convalescence.evolve(fact, sheet, *hits, next_round.cast_signed());
        }
    }

    fn evolve_careers(&mut self, fact: &Fact) {
        if let Some(career) = career::subject_of(fact).and_then(|who| self.career_mut(who)) {
            career.evolve(fact);
        }
        if let Fact::ScenarioEnded(ended) = fact {
            let follows_on = self.calendar.linked_nights > 0;
            for found in &ended.outcomes {
                if let Some(career) = self.career_mut(found.character) {
                    career.conclude(found.outcome(), ended, follows_on);
                }
            }
        }
    }

    fn career_mut(&mut self, who: u32) -> Option<&mut Career> {
        Some(Arc::make_mut(&mut self.character_mut(who)?.career))
    }

    fn retire_id(&mut self, id: u32) {
        self.last_id = self.last_id.max(id);
    }
}
