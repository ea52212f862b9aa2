//! `grant`: a power or a Grade that is gained in play.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use super::correct;
use crate::Decision;
use crate::powers::physique::Gain;
use crate::powers::{self, Power, held};
use crate::proto::{CharacterSheet, Condition, GrantPower, HeldPower, Hits};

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
    let gift = order.power.clone().unwrap_or_default();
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
    cx.no_prompt_open()?;
    let before = cx.game.character(who).clone();
    let mut sheet = super::checked(with_gift(&before.sheet, power, &gift))?;

    let mut written = String::new();
    let mut all = std::mem::take(&mut sheet.powers);
    for held in all.iter_mut().filter(|held| held.name == power.key) {
        roll_grades(cx, who, gift.grade, held, &mut sheet)?;
        (power.complete)(cx, who, held)?;
        written = held::written(held);
    }
    sheet.powers = all;
    let hits = Hits {
        htc: before.hits.htc + sheet.max_htc - before.sheet.max_htc,
        htk: before.hits.htk + sheet.max_htk - before.sheet.max_htk,
    };
    let telling = Telling::headline([who], format!("{} now has {written}", cx.name(who)));
    super::write(cx, who, sheet, None, telling);
    if hits != before.hits && !before.is(Condition::Dead) {
        correct::set_hits(cx, who, hits);
    }
    Ok(())
}

fn with_gift(sheet: &CharacterSheet, power: &Power, gift: &HeldPower) -> CharacterSheet {
    let mut sheet = sheet.clone();
    match sheet.powers.iter_mut().find(|held| held.name == power.key) {
        Some(held) => {
            held.grade += gift.grade;
            held.choices.extend_from_slice(&gift.choices);
        }
        None => sheet.powers.push(gift.clone()),
    }
    sheet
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
