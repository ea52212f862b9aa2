//! Making a hero from Power Rolls (GH-GEN-04 to GH-GEN-10).
//!
//! Each step is a command of its own, so a player can stop and come back. No prompt is opened, which
//! would hold up everyone else's play; `options` lists the steps that are open instead.

pub mod approval;
pub mod backgrounds;
pub mod choosing;
pub mod guide;
pub mod kit;
pub mod random;
pub mod rolls;
pub mod start;
pub mod view;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::{Checking, Decision, Table};
use crate::proto::make_hero::Step;
use crate::proto::{CharacterSheet, Draft, DraftChanged, HeldPower, Hits, Pick};
use crate::rules::cast::rolling;
use crate::rules::{career, sheet};
use crate::{forbidden, text};

/// A hero on the workbench. Steps change this copy, which is saved once for each command.
#[derive(Clone)]
pub struct Maker {
    pub who: CharacterId,
    pub sheet: CharacterSheet,
    pub draft: Draft,
}

/// What a step that has been accepted leaves to the dice.
pub struct Unrolled {
    is_power_roll: bool,
    vigour_before: i32,
    powers_before: Vec<HeldPower>,
}

impl Maker {
    /// The hero as they stand, if they are being made.
    pub fn of(table: &Table, who: CharacterId) -> Decided<Self> {
        let character = table.game.character(who);
        let Some(draft) = character.draft.clone() else {
            let message = format!("{} is already in play.", table.name(who));
            return Err(forbidden(
                "GH-GEN-09",
                message,
                "They improve through projects now.",
            ));
        };
        let sheet = CharacterSheet::clone(&character.sheet);
        Ok(Self { who, sheet, draft })
    }

    /// Takes a whole step.
    pub fn take(&mut self, cx: &mut Decision, step: &Step) -> Decided {
        let unrolled = self.begin_step(cx, step)?;
        self.finish_step(cx, &unrolled)
    }

    /// Refuses a step, or takes as much of it as needs no dice.
    pub fn begin_step(&mut self, cx: &mut Checking, step: &Step) -> Decided<Unrolled> {
        let unrolled = Unrolled {
            is_power_roll: matches!(step, Step::Roll(_)),
            vigour_before: self.sheet.vigour,
            powers_before: self.sheet.powers.clone(),
        };
        match step {
            Step::Reserve(count) => self.reserve(cx, *count)?,
            Step::Roll(_) => self.pay(1)?,
            Step::Pick(power) => self.pick(cx, power)?,
            Step::Invent(power) => self.invent(cx, power)?,
            Step::Upgrade(power) => self.upgrade(cx, power)?,
            Step::Extra(extra) => self.buy_extra(cx, extra)?,
            Step::Choose(decision) => self.choose(cx, decision)?,
            Step::Spare(count) => self.spare(cx, *count)?,
            Step::Background(pick) => self.take_background(cx, pick)?,
            Step::Equip(item) => self.equip(cx, item)?,
            Step::Unequip(item) => self.unequip(cx, item)?,
        }
        Ok(unrolled)
    }

    pub fn finish_step(&mut self, cx: &mut Decision, unrolled: &Unrolled) -> Decided {
        if unrolled.is_power_roll {
            self.roll(cx)?;
        }
        let vigour = self.sheet.vigour - unrolled.vigour_before;
        rolling::add_hits(cx, self.who, vigour, &mut self.sheet)?;
        sheet::fit_powers(cx, self.who, &unrolled.powers_before, &mut self.sheet)
    }

    /// Whether every Power Roll has been spent, and has become a power.
    fn rolls_are_spent(&self) -> bool {
        self.draft.rolls_left == 0 && self.draft.pick() == Pick::Unspecified
    }

    /// Refuses what must wait for the last Power Roll.
    fn after_the_rolls(&self, what: &str) -> Decided {
        if self.rolls_are_spent() {
            return Ok(());
        }
        let hint = "Spend them first; `hero spare` turns them into DUPs.";
        Err(forbidden(
            "GH-GEN-04",
            format!("{what} after the Power Rolls."),
            hint,
        ))
    }

    /// Adds a line of working.
    pub fn say(&self, cx: &mut Checking, label: &str, text: impl FnOnce() -> String) {
        cx.remark(|_| Telling::detail([self.who], label, text()).seen_by(Secrecy::Sheet(self.who)));
    }

    /// Records the sheet, unhurt, and where the making stands.
    fn save(&self, cx: &mut Checking) {
        let who = self.who;
        if *cx.game.character(who).sheet != self.sheet {
            let hits = Hits {
                htc: self.sheet.max_htc,
                htk: self.sheet.max_htk,
            };
            sheet::write(cx, who, self.sheet.clone(), Some(hits), |_| {
                Telling::bookkeeping([who], text::sheet::summary(&self.sheet))
            });
            career::backgrounds::apply(cx, who);
        }
    }

    /// Saves, and says what comes next.
    pub fn put_aside(&self, cx: &mut Checking) {
        self.save(cx);
        let changed = DraftChanged {
            character: self.who.0,
            draft: Some(self.draft.clone()),
        };
        cx.record(changed, |table| {
            let next = self.next_step(table.name(self.who));
            Telling::footer([self.who], next).seen_by(Secrecy::Sheet(self.who))
        });
    }
}
