//! The `grant` command.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Telling};

use crate::model::Decision;
use crate::proto::{CharacterSheet, GrantPower};
use crate::rules::sheet::{self, grant};
use crate::stats::held;

pub const GRANT: Verb = Verb {
    name: "grant",
    takes: "NAME POWER",
    flags: &[],
    summary: "Give a power, or more Grades of one, and roll what they add",
    example: "grant Stalker strength",
    reads: Reads::Command(|words| {
        let (character, power) = (words.argument(0), Some(held::read(&words.argument(1))?));
        Ok(GrantPower { character, power }.into())
    }),
};

pub fn decide(cx: &mut Decision, order: &GrantPower) -> Decided {
    let who = cx.character(&order.character)?;
    let mut gift = order.power.clone().unwrap_or_default();
    gift.name = grant::checked_gift(&gift)?.key.to_owned();
    cx.no_prompt_open()?;
    let before = cx.game.character(who).sheet.clone();
    let mut sheet = CharacterSheet::clone(&before);
    grant::add_gift(&mut sheet, &gift);
    let mut sheet = sheet::checked(sheet)?;

    sheet::fit_powers(cx, who, &before.powers, &mut sheet)?;
    sheet::complete_powers(cx, who, &mut sheet)?;
    let written = held::find(&sheet, &gift.name).map(held::written);
    let text = format!("{} now has {}", cx.name(who), written.unwrap_or_default());
    sheet::improve(cx, who, sheet, Telling::headline([who], text));
    Ok(())
}
