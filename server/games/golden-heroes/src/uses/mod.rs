//! What powers do besides striking: spells, teleporting, raising a wall.
//!
//! A [`Use`] says what it takes and what it does. The checks, the payment, the headline and the line
//! in `options` are the same for all of them, and are here.

mod call;
pub mod command;
pub mod switch;

use longbox_rules::{Decided, Refusal};

pub use call::{Call, Param};

use crate::Decision;
use crate::figures::Figures;
use crate::powers::Power;
use crate::proto::{HeldPower, PoolCost};
use crate::time::Frames;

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
    /// Onlookers cannot tell that it is being used, so it does not give away someone hidden.
    pub unnoticed: bool,
    /// Whether the owner of the power has this use of it. The power may be switched off.
    pub known: fn(Figures, &HeldPower, &Use) -> bool,
    /// What it takes, and the rules that it breaks. Every check belongs here.
    pub price: fn(Figures, &Call) -> Decided<Price>,
    /// For a use whose `price` reads its target's sheet: what it takes to try it in vain. Whoever may
    /// not see that sheet pays this rather than being refused.
    pub price_in_vain: Option<fn(&Call) -> Decided<Price>>,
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
            unnoticed: false,
            known: |_, _, _| true,
            price: |_, _| Ok(Price::of(Frames::ACTION)),
            price_in_vain: None,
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

/// Every use that a character has, with its power.
pub fn of<'a>(
    owner: Figures<'a>,
) -> impl Iterator<Item = (&'static Power, &'a HeldPower, &'static Use)> {
    owner.usable_powers().flat_map(move |(power, held)| {
        let known = power
            .uses
            .iter()
            .filter(move |usage| (usage.known)(owner, held, usage));
        known.map(move |usage| (power, held, usage))
    })
}
