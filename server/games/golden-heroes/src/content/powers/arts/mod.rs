//! What Magic and Psi have in common (GH-POW-magic, GH-POW-psi): a pool of points, spent on a few
//! known arts, which are spells or psi powers.
//!
//! An art is one or more uses that cite its id and are made with [`School::art`]. Their prices give
//! the full cost; the speciality and the cap on an Action are applied here.

pub mod entranced;
pub mod hallucination;
pub mod sheet;
pub mod trance;

use longbox_rules::{CharacterId, Decided, Refusal};

use super::{magic, psi};
use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{Casting, Effect, HeldPower, PoolCost, Term};
use crate::rules::contest;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Contact, Param, Price, Targets, Use};
use crate::stats::{held, pools};

const MOST_POINTS: i32 = 10;
/// The book names no figure, so this is Energy Attack's.
const HIGHER_CAP: i32 = 15;
/// The most points that a parameter can name, which a speciality halves to the higher cap.
pub const MAX_POINTS: i32 = 2 * HIGHER_CAP;
/// The art that a Grade 3 gimmick devises.
pub const INVENTION: &str = "invention";

/// Magic or Psi.
pub struct School {
    /// The keyword of both the power and its pool.
    pub key: &'static str,
    pub label: &'static str,
    pub rule: &'static str,
    /// What a sheet calls one of its arts.
    pub noun: &'static str,
    /// What comes before an art's keyword in its id.
    pub prefix: &'static str,
    /// The arts that are attacks, and so have no use to name them.
    pub strikes: &'static [&'static str],
}

impl School {
    /// The school of a power that has one.
    fn of(held: &HeldPower) -> &'static Self {
        if held.name == psi::SCHOOL.key {
            &psi::SCHOOL
        } else {
            &magic::SCHOOL
        }
    }

    /// A use of the art that `rule` names, for those who know that art.
    pub const fn art(name: &'static str, rule: &'static str, summary: &'static str) -> Use {
        Use {
            known: |_, held, usage| knows(held, Self::of(held).art_of(usage)),
            ..Use::named(name, rule, summary)
        }
    }

    /// The keyword of the art that a use belongs to.
    fn art_of(&self, usage: &Use) -> &'static str {
        usage.rule.strip_prefix(self.prefix).unwrap_or(INVENTION)
    }

    pub fn cost(&self, points: i32) -> PoolCost {
        PoolCost {
            pool: self.key.to_owned(),
            points,
        }
    }

    /// One Action and `points`.
    pub fn price(&self, points: i32) -> Price {
        Price {
            cost: Some(self.cost(points)),
            ..Price::of(Frames::ACTION)
        }
    }
}

/// A sheet that names no arts knows them all.
pub fn knows(held: &HeldPower, art: &str) -> bool {
    let mut named = held::choices(held, School::of(held).noun).peekable();
    named.peek().is_none() || named.any(|known| known == art)
}

/// What an art of this cost takes from the pool: half, rounded up, for a speciality (GH-R29).
pub fn payable(held: &HeldPower, art: &str, points: i32) -> i32 {
    if is_speciality(held, art) {
        (points + 1) / 2
    } else {
        points
    }
}

/// The highest cost that the owner can meet in one Action, as their pool stands.
pub fn affordable(owner: Stats, held: &HeldPower, art: &str) -> i32 {
    let points = pools::left(owner, &held.name).min(cap(held));
    if is_speciality(held, art) {
        2 * points
    } else {
        points
    }
}

fn is_speciality(held: &HeldPower, art: &str) -> bool {
    held::choices(held, sheet::SPECIALITY).any(|chosen| chosen == art)
}

fn cap(held: &HeldPower) -> i32 {
    if sheet::has_gimmick(held, sheet::HIGHER_CAP) {
        HIGHER_CAP
    } else {
        MOST_POINTS
    }
}

/// The cap counts the points that are paid (GH-R29).
pub fn over_the_cap(held: &HeldPower, paid: i32) -> Option<Refusal> {
    let (school, cap) = (School::of(held), cap(held));
    (paid > cap).then(|| {
        let message = format!("That takes {paid} {} Points.", school.label);
        forbidden(
            school.rule,
            message,
            format!("Spend at most {cap} in one Action."),
        )
    })
}

pub fn reprice(_: Stats, call: &Call, price: &mut Price) {
    if let Some(cost) = &mut price.cost {
        cost.points = payable(
            &call.held,
            School::of(&call.held).art_of(call.usage),
            cost.points,
        );
        price
            .objections
            .extend(over_the_cap(&call.held, cost.points));
    }
}

/// An effect of the art that is being used, whose full cost is `points`.
pub fn effect(table: &Table, call: &Call, name: &str, bearer: CharacterId, points: i32) -> Effect {
    let art = School::of(&call.held).art_of(call.usage);
    let casting = Casting {
        art: art.to_owned(),
        points: payable(&call.held, art, points),
        first_effect: table.game.next_id(),
        subject: String::new(),
    };
    Effect {
        name: name.to_owned(),
        character: bearer.0,
        source: call.who.0,
        power: call.held.name.clone(),
        casting: Some(casting),
        ..Effect::default()
    }
}

pub fn term(name: &str, amount: i32) -> Term {
    Term {
        name: name.to_owned(),
        amount,
    }
}

/// The use of an art that a player has devised, whose effects are the referee's to apply.
pub const fn invention(name: &'static str, rule: &'static str) -> Use {
    Use {
        targets: Targets::foes(0, 6),
        contact: Contact::Unneeded,
        params: &[Param::Number {
            key: "points",
            least: 1,
            most: MAX_POINTS,
            default: None,
        }],
        known: |_, held, _| sheet::has_gimmick(held, INVENTION),
        price: |_, call| Ok(School::of(&call.held).price(call.number("points"))),
        claims: |call, made| call.claim(&["points"], true, made),
        perform: attack_each_target,
        ..Use::named(
            name,
            rule,
            "Use the art of your own devising; any target is attacked by Ego",
        )
    }
}

fn attack_each_target(cx: &mut Decision, call: &Call) -> Decided {
    let attack = if call.held.name == psi::SCHOOL.key {
        contest::mental
    } else {
        contest::magic
    };
    for &target in &call.targets {
        let attack = attack(cx, call.who, target, "");
        contest::begin(cx, attack);
    }
    Ok(())
}
