//! The `use` command: every check, then the payment, then the deed.

use longbox_proto::v1::ParameterKind;
use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Asking, Candidate, Choice, Reads, Verb, Words, candidate};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling, Viewer};

use crate::model::character::side_of;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{PowerChoice, UsePower};
use crate::rules::time::turn;
use crate::rules::uses::measuring;
use crate::rules::{able, notice, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::uses::{Call, Price};
use crate::stats::time::When;
use crate::stats::{candidates, uses};
use crate::text;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who uses it").character();
const WHAT: Arg =
    Arg::positional("use", "WHAT", "The spell, or other use of a power").one_from(known_uses);
const TARGETS: Arg = Arg::positional("targets", "TARGET", "Whom it is aimed at")
    .character()
    .repeated()
    .optional();
const DETAILS: Arg = Arg::positional("details", "KEY=VALUE", "Whatever else it takes")
    .compound()
    .repeated()
    .optional();

/// The details that other verbs take as flags. Each is the same as `KEY=VALUE`.
const FLAGS: [Arg; 6] = [
    Arg::flag("range", "METRES", "The distance to the target").distance(),
    Arg::flag("with", "WHAT", "What it is done with"),
    Arg::flag("htk-dice", "N", "Dice of HTK").still_text(ParameterKind::Number),
    Arg::flag("frames", "N", "How many Frames it takes").still_text(ParameterKind::Number),
    Arg::flag("points", "N", "The points to put into it").still_text(ParameterKind::Number),
    Arg::flag(
        "to",
        "X,Y",
        "The point on the map to leap, teleport or move someone to",
    )
    .still_text(ParameterKind::Point),
];

pub const USE: Verb = Verb {
    name: "use",
    arguments: &[
        CHARACTER.parameter,
        WHAT.parameter,
        TARGETS.parameter,
        DETAILS.parameter,
    ],
    flags: &[
        FLAGS[0].parameter,
        FLAGS[1].parameter,
        FLAGS[2].parameter,
        FLAGS[3].parameter,
        FLAGS[4].parameter,
        FLAGS[5].parameter,
    ],
    summary: "Use a power for something other than a strike; `sheet` lists a character's uses",
    example: "use Blink teleport metres=20",
    reads: Reads::Command(read),
};

pub const CAST: Verb = Verb {
    name: "cast",
    summary: "The same as `use`, for spells",
    example: "cast Sibyl restraint Ironclad",
    ..USE
};

fn known_uses(asking: &Asking) -> Option<Vec<Candidate>> {
    let known = uses::of(candidates::subject(asking)?);
    Some(Vec::from_iter(
        known.map(|(_, _, usage)| candidate(usage.name, usage.summary)),
    ))
}

fn read(words: &Words) -> Decided<Action> {
    let mut order = UsePower {
        character: words.text(&CHARACTER),
        r#use: words.text(&WHAT),
        ..UsePower::default()
    };
    // On a line, targets and details come in any order, and only the `=` tells them apart.
    for word in [words.texts(&TARGETS), words.texts(&DETAILS)].concat() {
        match word.split_once('=') {
            Some((name, value)) => order.arguments.push(PowerChoice {
                name: name.to_owned(),
                value: value.to_owned(),
            }),
            None => order.targets.push(word),
        }
    }
    let flagged = FLAGS.iter().filter(|flag| words.has(flag));
    order.arguments.extend(flagged.map(|flag| PowerChoice {
        name: flag.name().to_owned(),
        value: words.text(flag),
    }));
    Ok(order.into())
}

impl GameCommand<GoldenHeroes> for UsePower {
    type Plan<'a> = (Call, Price, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let targets = self
            .targets
            .iter()
            .map(|name| cx.character(name))
            .collect::<Decided<_>>()?;
        let owner = Stats::of(cx, who);
        let call = Call::new(owner, &self.r#use, targets, &self.arguments)?;
        let mut price = call.price(owner, cx.author())?;
        if call.is_a_guess(owner, cx.author()) {
            cx.dice_depend_on_a_secret();
        }
        cx.claim(who, |_, made| (call.usage.claims)(&call, made));
        measuring::claim(cx, &call);

        if !call.usage.unnoticed {
            cx.appear_to(who, &call.targets);
        }
        let when = if price.time == Frames::NONE {
            cx.no_prompt_open()?;
            if let Some(unable) = able::objection(cx, who, Deed::Use(&call)) {
                cx.unless_forced(unable)?;
            }
            When::Untimed
        } else {
            turn::act(cx, who, Deed::Use(&call), price.time)?
        };
        for objection in price.objections.drain(..) {
            cx.unless_forced(objection)?;
        }
        Ok((call, price, when))
    }

    fn apply(&self, (call, price, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.record(call.as_event(), |table| {
            text::uses::headline(table, &call, when)
        });
        measuring::tell(cx, &call);
        if let Some(cost) = &price.cost {
            pools::spend(cx, call.who, cost);
        }
        if call.usage.targets.hostile && !call.usage.unnoticed {
            notice::draw(cx, call.who);
        }
        if price.is_in_vain {
            cx.remark(|_| {
                Telling::detail(call.parties(), "result", "nothing comes of it").outcome("failure")
            });
            return Ok(());
        }
        (call.usage.perform)(cx, &call)
    }
}

/// Each use that needs no argument, on each target that it suits.
pub fn choices(
    table: &Table,
    asker: &Viewer,
    who: CharacterId,
    known: &[CharacterId],
) -> Vec<Choice> {
    let owner = Stats::of(table, who);
    let mut choices = Vec::new();
    for (_, _, usage) in uses::of(owner) {
        let suits = |&target: &CharacterId| {
            let is_foe = side_of(table, target) != side_of(table, who);
            is_foe == usage.targets.hostile && !table.game.character(target).is_down()
        };
        let aims: Vec<Vec<CharacterId>> = match usage.targets.least {
            0 => vec![Vec::new()],
            _ => known
                .iter()
                .copied()
                .filter(suits)
                .map(|target| vec![target])
                .collect(),
        };
        for targets in aims {
            if let Ok(call) = Call::new(owner, usage.name, targets, &[])
                && let Ok(price) = call.price(owner, asker)
                && let Some(cost) = affordable(table, who, Deed::Use(&call), &price)
            {
                choices.push(choice(table, &call).costing(cost));
            }
        }
    }
    choices
}

fn choice(table: &Table, call: &Call) -> Choice {
    let mut choice = Choice::of(&USE, call.usage.summary)
        .with(&CHARACTER, table.name(call.who))
        .with(&WHAT, call.usage.name);
    for &target in &call.targets {
        choice = match table.name(target) {
            // It would read as a detail, so they go by id.
            name if name.contains('=') => choice.with(&TARGETS, target),
            name => choice.with(&TARGETS, name),
        };
    }
    match call.usage.params {
        [] => choice,
        _ => choice.leaving_open(&DETAILS),
    }
}

/// A price in words, if it can be paid now.
pub fn affordable(table: &Table, who: CharacterId, deed: Deed, price: &Price) -> Option<String> {
    if !price.objections.is_empty() || turn::objection(table, who, deed, price.time).is_some() {
        return None;
    }
    let time = if price.time == Frames::NONE {
        price.time
    } else {
        turn::with_rising(table, who, price.time)
    };
    Some(match &price.cost {
        Some(cost) => format!("{time}, {} {}", cost.points, cost.pool),
        None => time.to_string(),
    })
}
