//! The value that a character brings to a roll (FF-TASK-03).

use longbox_rules::{CharacterId, Decided, Refusal, Sum, UNEXPLAINED, forbidden, names};

use super::skills::average;
use super::{armour, wounds};
use crate::Table;
use crate::model::limits::MAX_VALUE;
use crate::model::skills::{self, CHARACTERISTICS, Characteristic, Skill};

/// What is named after `test NAME`.
#[derive(Clone)]
pub enum Faculty {
    Average(Vec<Characteristic>),
    Skill(Skill),
    /// MIND or Detective, whichever is better.
    Notice,
    /// BODY, or that of a powered suit.
    Lift,
    Number(i32),
}

impl Faculty {
    /// Empty is BODY.
    pub fn read(word: &str) -> Decided<Self> {
        if word.trim().is_empty() {
            return Ok(Self::Average(skills::BODY.to_vec()));
        }
        if let Ok(number) = names::number("The value", word) {
            return Refusal::unless_within("The value", number, 1, MAX_VALUE).map(Self::Number);
        }
        if word.contains(['+', '&']) {
            let parts = word.split(['+', '&']).take(CHARACTERISTICS.len() + 1);
            let parts = parts.map(|part| names::choose("characteristic", part, CHARACTERISTICS));
            let parts = parts.collect::<Decided<Vec<_>>>()?;
            Refusal::unless_within("The number averaged", parts.len(), 2, CHARACTERISTICS.len())?;
            return Ok(Self::Average(parts));
        }
        let characteristics = CHARACTERISTICS.map(|(key, found)| (key, Self::Average(vec![found])));
        let others = [
            ("luck", Self::Average(skills::SOUL.to_vec())),
            ("idea", Self::Average(skills::MIND.to_vec())),
            ("notice", Self::Notice),
            ("lift", Self::Lift),
        ];
        let skills = skills::by_name().map(|(key, skill)| (key, Self::Skill(skill)));
        names::choose(
            "characteristic or skill",
            word,
            characteristics.into_iter().chain(skills).chain(others),
        )
    }

    /// Its value for a character, if they have it.
    pub fn value(&self, table: &Table, who: CharacterId) -> Option<Sum> {
        let sheet = table.game.sheet_of(who);
        match self {
            Self::Average(of) => Some(average(sheet, of)),
            Self::Skill(skill) => skill.value(table, sheet),
            Self::Notice => {
                let detective = skills::DETECTIVE.value(table, sheet);
                Some(best(average(sheet, skills::MIND), detective))
            }
            Self::Lift => Some(match sheet.suit {
                Some(suit) => Sum::of("suit's BODY", armour::lifts_as(suit)),
                None => average(sheet, skills::BODY),
            }),
            Self::Number(number) => Some(Sum::of("", *number)),
        }
    }

    /// Its value, or for a skill that they lack its base, which gives nothing of their sheet away.
    pub fn value_or_base(&self, table: &Table, who: CharacterId) -> Sum {
        match (self.value(table, who), self) {
            (None, Self::Skill(skill)) => skill.untrained(table.game.sheet_of(who)),
            (value, _) => value.unwrap_or_default(),
        }
    }

    /// Its value for someone who must have it.
    pub fn trained(&self, table: &Table, who: CharacterId) -> Decided<Sum> {
        self.value(table, who).ok_or_else(|| {
            let label = if let Self::Skill(skill) = self {
                skill.label
            } else {
                ""
            };
            let message = format!("{} has no {label} skill.", table.name(who));
            forbidden(
                "FF-TASK-09",
                message,
                "Use another; a single task can be tried with --untrained.",
            )
        })
    }
}

/// A difficulty, which needs no name.
pub fn difficulty(value: i32) -> Sum {
    Sum::of("", value)
}

/// The highest of some values; the earliest, if they tie.
pub fn best(first: Sum, others: impl IntoIterator<Item = Sum>) -> Sum {
    others.into_iter().fold(first, |best, other| {
        if other.total() > best.total() {
            other
        } else {
            best
        }
    })
}

pub fn body(table: &Table, who: CharacterId) -> Sum {
    average(table.game.sheet_of(who), skills::BODY)
}

/// An attacking value, after wounds and effects (FF-R17).
pub fn hampered(table: &Table, who: CharacterId, mut value: Sum) -> Sum {
    value.add("wounds", -wounds::penalty(table, who));
    for effect in table.game.character(who).effects.values() {
        let term = if effect.hidden {
            UNEXPLAINED
        } else {
            &effect.name
        };
        value.add(term.to_owned(), effect.modifier);
    }
    value.floor("limit", 1);
    value
}
