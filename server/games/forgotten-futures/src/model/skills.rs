//! The three characteristics, and the 25 skills that are based on them (FF-GEN-03, FF-GEN-04).

use longbox_rules::{Decided, Refusal, names};

use crate::proto::{CharacterSheet, Rating};

/// A house limit (FF-R06).
pub const TOP_RATING: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Characteristic {
    Body,
    Mind,
    Soul,
}

pub const CHARACTERISTICS: [(&str, Characteristic); 3] = [
    ("body", Characteristic::Body),
    ("mind", Characteristic::Mind),
    ("soul", Characteristic::Soul),
];

impl Characteristic {
    pub fn label(self) -> &'static str {
        ["BODY", "MIND", "SOUL"][self as usize]
    }

    pub fn of(self, sheet: &CharacterSheet) -> i32 {
        [sheet.body, sheet.mind, sheet.soul][self as usize]
    }

    pub fn place(self, sheet: &mut CharacterSheet) -> &mut i32 {
        match self {
            Self::Body => &mut sheet.body,
            Self::Mind => &mut sheet.mind,
            Self::Soul => &mut sheet.soul,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Skill {
    pub key: &'static str,
    pub label: &'static str,
    pub basis: Basis,
    /// Its base is half of what `basis` gives.
    pub halved: bool,
}

type Basis = &'static [Characteristic];
pub const BODY: Basis = &[Characteristic::Body];
pub const MIND: Basis = &[Characteristic::Mind];
pub const SOUL: Basis = &[Characteristic::Soul];
const BODY_MIND: Basis = &[Characteristic::Body, Characteristic::Mind];
const BODY_SOUL: Basis = &[Characteristic::Body, Characteristic::Soul];
const MIND_SOUL: Basis = &[Characteristic::Mind, Characteristic::Soul];

const fn skill(key: &'static str, label: &'static str, basis: Basis) -> Skill {
    Skill {
        key,
        label,
        basis,
        halved: false,
    }
}

const fn halved(key: &'static str, label: &'static str, basis: Basis) -> Skill {
    Skill {
        halved: true,
        ..skill(key, label, basis)
    }
}

pub const ATHLETE: Skill = skill("athlete", "Athlete", BODY);
pub const BRAWLING: Skill = skill("brawling", "Brawling", BODY);
pub const DETECTIVE: Skill = skill("detective", "Detective", MIND_SOUL);
pub const DOCTOR: Skill = halved("doctor", "Doctor", MIND);
pub const FIRST_AID: Skill = skill("first-aid", "First Aid", MIND);
pub const LINGUIST: Skill = skill("linguist", "Linguist", MIND);
pub const MARKSMAN: Skill = skill("marksman", "Marksman", MIND);
pub const MARTIAL_ARTS: Skill = halved("martial-arts", "Martial Arts", BODY_SOUL);
pub const MELEE_WEAPON: Skill = skill("melee-weapon", "Melee Weapon", BODY_MIND);
pub const MILITARY_ARMS: Skill = skill("military-arms", "Military Arms", MIND);
pub const SCHOLAR: Skill = skill("scholar", "Scholar", MIND);
pub const STEALTH: Skill = halved("stealth", "Stealth", BODY);
pub const THIEF: Skill = halved("thief", "Thief", BODY_MIND);

pub const ALL: [Skill; 25] = [
    skill("actor", "Actor", MIND_SOUL),
    skill("artist", "Artist", MIND_SOUL),
    ATHLETE,
    skill("babbage-engine", "Babbage Engine", MIND),
    BRAWLING,
    skill("business", "Business", MIND),
    DETECTIVE,
    DOCTOR,
    skill("driving", "Driving", BODY_MIND),
    FIRST_AID,
    LINGUIST,
    MARKSMAN,
    MARTIAL_ARTS,
    skill("mechanic", "Mechanic", MIND),
    halved("medium", "Medium", SOUL),
    MELEE_WEAPON,
    MILITARY_ARMS,
    skill("morse-code", "Morse Code", MIND),
    halved("pilot", "Pilot", BODY_MIND),
    skill("psychology", "Psychology", MIND_SOUL),
    skill("riding", "Riding", BODY_SOUL),
    SCHOLAR,
    skill("scientist", "Scientist", MIND),
    STEALTH,
    THIEF,
];

pub const KEYS: [&str; ALL.len()] = {
    let (mut keys, mut place) = ([""; ALL.len()], 0);
    while place < ALL.len() {
        keys[place] = ALL[place].key;
        place += 1;
    }
    keys
};

/// Every skill by each name that it goes by (FF-R22).
pub fn by_name() -> impl Iterator<Item = (&'static str, Skill)> {
    let others = [
        ("acting", ALL[0]),
        ("melee", MELEE_WEAPON),
        ("melee-weapons", MELEE_WEAPON),
    ];
    ALL.into_iter()
        .map(|skill| (skill.key, skill))
        .chain(others)
}

pub fn choose(word: &str) -> Decided<Skill> {
    names::choose("skill", word, by_name())
}

/// Writes a number in a list that is kept in order of name; 0 takes it out.
pub fn write_rating(list: &mut Vec<Rating>, name: &str, value: i32) {
    list.retain(|found| found.name != name);
    if value != 0 {
        list.push(Rating {
            name: name.to_owned(),
            value,
        });
        list.sort_by(|a, b| a.name.cmp(&b.name));
    }
}

/// Reads `marksman:6`, `marksman=6` or `Marksman [6]`. With no number the value is `bare`.
pub fn read_rating(text: &str, bare: Option<i32>) -> Decided<Rating> {
    let text = text.trim().trim_end_matches(']');
    let (name, value) = match (text.rsplit_once([':', '=', '[']), bare) {
        (Some((name, value)), _) => (name, names::number(&names::shown(name.trim()), value)?),
        (None, Some(value)) => (text, value),
        (None, None) => {
            let message = format!("{} has no number.", names::shown(text));
            return Err(Refusal::bad_value(message, "Write it as in `marksman:2`."));
        }
    };
    Ok(Rating {
        name: names::key(name),
        value,
    })
}
