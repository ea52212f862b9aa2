//! What powers do besides striking: spells, teleporting, raising a wall, being switched on.
//!
//! A [`Use`] says what it takes and what it does. The checks, the payment, the headline and the line
//! in `options` are the same for all of them, and belong to the `use` command.

use std::collections::BTreeMap;

use longbox_rules::{CharacterId, Claims, Decided, Refusal, names, points};

use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{HeldPower, PoolCost};
use crate::stats::derive::Stats;
use crate::stats::hooks::power::Power;

/// One thing that a power can do. Write those fields that differ from [`Use::named`].
#[derive(Clone, Copy)]
pub struct Use {
    /// Its keyword, which is stored in the log. No two powers share one.
    pub name: &'static str,
    /// The id that its refusals cite.
    pub rule: &'static str,
    pub summary: &'static str,
    /// For the headline, such as `teleports`; if empty, `uses` and its name.
    pub does: &'static str,
    pub targets: Targets,
    pub params: &'static [Param],
    /// How far it works, in metres, where the book says. It then takes `range=`, as an attack does.
    pub range: Option<i32>,
    /// The same for one that has no `range`, which only a map holds it to.
    pub range_on_a_map: Option<i32>,
    /// What a map must allow between the user and each target.
    pub contact: Contact,
    /// The ground that it covers, where a map can say who is on it.
    pub area: Option<Area>,
    /// Onlookers cannot tell that it is being used, so it does not give away someone hidden.
    pub unnoticed: bool,
    /// It is done by moving or changing the body, and not by will alone.
    pub moves_the_body: bool,
    /// Whether the owner of the power has this use of it. The power may be switched off.
    pub known: fn(Stats, &HeldPower, &Use) -> bool,
    /// What it takes, and the rules that it breaks. Every check belongs here.
    pub price: fn(Stats, &Call) -> Decided<Price>,
    /// For a use whose `price` reads its target's sheet: what it takes to try it in vain. Whoever may
    /// not see that sheet pays this rather than being refused.
    pub price_in_vain: Option<fn(&Call) -> Decided<Price>>,
    /// What its parameters take on trust, when a player gives them.
    pub claims: fn(&Call, &mut Claims),
    /// Does it, once it is paid for. It refuses nothing of its own.
    pub perform: fn(&mut Decision, &Call) -> Decided,
}

impl Use {
    /// A use that takes one Action, has no target and does nothing.
    pub const fn named(name: &'static str, rule: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            rule,
            summary,
            does: "",
            targets: Targets::NONE,
            params: &[],
            range: None,
            range_on_a_map: None,
            contact: Contact::Sight,
            area: None,
            unnoticed: false,
            moves_the_body: false,
            known: |_, _, _| true,
            price: |_, _| Ok(Price::of(Frames::ACTION)),
            price_in_vain: None,
            claims: |_, _| {},
            perform: |_, _| Ok(()),
        }
    }

    /// `teleport [metres=N]`.
    pub fn usage(&self) -> String {
        let targets = match (self.targets.least, self.targets.most) {
            (_, 0) => "",
            (0, 1) => " [TARGET]",
            (0, _) => " [TARGET...]",
            (_, 1) => " TARGET",
            _ => " TARGET...",
        };
        let params: String = self
            .params
            .iter()
            .map(|param| format!(" {}", param.usage()))
            .collect();
        format!("{}{targets}{params}", self.name)
    }
}

/// How a use gets to its targets.
#[derive(Clone, Copy)]
pub enum Contact {
    Sight,
    Touch,
    /// It goes through walls, as thought does.
    Unneeded,
}

/// The ground that a use covers.
#[derive(Clone, Copy)]
pub enum Area {
    /// A 2 m square, with its first target in the middle.
    Square,
    /// All within so many metres of its user.
    Circle(i32),
}

/// How many characters a use is aimed at.
#[derive(Clone, Copy)]
pub struct Targets {
    pub least: usize,
    pub most: usize,
    /// `options` offers it against foes, and nobody can aim it at themselves. Otherwise it is offered
    /// for the user's own side.
    pub hostile: bool,
}

impl Targets {
    pub const NONE: Self = Self::friends(0, 0);

    pub const fn foes(least: usize, most: usize) -> Self {
        Self {
            least,
            most,
            hostile: true,
        }
    }

    pub const fn friends(least: usize, most: usize) -> Self {
        Self {
            least,
            most,
            hostile: false,
        }
    }
}

/// What a use takes.
pub struct Price {
    /// None needs no turn either.
    pub time: Frames,
    pub cost: Option<PoolCost>,
    /// The rules that it breaks, which the referee may overrule. They go to the user's player.
    pub objections: Vec<Refusal>,
    /// It is paid, and the use does nothing.
    pub is_in_vain: bool,
}

impl Price {
    pub const fn of(time: Frames) -> Self {
        Self {
            time,
            cost: None,
            objections: Vec::new(),
            is_in_vain: false,
        }
    }
}

const MAX_TEXT: usize = 200;

/// Something that may follow a use, as `key=value`.
#[derive(Clone, Copy)]
pub enum Param {
    /// A whole number. With no default, it must be given.
    Number {
        key: &'static str,
        least: i32,
        most: i32,
        default: Option<i32>,
    },
    /// One of some keywords, of which the first is the default.
    Word {
        key: &'static str,
        among: &'static [&'static str],
    },
    /// Anything; empty if it is left out.
    Text { key: &'static str },
    /// A point on the map, which may be left out.
    Point { key: &'static str },
}

impl Param {
    pub fn key(self) -> &'static str {
        match self {
            Self::Number { key, .. }
            | Self::Word { key, .. }
            | Self::Text { key }
            | Self::Point { key } => key,
        }
    }

    pub(super) fn usage(self) -> String {
        match self {
            Self::Number {
                key, default: None, ..
            } => format!("{key}=N"),
            Self::Number { key, .. } => format!("[{key}=N]"),
            Self::Word { key, among } => format!("[{key}={}]", among.join("|")),
            Self::Text { key } => format!("[{key}=TEXT]"),
            Self::Point { key } => format!("[{key}=X,Y]"),
        }
    }

    /// `value` as it is stored, if this parameter takes it.
    pub fn checked(self, value: &str) -> Decided<String> {
        match self {
            Self::Number {
                key, least, most, ..
            } => Ok(
                Refusal::unless_within(key, names::number::<i32>(key, value)?, least, most)?
                    .to_string(),
            ),
            Self::Word { key, among } => names::choose(
                key,
                value,
                among.iter().map(|&word| (word, word.to_owned())),
            ),
            Self::Text { key } => names::checked_text(key, value, MAX_TEXT),
            Self::Point { key } => {
                points::read(value)?;
                names::checked_text(key, value, MAX_TEXT)
            }
        }
    }
}

/// Who is using what, on whom and how.
pub struct Call {
    pub who: CharacterId,
    pub power: &'static Power,
    pub held: HeldPower,
    pub usage: &'static Use,
    /// As many as the use takes, and none twice.
    pub targets: Vec<CharacterId>,
    pub given: BTreeMap<&'static str, String>,
}

/// How a power is switched. A power that has one starts off.
#[derive(Clone, Copy)]
pub struct Switch {
    /// What anyone sees while it is on, such as `giant`.
    pub condition: &'static str,
    /// Either way.
    pub time: Frames,
    /// Why it cannot now be switched on (`true`) or off, for its owner's player.
    pub objection: fn(Stats, &HeldPower, bool) -> Option<Refusal>,
    /// What else happens once it has been. It refuses nothing of its own.
    pub switched: fn(&mut Decision, CharacterId, bool) -> Decided,
}

impl Switch {
    /// One Action either way, at any time.
    pub const fn showing(condition: &'static str) -> Self {
        Self {
            condition,
            time: Frames::ACTION,
            objection: |_, _, _| None,
            switched: |_, _, _| Ok(()),
        }
    }
}
