//! The choices that each power leaves to its player.

use longbox_rules::{Decided, Reason, Refusal, names};

use super::Maker;
use crate::forbidden;
use crate::model::Checking;
use crate::proto::{HeldPower, PowerDecision};
use crate::stats::hooks::ask::Ask;
use crate::stats::{held, powers};

/// A choice that a power leaves.
pub struct Due<'a> {
    pub held: &'a HeldPower,
    pub ask: &'static Ask,
    /// Empty only where the player's own words will do, and the choice need not be made.
    pub options: Vec<&'static str>,
}

fn asks(held: &HeldPower) -> &'static [Ask] {
    powers::named(&held.name).map_or(&[], |power| power.sheet.asks)
}

impl Maker {
    /// The next choice of each power that has one to make.
    pub fn due(&self) -> impl Iterator<Item = Due<'_>> {
        self.sheet.powers.iter().filter_map(|held| {
            let due = asks(held).iter().filter(|ask| ask.is_due(held));
            due.map(|ask| Due {
                held,
                ask,
                options: self.options(held, ask),
            })
            .find(|due| !due.options.is_empty())
        })
    }

    /// The choices that could be made and need not be.
    pub fn optional(&self) -> Vec<String> {
        let all = self.sheet.powers.iter().flat_map(|held| self.further(held));
        all.map(|it| format!("{} {}=…", it.held.name, it.ask.key))
            .collect()
    }

    /// Those of one power.
    pub fn further<'a>(&'a self, held: &'a HeldPower) -> impl Iterator<Item = Due<'a>> {
        let settled = asks(held).iter().filter(|ask| !ask.is_due(held));
        let all = settled.map(move |ask| Due {
            held,
            ask,
            options: self.options(held, ask),
        });
        all.filter(|it| !it.options.is_empty() || (it.ask.open && (it.ask.needs)(held) == 0))
    }

    fn options(&self, held: &HeldPower, ask: &Ask) -> Vec<&'static str> {
        let mut options = ask.options(&self.sheet, held);
        options.retain(|option| self.with_choice(held, ask, option).is_ok());
        options
    }

    /// A power with one more choice made, if it and the rest of the sheet allow that.
    fn with_choice(&self, held: &HeldPower, ask: &Ask, value: &str) -> Decided<HeldPower> {
        if !ask.repeats && held::choices(held, ask.key).any(|chosen| chosen == value) {
            let message = format!("`{value}` has been chosen already.");
            return Err(forbidden(
                &format!("GH-POW-{}", held.name),
                message,
                "Choose another.",
            ));
        }
        let chosen = held::read(&format!("{}:{}={value}", held::written(held), ask.key))?;
        let chosen = held::checked_one(&chosen)?;
        let mut sheet = self.sheet.clone();
        sheet.powers.push(chosen.clone());
        powers::check_together(&self.sheet, &sheet)?;
        Ok(chosen)
    }

    pub fn choose(&mut self, cx: &mut Checking, decision: &PowerDecision) -> Decided {
        let on_sheet = self.sheet.powers.iter().map(|held| (&held.name, held));
        let held = names::choose("power on the sheet called", &decision.power, on_sheet)?;
        let choice = decision.choice.clone().unwrap_or_default();
        let ask = if choice.name.is_empty() {
            let due = self.due().find(|due| due.held.name == held.name);
            due.map(|due| due.ask).ok_or_else(|| {
                let message = format!("`{}` has no choice waiting.", held.name);
                Refusal::new(
                    Reason::BadUsage,
                    message,
                    "Write a further one as KEY=VALUE; the sheet lists those that are open.",
                )
            })?
        } else {
            let what = format!("choice of `{}` called", held.name);
            names::choose(
                &what,
                &choice.name,
                asks(held).iter().map(|ask| (ask.key, ask)),
            )?
        };
        let value = names::checked_keyword(ask.key, &choice.value)?;
        if !ask.open {
            let listed = ask.options(&self.sheet, held).into_iter();
            names::choose(ask.key, &value, listed.map(|option| (option, ())))?;
        }
        let chosen = self.with_choice(held, ask, &value)?;
        self.say(cx, &chosen.name, || format!("{} {value}", ask.key));
        if let Some(held) = held::find_mut(&mut self.sheet, &chosen.name) {
            *held = chosen;
        }
        Ok(())
    }
}
