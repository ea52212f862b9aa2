//! `grant`: a power or a Grade that is gained in play.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use crate::Decision;
use crate::powers::physique::Gain;
use crate::powers::{self, Power, held};
use crate::proto::{CharacterSheet, GrantPower, HeldPower};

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
    gift.name = checked_gift(&gift)?.key.to_owned();
    cx.no_prompt_open()?;
    let before = cx.game.character(who).sheet.clone();
    let mut sheet = CharacterSheet::clone(&before);
    add_gift(&mut sheet, &gift);
    let mut sheet = super::checked(sheet)?;

    super::fit_powers(cx, who, &before.powers, &mut sheet)?;
    super::complete_powers(cx, who, &mut sheet)?;
    let written = held::find(&sheet, &gift.name).map(held::written);
    let text = format!("{} now has {}", cx.name(who), written.unwrap_or_default());
    super::improve(cx, who, sheet, Telling::headline([who], text));
    Ok(())
}

/// The power that a gift names, if it is one that can be given.
pub fn checked_gift(gift: &HeldPower) -> Decided<&'static Power> {
    let power = powers::choose(&gift.name)?;
    Refusal::unless_within("The Grades granted", gift.grade, 1, power.top_grade)?;
    if !gift.numbers.is_empty() {
        let message = "A power's numbers are rolled as it is granted.";
        return Err(Refusal::new(
            Reason::BadUsage,
            message,
            "Enter the faces with --dice.",
        ));
    }
    Ok(power)
}

/// Adds a power to a sheet, or its Grades and choices to the one that is there.
pub fn add_gift(sheet: &mut CharacterSheet, gift: &HeldPower) {
    match held::find_mut(sheet, &gift.name) {
        Some(held) => {
            held.grade += gift.grade;
            held.choices.extend_from_slice(&gift.choices);
        }
        None => sheet.powers.push(gift.clone()),
    }
}

/// Rolls what so many new Grades of a power add to a sheet.
pub fn roll_grades(
    cx: &mut Decision,
    who: CharacterId,
    grades: u32,
    power: &mut HeldPower,
    sheet: &mut CharacterSheet,
) -> Decided {
    let Some(roll) = powers::named(&power.name).and_then(|found| found.gain) else {
        return Ok(());
    };
    let mut gain = Gain { who, power, sheet };
    (0..grades).try_for_each(|_| roll(cx, &mut gain))
}
