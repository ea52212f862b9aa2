//! Powers that are switched on and off (GH-TIME-05).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use super::Price;
use crate::figures::Figures;
use crate::powers::{Deed, Power};
use crate::proto::{HeldPower, PowerState, SwitchPower};
use crate::time::{Frames, turn};
use crate::{Decision, Table, forbidden, sheet};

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

/// How a power is switched. A power that has one starts off.
#[derive(Clone, Copy)]
pub struct Switch {
    /// What anyone sees while it is on, such as `giant`.
    pub condition: &'static str,
    /// Either way.
    pub time: Frames,
    /// Why it cannot now be switched on (`true`) or off, for its owner's player.
    pub objection: fn(Figures, &HeldPower, bool) -> Option<Refusal>,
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

    fn objection_to(self, owner: Figures, held: &HeldPower, on: bool) -> Option<Refusal> {
        Deed::Other
            .barred(owner)
            .or_else(|| (self.objection)(owner, held, on))
    }
}

/// The powers that a character can switch, which leaves out any that are lent to them.
pub fn of<'a>(owner: Figures<'a>) -> impl Iterator<Item = (&'static Power, &'a HeldPower, Switch)> {
    owner
        .own_powers()
        .filter_map(|(power, held)| Some((power, held, power.switch?)))
}

pub fn decide(cx: &mut Decision, order: &SwitchPower) -> Decided {
    let who = cx.character(&order.character)?;
    let owner = Figures::of(cx, who);
    let switches = of(owner).map(|found| (found.0.key, found));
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
    set(cx, who, power, order.on, telling)
}

/// Switches a power, whether or not its owner chose to.
pub fn set(
    cx: &mut Decision,
    who: CharacterId,
    power: &Power,
    on: bool,
    telling: Telling,
) -> Decided {
    sheet::change_power(cx, who, power.key, telling, |held| {
        held.set_state(if on { PowerState::On } else { PowerState::Off });
    });
    power
        .switch
        .map_or(Ok(()), |switch| (switch.switched)(cx, who, on))
}

/// Each switch that can be thrown now.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let owner = Figures::of(table, who);
    let choices = of(owner).filter_map(|(power, held, switch)| {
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
            cost: super::command::affordable(table, who, &price)?,
        })
    });
    choices.collect()
}
