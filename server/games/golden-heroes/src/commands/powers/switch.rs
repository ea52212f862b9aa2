//! The `switch` command (GH-TIME-05).

use longbox_rules::verbs::{Arg, Asking, Candidate, Choice, Reads, Verb, candidate};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Secrecy, Telling, names};

use super::use_power;
use crate::forbidden;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::SwitchPower;
use crate::rules::time::turn;
use crate::rules::uses::switch;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::Power;
use crate::stats::hooks::uses::Price;
use crate::stats::time::When;
use crate::stats::{candidates, switches};

const CHARACTER: Arg = Arg::positional("character", "NAME", "Whose power").character();
const POWER: Arg = Arg::positional("power", "POWER", "Which power").one_from(switchable);
const POSITION: Arg<bool> = Arg::positional("position", "on|off", "Which way to switch it")
    .one_of(|| vec![position(true), position(false)])
    .read_by(|_, word| names::switch("A switch", word))
    .optional()
    .defaults_to(position(true));

pub const SWITCH: Verb = Verb {
    name: "switch",
    arguments: &[CHARACTER.parameter, POWER.parameter, POSITION.parameter],
    flags: &[],
    summary: "Switch a power on or off",
    example: "switch Colossa growth on",
    reads: Reads::Command(|words| {
        let order = SwitchPower {
            character: words.text(&CHARACTER),
            power: words.text(&POWER),
            on: words.value(&POSITION)?,
        };
        Ok(order.into())
    }),
};

const fn position(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn switchable(asking: &Asking) -> Option<Vec<Candidate>> {
    let switches = switches::of(candidates::subject(asking)?);
    let powers =
        switches.map(|(power, held, _)| candidate(power.key, position(power.is_at_work(held))));
    Some(powers.collect())
}

impl GameCommand<GoldenHeroes> for SwitchPower {
    type Plan<'a> = (CharacterId, &'static Power, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let owner = Stats::of(cx, who);
        let switches = switches::of(owner).map(|found| (found.0.key, found));
        let (power, held, switch) = names::choose("power to switch called", &self.power, switches)?;
        if power.is_at_work(held) == self.on {
            let (name, position) = (cx.name(who), position(self.on));
            let message = format!("{name}'s {} is {position} already.", power.key);
            let hint = "`sheet` shows how their powers stand.";
            return Err(forbidden("GH-TIME-05", message, hint));
        }
        if let Some(objection) = (switch.objection)(owner, held, self.on) {
            cx.unless_forced(objection)?;
        }
        let when = turn::act(cx, who, Deed::Switch(power.key), switch.time)?;
        Ok((who, power, when))
    }

    fn apply(&self, (who, power, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        switch::set(cx, who, power, self.on, |table| {
            let text = format!(
                "{} switches {} {}",
                table.name(who),
                power.key,
                position(self.on)
            );
            Telling::headline([who], format!("{text}{when}")).or_else(Secrecy::Open, text)
        })
    }
}

/// Each switch that can be thrown now.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let owner = Stats::of(table, who);
    let choices = switches::of(owner).filter_map(|(power, held, switch)| {
        let on = !power.is_at_work(held);
        let price = Price {
            objections: Vec::from_iter((switch.objection)(owner, held, on)),
            ..Price::of(switch.time)
        };
        let cost = use_power::affordable(table, who, Deed::Switch(power.key), &price)?;
        let becoming = if on { "Become" } else { "Stop being" };
        let choice = Choice::of(&SWITCH, format!("{becoming} {}", switch.condition))
            .with(&CHARACTER, table.name(who))
            .with(&POWER, power.key)
            .with(&POSITION, position(on));
        Some(choice.costing(cost))
    });
    choices.collect()
}
