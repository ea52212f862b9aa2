//! A character to and from the record that a copy or a character file holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_rules::{CharacterId, on_another_clock};

use crate::model::GoldenHeroes;
use crate::model::career::{Career, Project, Unpaid};
use crate::model::character::{Character, Drained};
use crate::model::recovery::Convalescence;
use crate::proto::{
    CareerRecord, CharacterRecord, DrainedPool, Effect, Hits, ProjectRecord, Rating, RatingRecord,
    RecoveryRecord, Term, UnpaidNights,
};

/// The `source` of a record's effect that its own character caused.
pub const THEIR_OWN: u32 = 1;

impl GoldenHeroes {
    /// A character as they stand, less what depends on anyone else.
    pub(crate) fn record_of(&self, who: CharacterId) -> CharacterRecord {
        let character = self.character(who);
        let (effects, left_behind) = self.effects_to_carry(who);
        let mut conditions = character.conditions;
        for held in left_behind.iter().flat_map(|effect| effect.conditions()) {
            conditions.remove(held);
        }
        let rest = character.convalescence;
        let drained = character.drained.iter().map(|(pool, it)| DrainedPool {
            pool: pool.clone(),
            left: it.left,
            recharges_at: it.recharges_at,
        });
        CharacterRecord {
            clock: self.clock,
            sheet: Some(character.sheet.as_ref().clone()),
            hits: Some(character.hits),
            conditions: conditions.iter().map(i32::from).collect(),
            extra_hits_lost: Some(character.extra_hits_lost).filter(|it| *it != Hits::default()),
            recovery: Some(RecoveryRecord {
                resting_since: rest.resting_since,
                must_rally: rest.must_rally,
                had_stimulant: rest.had_stimulant,
                had_first_aid: rest.had_first_aid,
                in_hospital: rest.in_hospital,
            }),
            drained: drained.collect(),
            effects,
            draft: character.draft.clone(),
            career: Some(career_record(&character.career, self.week())),
        }
    }

    /// The effects on a character as a record holds them, and those that cannot go: what another keeps
    /// up, and a rule's memories, which hold ids and times of this scene.
    fn effects_to_carry(&self, who: CharacterId) -> (Vec<Effect>, Vec<&Effect>) {
        let (mut carried, mut left_behind) = (Vec::new(), Vec::new());
        let (mut places, mut castings) = (BTreeMap::from([(0, 0)]), BTreeMap::new());
        for (id, effect) in self.effects_on(who.0) {
            let is_own = effect.source == who.0;
            let needs_source = effect.upkeep.is_some() || effect.force_field.is_some();
            let whole = places.get(&effect.part_of).copied();
            let Some(part_of) = whole.filter(|_| !effect.memory && (is_own || !needs_source))
            else {
                left_behind.push(effect);
                continue;
            };
            let place = carried.len() as u32 + 1;
            places.insert(id, place);
            let mut effect = Effect {
                character: 0,
                source: if is_own { THEIR_OWN } else { 0 },
                part_of,
                ..effect.clone()
            };
            if let Some(casting) = &mut effect.casting {
                casting.first_effect = *castings.entry(casting.first_effect).or_insert(place);
            }
            carried.push(effect);
        }
        (carried, left_behind)
    }

    /// The character in a record, as they are in this scene.
    pub(super) fn character_from(&self, record: &CharacterRecord) -> Character {
        let retime = |time| on_another_clock(time, record.clock, self.clock);
        let rest = record.recovery.unwrap_or_default();
        let drained = record.drained.iter().map(|it| {
            let (left, recharges_at) = (it.left, retime(it.recharges_at));
            (it.pool.clone(), Drained { left, recharges_at })
        });
        let mut character = Character::default();
        character.sheet = Arc::new(record.sheet.clone().unwrap_or_default());
        character.hits = record.hits.unwrap_or_default();
        character.conditions = record.conditions().collect();
        character.convalescence = Convalescence {
            resting_since: rest
                .resting_since
                .saturating_add(self.clock.wrapping_sub(record.clock).cast_signed()),
            must_rally: rest.must_rally,
            had_stimulant: rest.had_stimulant,
            had_first_aid: rest.had_first_aid,
            in_hospital: rest.in_hospital,
        };
        character.extra_hits_lost = record.extra_hits_lost.unwrap_or_default();
        character.drained = drained.collect();
        character.draft.clone_from(&record.draft);
        let career = record.career.clone().unwrap_or_default();
        character.career = Arc::new(career_from(career, self.week()));
        character
    }

    /// The effects in a record, as they are in this scene with ids from `first`.
    pub(super) fn effects_from(
        &self,
        who: CharacterId,
        record: &CharacterRecord,
        first: u32,
    ) -> Vec<(u32, Effect)> {
        let id = |place: u32| (place.checked_sub(1)).map_or(0, |it| first.saturating_add(it));
        let placed = record.effects.iter().zip(1..).map(|(effect, place)| {
            let mut effect = Effect {
                character: who.0,
                source: if effect.source == THEIR_OWN { who.0 } else { 0 },
                ends_at: (effect.ends_at).map(|it| on_another_clock(it, record.clock, self.clock)),
                part_of: id(effect.part_of),
                ..effect.clone()
            };
            if let Some(casting) = &mut effect.casting {
                casting.first_effect = id(casting.first_effect);
            }
            (id(place), effect)
        });
        placed.collect()
    }
}

fn career_record(career: &Career, week: u64) -> CareerRecord {
    let at_home = career.ratings.iter().map(|(&rating, &value)| RatingRecord {
        rating: rating.into(),
        population: String::new(),
        value,
        pinned: career.pinned.contains(&rating),
    });
    let abroad = (career.practice_abroad.iter()).map(|(population, &value)| RatingRecord {
        rating: Rating::Practice.into(),
        population: population.clone(),
        value,
        pinned: false,
    });
    let terms = |spent: &BTreeMap<String, i32>| {
        let each = spent.clone().into_iter();
        each.map(|(name, amount)| Term { name, amount }).collect()
    };
    let projects = career.projects.iter().map(|project| ProjectRecord {
        name: project.name.clone(),
        aim: project.aim.clone(),
        terms: Some(project.terms.clone()),
        progress: project.progress,
        own_dups: project.own_dups,
    });
    let unpaid = UnpaidNights {
        nights: career.unpaid.nights,
        nights_absent: career.unpaid.nights_absent,
        dups_used: career.unpaid.dups_used,
        dups_missed: career.unpaid.dups_missed,
    };
    let (raised_in, raised) = &career.raised;
    CareerRecord {
        ratings: at_home.chain(abroad).collect(),
        recent: career.recent.iter().map(|&it| it.into()).collect(),
        first_power_use: career.first_power_use,
        dups: career.dups,
        forfeited_dups: career.forfeited,
        unpaid: Some(unpaid).filter(|it| *it != UnpaidNights::default()),
        spent: terms(&career.spent),
        reviewed: terms(&career.reviewed),
        neglect: career.neglect,
        projects: projects.collect(),
        hero_points: career.hero_points,
        bounty_hunter: career.bounty_hunter,
        raised: (raised.iter().filter(|_| *raised_in == week).cloned()).collect(),
    }
}

fn career_from(record: CareerRecord, week: u64) -> Career {
    let (at_home, abroad): (Vec<_>, Vec<_>) =
        (record.ratings.iter()).partition(|it| it.population.is_empty());
    let by_name = |terms: Vec<Term>| terms.into_iter().map(|it| (it.name, it.amount)).collect();
    let (recent, unpaid) = (record.recent().collect(), record.unpaid.unwrap_or_default());
    let projects = record.projects.into_iter().map(|project| Project {
        name: project.name,
        aim: project.aim,
        terms: project.terms.unwrap_or_default(),
        progress: project.progress,
        own_dups: project.own_dups,
    });
    Career {
        ratings: at_home.iter().map(|it| (it.rating(), it.value)).collect(),
        practice_abroad: (abroad.iter().map(|it| (it.population.clone(), it.value))).collect(),
        pinned: (at_home.iter().filter(|it| it.pinned).map(|it| it.rating())).collect(),
        recent,
        first_power_use: record.first_power_use,
        dups: record.dups,
        forfeited: record.forfeited_dups,
        unpaid: Unpaid {
            nights: unpaid.nights,
            nights_absent: unpaid.nights_absent,
            dups_used: unpaid.dups_used,
            dups_missed: unpaid.dups_missed,
        },
        spent: by_name(record.spent),
        reviewed: by_name(record.reviewed),
        neglect: record.neglect,
        projects: projects.collect(),
        hero_points: record.hero_points,
        bounty_hunter: record.bounty_hunter,
        raised: (week, record.raised.into_iter().collect()),
    }
}
