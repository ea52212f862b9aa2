//! Spending Hero Points on a roll, whether or not they were offered.

use longbox_rules::verbs::Arg;
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use super::RULE;
use super::fresh::{self, FreshRoll};
use crate::model::{Checking, Decision, Table};
use crate::proto::{AlterableRoll, RollAltered, Term};
use crate::rules::hero_points;
use crate::stats::career;
use crate::stats::hooks::trial::Course;

pub const SPEND: &str = "spend";
const WHAT: &str = "The Hero Points";

pub const POINTS: Arg<i32> = Arg::positional("points", "POINTS", "How many to spend")
    .number(WHAT)
    .optional();
pub const ROLL: Arg = Arg::positional(
    "roll",
    "ROLL",
    "Which roll, if several are open, such as `htk`",
)
.optional();

/// What follows `spend NAME`.
pub struct Wish<'a> {
    points: Option<i32>,
    roll: Option<&'a str>,
}

impl<'a> Wish<'a> {
    pub fn read(arguments: &'a [String]) -> Decided<Self> {
        let (points, roll) = match arguments {
            [] => (None, None),
            [points] => (Some(points), None),
            [points, roll] => (Some(points), Some(roll.as_str())),
            _ => {
                return Err(Refusal::new(
                    Reason::BadUsage,
                    "Too many words follow `spend`.",
                    "Type `spend NAME POINTS ROLL`.",
                ));
            }
        };
        let points = points.map(|word| names::number(WHAT, word)).transpose()?;
        Ok(Self { points, roll })
    }

    /// The roll that is named, or else the first, and the change to make to it. Each of `open` is
    /// one that `who` could change.
    pub fn among<'r>(
        &self,
        table: &Table,
        who: CharacterId,
        open: &'r [FreshRoll],
    ) -> Decided<(&'r FreshRoll, i32)> {
        let named = (self.roll).or(open.first().map(|roll| roll.label));
        let label = open.iter().map(|roll| (roll.label, roll));
        let roll = names::choose("roll just made called", named.unwrap_or_default(), label)?;
        let least = roll.useful_changes(table, who).next().unwrap_or(1);
        let spent = (self.points)
            .unwrap_or_else(|| roll.change_to_offer(table, who).unwrap_or(least).abs());
        Refusal::unless_within(WHAT, spent, least.abs(), career::of(table, who).hero_points)
            .map_err(|no| no.rule(RULE))?;
        Ok((roll, spent * least.signum()))
    }
}

/// Pays for a change and makes it. A noted roll that has been acted on is amended.
pub fn spend(cx: &mut Decision, who: CharacterId, roll: &FreshRoll, change: i32) -> Decided {
    cx.remark(|table| {
        let points = names::counted(change.abs(), "Hero Point");
        Telling::headline([who], format!("{} spends {points}", table.name(who)))
    });
    alter(cx, who, roll, change);
    let left = career::of(cx, who).hero_points - change.abs();
    hero_points::set(cx, who, left);

    let noted = cx.game.open_rolls.noted.get(&roll.subject).cloned();
    match noted.and_then(|noted| Some((&fresh::trial_of(&noted)?.course, noted))) {
        Some((Course::IsAmended { amend, .. }, noted)) => amend(cx, &noted, change),
        _ => Ok(()),
    }
}

fn alter(cx: &mut Checking, who: CharacterId, roll: &FreshRoll, amount: i32) {
    let responded =
        (cx.game.attacks.get(roll.subject)).filter(|_| roll.kind == AlterableRoll::Response);
    let result =
        responded.map(|attack| fresh::result_of(&attack.steps, attack.grasp.response + amount));
    let altered = RollAltered {
        subject: roll.subject,
        roll: roll.kind.into(),
        character: who.0,
        change: Some(Term {
            name: "Hero Points".to_owned(),
            amount,
        }),
        hit: roll.kind == AlterableRoll::Strike && amount > 0,
        result: result.unwrap_or_default().into(),
        round: None,
    };
    cx.record(altered, |_| {
        let effect = roll.effect(amount);
        let telling = Telling::detail([who], roll.label, format!("{amount:+} makes it {effect}"));
        match effect.as_str() {
            "a hit" | "a success" => telling.outcome("success"),
            "a miss" | "a failure" => telling.outcome("failure"),
            _ => telling,
        }
    });
}
