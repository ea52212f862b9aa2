//! Weapons: each has a target limit, an Effect and three columns of results (FF-FIGHT-22).

mod book;
pub mod custom;
pub mod view;

use std::borrow::Cow;

use longbox_rules::{CharacterId, Decided, Refusal, Sum, names};

pub use book::{FIST, KICK};

use crate::Table;
use crate::odds::divided;
use crate::skills::{self, BRAWLING, MARKSMAN, MARTIAL_ARTS, MELEE_WEAPON, MILITARY_ARMS, Skill};
use crate::values::{self, MAX_VALUE};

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

/// The most targets of an automatic or an area weapon.
pub const MANY: usize = 20;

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

    /// The skills that it can be used with. Whoever has none falls back on the first one's base.
    fn skills(&self) -> &'static [Skill] {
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

    /// The best skill that a character has for it, or else a characteristic (FF-FIGHT-04).
    pub fn skill(&self, table: &Table, who: CharacterId) -> Sum {
        let sheet = table.game.sheet_of(who);
        let mut known = self
            .skills()
            .iter()
            .filter_map(|skill| skill.value(table, sheet));
        match known.next() {
            Some(first) => values::best(first, known),
            None => self
                .skills()
                .first()
                .map(|skill| skill.aptitude(sheet))
                .unwrap_or_default(),
        }
    }

    /// Its Effect in a character's hands.
    pub fn effect(&self, table: &Table, who: CharacterId) -> Decided<Sum> {
        let (sheet, Effect { from, halved, adds }) =
            (table.game.sheet_of(who), read_effect(&self.effect)?);
        let value = match from {
            Source::Weapon => 0,
            // FF-FIGHT-11
            Source::Body if self.kind == Kind::Unarmed => sheet
                .body
                .max(MARTIAL_ARTS.rating(table, sheet).unwrap_or(0)),
            Source::Body => sheet.body,
            Source::Skill(skill) => skill
                .rating(table, sheet)
                .unwrap_or_else(|| skill.base(sheet)),
        };
        Ok(Sum::of(
            "Effect",
            divided(value, 1 + i32::from(halved)) + adds,
        ))
    }
}

struct Effect {
    from: Source,
    halved: bool,
    adds: i32,
}

#[derive(Clone, Copy)]
enum Source {
    Weapon,
    Body,
    Skill(Skill),
}

/// Reads `7`, `body+1` or `melee/2`.
fn read_effect(text: &str) -> Decided<Effect> {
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

/// What the book's weapons are typed as.
pub fn book_keys() -> impl Iterator<Item = &'static str> {
    book::ALL.iter().map(|weapon| &*weapon.name)
}

/// The book's weapons, then the referee's.
pub fn all(table: &Table) -> impl Iterator<Item = Weapon> {
    let custom = table
        .game
        .weapons
        .values()
        .filter_map(|added| custom::build(added).ok());
    book::ALL.iter().cloned().chain(custom)
}

pub fn choose(table: &Table, word: &str) -> Decided<Weapon> {
    names::choose(
        "weapon",
        word,
        all(table).map(|weapon| (weapon.name.clone(), weapon)),
    )
}

/// The weapon named, or with no name a character's usual one.
pub fn wielded(table: &Table, who: CharacterId, word: &str) -> Decided<Weapon> {
    let usual = table
        .game
        .sheet_of(who)
        .weapons
        .first()
        .map_or(FIST, String::as_str);
    choose(table, if word.is_empty() { usual } else { word })
}
