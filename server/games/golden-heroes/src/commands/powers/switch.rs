//! The `switch` command (GH-TIME-05).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Secrecy, Telling, names};

use super::use_power;
use crate::forbidden;
use crate::model::{Decision, Table};
use crate::proto::SwitchPower;
use crate::rules::time::turn;
use crate::rules::uses::switch;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::Price;
use crate::stats::switches;

pub const SWITCH: Verb = Verb {
    name: "switch",
    takes: "NAME POWER [on|off]",
    flags: &[],
    summary: "Switch a power on or off",
    example: "switch Colossa growth on",
    reads: Reads::Command(|words| {
        let on = words
            .arguments()
            .get(2)
            .map_or(Ok(true), |word| names::switch("A switch", word))?;
        Ok(SwitchPower {
            character: words.argument(0),
            power: words.argument(1),
            on,
        }
        .into())
    }),
};

pub fn decide(cx: &mut Decision, order: &SwitchPower) -> Decided {
    let who = cx.character(&order.character)?;
    let owner = Stats::of(cx, who);
    let switches = switches::of(owner).map(|found| (found.0.key, found));
    let (power, held, switch) = names::choose("power to switch called", &order.power, switches)?;
    let (name, position) = (cx.name(who).to_owned(), if order.on { "on" } else { "off" });
    if power.is_at_work(held) == order.on {
        let message = format!("{name}'s {} is {position} already.", power.key);
        return Err(forbidden(
            "GH-TIME-05",
            message,
            "`sheet` shows how their powers stand.",
        ));
    }
    if let Some(objection) = switch.objection_to(owner, held, order.on) {
        cx.unless_forced(objection)?;
    }
    let when = turn::act(cx, who, switch.time)?;
    let text = format!("{name} switches {} {position}", power.key);
    let telling = Telling::headline([who], format!("{text}{when}")).or_else(Secrecy::Open, text);
    switch::set(cx, who, power, order.on, telling)
}

/// Each switch that can be thrown now.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let owner = Stats::of(table, who);
    let choices = switches::of(owner).filter_map(|(power, held, switch)| {
        let on = !power.is_at_work(held);
        let price = Price {
            objections: Vec::from_iter(switch.objection_to(owner, held, on)),
            ..Price::of(switch.time)
        };
        let (position, becoming) = if on {
            ("on", "Become")
        } else {
            ("off", "Stop being")
        };
        Some(Choice {
            command: None,
            line: line::join(["switch", table.name(who), power.key, position]),
            description: format!("{becoming} {}", switch.condition),
            cost: use_power::affordable(table, who, &price)?,
        })
    });
    choices.collect()
}
