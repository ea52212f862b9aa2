//! What a weapon is: each has a target limit, an Effect and three columns of results (FF-FIGHT-22).

use std::borrow::Cow;

use longbox_rules::{Decided, Refusal, names};

use super::limits::MAX_VALUE;
use super::roll_table::divided;
use super::skills::{self, BRAWLING, MARKSMAN, MARTIAL_ARTS, MELEE_WEAPON, MILITARY_ARMS, Skill};
use crate::proto::Circumstance;

/// The two weapons that the rules know by name: everyone has them, and a martial artist can use both.
pub const FIST: &str = "fist";
pub const KICK: &str = "kick";

/// An automatic weapon holds 3 bursts or 20 shots, so it is counted in sixtieths.
pub const BELT: i32 = 60;
pub const BURST: i32 = BELT / 3;
pub const SINGLE_SHOT: i32 = BELT / 20;

/// The most radii that a blast is followed for.
const MOST_FALLOFF: i32 = 100;

/// What decides how a weapon is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Fists, feet and holds.
    Unarmed,
    /// Teeth, claws and horns.
    Natural,
    /// Clubs and whatever comes to hand, which Brawling can wield too.
    Improvised,
    Melee,
    Thrown,
    Bow,
    Handgun,
    Shotgun,
    Rifle,
    /// An automatic weapon with a handgun's ranges.
    MachinePistol,
    MachineGun,
    /// A machine gun that fires only bursts.
    Gatling,
    /// An area weapon that is thrown or held.
    Grenade,
    /// Any other area weapon.
    Ordnance,
}

/// A rule that one or two weapons have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// It hurts by its edge or its point.
    Blade,
    /// It hurts by its weight.
    Impact,
    /// A target within so many feet is too close.
    TooCloseWithin(i32),
    /// How many feet a melee weapon reaches, if not the usual for its kind.
    Reach(i32),
    NeedsMartialArts,
    /// Only a martial artist can use it on more than one target.
    MartialTargets,
    /// Its Effect at short range with both barrels, and its columns.
    BothBarrels(i32, &'static str),
    Shots(i32),
    /// What it adds to hit at short range and at long.
    Sights(i32, i32),
    /// What its Effect loses at normal range and at long.
    Fades(i32, i32),
    /// It knocks the weak off their aim, and takes a whole round to reload.
    Recoils,
    /// Each further stick adds 2 to its Effect.
    Sticks,
    /// It does nothing beyond so many feet.
    EndsAt(i32),
    /// An area weapon that is fired from the hand, and not thrown.
    Held,
}

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: Cow<'static, str>,
    pub kind: Kind,
    /// As [`read_effect`] reads it.
    pub effect: Cow<'static, str>,
    pub columns: Cow<'static, str>,
    /// The most that it can attack at once.
    pub targets: usize,
    /// In feet; 0 unless it is an area weapon.
    pub radius: i32,
    pub quirks: &'static [Quirk],
}

impl Weapon {
    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// The figures of the first quirk that `pick` knows.
    pub fn quirk<T>(&self, pick: impl Fn(Quirk) -> Option<T>) -> Option<T> {
        self.quirks.iter().copied().find_map(pick)
    }

    pub fn is_melee(&self) -> bool {
        matches!(
            self.kind,
            Kind::Unarmed | Kind::Natural | Kind::Improvised | Kind::Melee
        )
    }

    pub fn is_area(&self) -> bool {
        matches!(self.kind, Kind::Grenade | Kind::Ordnance)
    }

    pub fn is_projectile(&self) -> bool {
        !self.is_melee() && !self.is_area()
    }

    pub fn is_thrown(&self) -> bool {
        matches!(self.kind, Kind::Thrown | Kind::Grenade) && !self.has(Quirk::Held)
    }

    pub fn is_automatic(&self) -> bool {
        matches!(
            self.kind,
            Kind::MachinePistol | Kind::MachineGun | Kind::Gatling
        )
    }

    pub fn is_blade(&self) -> bool {
        self.has(Quirk::Blade)
    }

    pub fn is_impact(&self) -> bool {
        self.has(Quirk::Impact)
    }

    /// Its normal range in feet, if it has one (FF-FIGHT-15, FF-R14).
    pub fn range(&self) -> Option<[i32; 2]> {
        match self.kind {
            Kind::Thrown | Kind::Handgun | Kind::Shotgun | Kind::MachinePistol | Kind::Grenade => {
                Some([10, 20])
            }
            Kind::Bow | Kind::Rifle | Kind::MachineGun | Kind::Gatling | Kind::Ordnance => {
                Some([50, 100])
            }
            _ => None,
        }
    }

    /// How many feet it reaches, if it is a melee weapon (FF-R26).
    pub fn reach(&self) -> Option<i32> {
        let own = self.quirk(|quirk| match quirk {
            Quirk::Reach(feet) => Some(feet),
            _ => None,
        });
        own.or(match self.kind {
            Kind::Unarmed | Kind::Natural => Some(5),
            Kind::Improvised | Kind::Melee => Some(10),
            _ => None,
        })
    }

    /// Within how many feet a target hampers it. Nearer than a foot is inside any muzzle (FF-FIGHT-21).
    pub fn too_close_within(&self) -> Option<i32> {
        let own = self.quirk(|quirk| match quirk {
            Quirk::TooCloseWithin(feet) => Some(feet),
            _ => None,
        });
        own.or(self.range().map(|_| 0))
    }

    /// The circumstances that follow from a range (FF-FIGHT-15, FF-FIGHT-21).
    pub fn at_range(&self, feet: i32) -> impl Iterator<Item = Circumstance> + use<> {
        let band = match self.range() {
            Some([near, _]) if feet < near => Some(Circumstance::ShortRange),
            Some([_, far]) if feet > far => Some(Circumstance::LongRange),
            _ => None,
        };
        let is_too_close = self.too_close_within().is_some_and(|within| feet <= within);
        (band.into_iter()).chain(is_too_close.then_some(Circumstance::TooClose))
    }

    /// How many dice its blast loses of an Effect at so many feet, unless nothing could be left (FF-FIGHT-17).
    pub fn falloff_dice(&self, effect: i32, feet: i32) -> Option<u32> {
        let has_ended = |quirk: &Quirk| matches!(quirk, Quirk::EndsAt(limit) if feet > *limit);
        let dice = (divided(feet.max(0), self.radius) - 1).max(0);
        // So many dice would leave nothing even if each were a 1.
        let is_spent = dice >= effect.min(MOST_FALLOFF) || self.quirks.iter().any(has_ended);
        (!is_spent).then_some(dice.unsigned_abs())
    }

    /// The skills that it can be used with. Whoever has none falls back on the first one's base.
    pub fn skills(&self) -> &'static [Skill] {
        match self.kind {
            _ if self.has(Quirk::NeedsMartialArts) => &[MARTIAL_ARTS],
            Kind::Unarmed => &[BRAWLING, MARTIAL_ARTS],
            Kind::Natural => &[BRAWLING],
            Kind::Improvised => &[MELEE_WEAPON, BRAWLING, MARTIAL_ARTS],
            Kind::Melee => &[MELEE_WEAPON, MARTIAL_ARTS],
            Kind::Bow if self.has(Quirk::MartialTargets) => &[MARKSMAN, MARTIAL_ARTS],
            Kind::MachineGun | Kind::Gatling | Kind::Grenade => &[MARKSMAN, MILITARY_ARMS],
            Kind::Ordnance => &[MILITARY_ARMS],
            _ => &[MARKSMAN],
        }
    }
}

/// How a weapon's Effect is worked out.
pub struct Effect {
    pub from: Source,
    pub halved: bool,
    pub adds: i32,
}

#[derive(Clone, Copy)]
pub enum Source {
    Weapon,
    Body,
    Skill(Skill),
}

/// Reads `7`, `body+1` or `melee/2`.
pub fn read_effect(text: &str) -> Decided<Effect> {
    let within = |what, number, least| Refusal::unless_within(what, number, least, MAX_VALUE);
    if let Ok(number) = names::number("The Effect", text) {
        return Ok(Effect {
            from: Source::Weapon,
            halved: false,
            adds: within("The Effect", number, 1)?,
        });
    }
    let (text, halved) = text
        .strip_suffix("/2")
        .map_or((text, false), |whole| (whole, true));
    let sign = text
        .rfind(['+', '-'])
        .filter(|&place| text[place..].parse::<i32>().is_ok());
    let (word, adds) = text.split_at(sign.unwrap_or(text.len()));
    let sources = [
        ("body", Source::Body),
        ("martial", Source::Skill(MARTIAL_ARTS)),
    ]
    .into_iter();
    let sources = sources.chain(skills::by_name().map(|(key, skill)| (key, Source::Skill(skill))));
    Ok(Effect {
        from: names::choose("source of Effect called", word, sources)?,
        halved,
        adds: within(
            "What is added to the Effect",
            adds.parse().unwrap_or(0),
            -MAX_VALUE,
        )?,
    })
}
