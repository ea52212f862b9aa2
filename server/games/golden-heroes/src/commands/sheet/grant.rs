//! The `grant` command.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Telling};

use super::args::{self, OWNER};
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{CharacterSheet, GrantPower, HeldPower};
use crate::rules::sheet::{self, grant};
use crate::stats::held;

pub const POWER: Arg<HeldPower> = args::power(Arg::positional(
    "power",
    "POWER",
    "The power, and the Grades of it to give",
));

pub const GRANT: Verb = Verb {
    name: "grant",
    arguments: &[OWNER.parameter, POWER.parameter],
    flags: &[],
    summary: "Give a power, or more Grades of one, and roll what they add",
    example: "grant Stalker strength",
    reads: Reads::Command(|words| {
        let (character, power) = (words.text(&OWNER), words.get(&POWER)?);
        Ok(GrantPower { character, power }.into())
    }),
};

pub struct Grant {
    who: CharacterId,
    power: &'static str,
    /// With the gift written on it, and nothing rolled yet.
    sheet: CharacterSheet,
}

impl GameCommand<GoldenHeroes> for GrantPower {
    type Plan<'a> = Grant;

    fn check(&self, cx: &mut Checking) -> Decided<Grant> {
        let who = cx.character(&self.character)?;
        let mut gift = self.power.clone().unwrap_or_default();
        let power = grant::checked_gift(&gift)?.key;
        power.clone_into(&mut gift.name);
        cx.no_prompt_open()?;
        let mut sheet = CharacterSheet::clone(&cx.game.character(who).sheet);
        grant::add_gift(&mut sheet, &gift);
        let sheet = sheet::checked(sheet)?;
        let before = cx.game.character(who).sheet.clone();
        sheet::vet_powers(cx, &before, &sheet)?;
        Ok(Grant { who, power, sheet })
    }

    fn apply(&self, plan: Grant, cx: &mut Decision) -> Decided {
        let Grant {
            who,
            power,
            mut sheet,
        } = plan;
        let before = cx.game.character(who).sheet.clone();
        sheet::fit_powers(cx, who, &before.powers, &mut sheet)?;
        sheet::complete_powers(cx, who, &mut sheet)?;
        let granted = held::find(&sheet, power).cloned();
        sheet::improve(cx, who, sheet, |table| {
            let named = granted
                .as_ref()
                .map(crate::text::powers::named)
                .unwrap_or_default();
            Telling::headline([who], format!("{} now has {named}", table.name(who)))
        });
        Ok(())
    }
}
