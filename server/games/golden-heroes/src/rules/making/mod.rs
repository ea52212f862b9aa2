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

use crate::model::{Decision, Table};
use crate::proto::make_hero::Step;
use crate::proto::{CharacterSheet, Draft, DraftChanged, Hits, Pick};
use crate::rules::{career, sheet};
use crate::{forbidden, text};

/// A hero on the workbench. Steps change this copy, which is saved once for each command.
#[derive(Clone)]
pub struct Maker {
    who: CharacterId,
    pub sheet: CharacterSheet,
    pub draft: Draft,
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

    /// Takes a step, or refuses it before any die is rolled.
    pub fn take(&mut self, cx: &mut Decision, step: &Step) -> Decided {
        let before = self.sheet.powers.clone();
        match step {
            Step::Reserve(count) => self.reserve(cx, *count)?,
            Step::Roll(_) => self.roll(cx)?,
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
        sheet::fit_powers(cx, self.who, &before, &mut self.sheet)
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
    pub fn say(&self, cx: &mut Decision, label: &str, text: impl Into<String>) {
        cx.remark(Telling::detail([self.who], label, text).seen_by(Secrecy::Sheet(self.who)));
    }

    /// Records the sheet, unhurt, and where the making stands.
    fn save(&self, cx: &mut Decision) {
        let who = self.who;
        if *cx.game.character(who).sheet != self.sheet {
            let hits = Hits {
                htc: self.sheet.max_htc,
                htk: self.sheet.max_htk,
            };
            let telling = Telling::bookkeeping([who], text::sheet::summary(&self.sheet));
            sheet::write(cx, who, self.sheet.clone(), Some(hits), telling);
            career::backgrounds::apply(cx, who);
        }
    }

    /// Saves, and says what comes next.
    pub fn put_aside(&self, cx: &mut Decision) {
        self.save(cx);
        let telling = Telling::footer([self.who], self.next_step(cx.name(self.who)));
        let changed = DraftChanged {
            character: self.who.0,
            draft: Some(self.draft.clone()),
        };
        cx.record(changed, telling.seen_by(Secrecy::Sheet(self.who)));
    }
}
