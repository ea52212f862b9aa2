//! The `use` command: every check, then the payment, then the deed.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_proto::v1::command::Action;
use longbox_rules::language::{Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Secrecy, Telling, Viewer, names};

use crate::model::character::side_of;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{PowerChoice, PowerUsed, UsePower};
use crate::rules::pools;
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Price};
use crate::stats::uses;

pub const USE: Verb = Verb {
    name: "use",
    takes: "NAME WHAT [TARGET...] [KEY=VALUE...]",
    flags: &[],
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

fn read(words: &Words) -> Decided<Action> {
    let mut order = UsePower {
        character: words.argument(0),
        r#use: words.argument(1),
        ..UsePower::default()
    };
    for &word in &words.arguments()[2..] {
        match word.split_once('=') {
            Some((name, value)) => order.arguments.push(PowerChoice {
                name: name.to_owned(),
                value: value.to_owned(),
            }),
            None => order.targets.push(word.to_owned()),
        }
    }
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &UsePower) -> Decided {
    let who = cx.character(&order.character)?;
    let targets = order
        .targets
        .iter()
        .map(|name| cx.character(name))
        .collect::<Decided<_>>()?;
    let owner = Stats::of(cx, who);
    let call = Call::new(owner, &order.r#use, targets, &order.arguments)?;
    let price = call.price(owner, cx.author())?;
    if call.is_a_guess(owner, cx.author()) {
        cx.dice_depend_on_a_secret();
    }

    if !call.usage.unnoticed {
        cx.appear_to(who, &call.targets);
    }
    let when = if price.time == Frames::NONE {
        cx.no_prompt_open()?;
        String::new()
    } else {
        turn::act(cx, who, price.time)?
    };
    for objection in price.objections {
        cx.unless_forced(objection)?;
    }
    announce(cx, &call, &when);
    if let Some(cost) = &price.cost {
        pools::spend(cx, who, cost);
    }
    if price.is_in_vain {
        cx.remark(
            Telling::detail(call.parties(), "result", "nothing comes of it").outcome("failure"),
        );
        return Ok(());
    }
    (call.usage.perform)(cx, &call)
}

fn announce(cx: &mut Decision, call: &Call, when: &str) {
    let targets: Vec<&str> = call.targets.iter().map(|&target| cx.name(target)).collect();
    let mut text = match call.usage.does {
        "" => format!("{} uses {}", cx.name(call.who), call.usage.name),
        does => format!("{} {does}", cx.name(call.who)),
    };
    if !targets.is_empty() {
        text = format!("{text} on {}", names::list(&targets, "and"));
    }
    let mut telling = Telling::headline(call.parties(), format!("{text}{when}"))
        .seen_by(Secrecy::Sheet(call.who));
    if !call.usage.unnoticed {
        telling = telling.or_else(Secrecy::Open, text);
    }
    let used = PowerUsed {
        character: call.who.0,
        power: call.power.key.to_owned(),
        r#use: call.usage.name.to_owned(),
        targets: call.targets.iter().map(|target| target.0).collect(),
        arguments: call.arguments(),
    };
    cx.record(used, telling);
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
            // A target whose name holds `=` would read as an argument, so such a one goes by id.
            let spelled = |&id: &CharacterId| {
                if table.name(id).contains('=') {
                    id.to_string()
                } else {
                    table.name(id).to_owned()
                }
            };
            let start = ["use", table.name(who), usage.name].map(str::to_owned);
            let line = line::join(start.into_iter().chain(targets.iter().map(spelled)));
            let price = Call::new(owner, usage.name, targets, &[])
                .and_then(|call| call.price(owner, asker));
            if let Some(cost) = price.ok().and_then(|price| affordable(table, who, &price)) {
                choices.push(Choice {
                    command: None,
                    line,
                    description: usage.summary.to_owned(),
                    cost,
                });
            }
        }
    }
    choices
}

/// A price in words, if it can be paid now.
pub fn affordable(table: &Table, who: CharacterId, price: &Price) -> Option<String> {
    if !price.objections.is_empty() || turn::objection(table, who, price.time).is_some() {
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
