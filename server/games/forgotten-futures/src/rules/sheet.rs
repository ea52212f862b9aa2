//! Checking a character's sheet, and recording it.

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, forbidden, identity, names};

use crate::model::harm::{BOXES, HUMAN};
use crate::model::limits::{MAX_ENTRIES, MAX_VALUE};
use crate::model::skills::{self, CHARACTERISTICS};
use crate::proto::{CharacterSheet, SheetWritten, Suit};
use crate::stats::armour::{self, cost, lifts_as};
use crate::stats::weapons;
use crate::{Checking, Table};

/// A sheet as it is stored, if everything on it is known and in range.
pub fn checked(table: &Table, mut sheet: CharacterSheet) -> Decided<CharacterSheet> {
    for (what, entries) in [
        ("skills", sheet.skills.len()),
        ("languages", sheet.languages.len()),
        ("fields", sheet.fields.len()),
        ("weapons", sheet.weapons.len()),
        ("pieces of armour", sheet.armour.len()),
        ("boxes", sheet.boxes.len()),
        ("particulars", sheet.particulars.len()),
        ("advantages", sheet.advantages.len()),
    ] {
        Refusal::unless_within(&format!("The number of {what}"), entries, 0, MAX_ENTRIES)?;
    }
    for (_, characteristic) in CHARACTERISTICS {
        Refusal::unless_within(
            characteristic.label(),
            characteristic.of(&sheet),
            1,
            MAX_VALUE,
        )?;
    }
    for given in std::mem::take(&mut sheet.skills) {
        let skill = skills::choose(&given.name)?;
        if sheet.skills.iter().any(|earlier| earlier.name == skill.key) {
            return Err(Refusal::bad_value(
                format!("{} is given twice.", skill.label),
                "Give it once.",
            ));
        }
        let value = Refusal::unless_within(skill.label, given.value, 1, MAX_VALUE)?;
        skills::write_rating(&mut sheet.skills, skill.key, value);
    }
    for (what, list) in [
        ("language", &mut sheet.languages),
        ("field", &mut sheet.fields),
    ] {
        for subject in list {
            *subject = names::checked_name(what, subject)?;
        }
    }
    for weapon in &mut sheet.weapons {
        *weapon = weapons::choose(table, weapon)?.name.into_owned();
    }
    sheet.armour = sheet
        .armour
        .iter()
        .map(armour::checked)
        .collect::<Decided<_>>()?;
    sheet.suit.map(check_suit).transpose()?;
    check_boxes(&mut sheet.boxes)?;
    Ok(sheet)
}

fn check_suit(suit: Suit) -> Decided {
    Refusal::unless_within("A suit's BODY", suit.body, 1, MAX_VALUE)?;
    Refusal::unless_within("What a suit stops", suit.stops, 0, MAX_VALUE)?;
    if lifts_as(suit) < 1 {
        let message = format!(
            "Its armour takes {} BODY, and the suit has {}.",
            cost(suit),
            suit.body
        );
        return Err(forbidden(
            "FF-FIGHT-10",
            message,
            "Give it more BODY, or stop less.",
        ));
    }
    Ok(())
}

/// Puts a track in order, and makes an empty one a human's.
fn check_boxes(boxes: &mut Vec<i32>) -> Decided {
    if boxes.is_empty() {
        boxes.extend(HUMAN.map(i32::from));
    }
    if !boxes
        .iter()
        .all(|found| BOXES.map(i32::from).contains(found))
    {
        return Err(forbidden(
            "FF-WOUND-01",
            "A track holds only B, F, I and C.",
            "Write it as in `F,F,I,I,I,C`.",
        ));
    }
    boxes.sort_unstable();
    Ok(())
}

/// Records a sheet that has been [`checked`].
pub fn record(
    cx: &mut Checking,
    who: CharacterId,
    mut sheet: CharacterSheet,
    tell: impl FnOnce(&Table) -> Telling,
) {
    // Older rules wrote a secret identity on the sheet. It is moved off first, or this event would show it.
    for secret in sheet
        .particulars
        .extract_if(.., |found| identity::is_label(&found.key))
    {
        cx.take_over_identity(who, &secret.key, &secret.text);
    }
    let written = SheetWritten {
        character: who.0,
        sheet: Some(sheet),
    };
    cx.record(written, |table| tell(table).seen_by(Secrecy::Sheet(who)));
}

/// A character's sheet with a language that was earned in play, which uses up none of those still to be named.
pub fn with_language(table: &Table, who: CharacterId, language: &str) -> Decided<CharacterSheet> {
    let mut sheet = table.game.sheet_of(who).clone();
    sheet.languages.push(language.to_owned());
    sheet.languages_allowed += 1;
    checked(table, sheet)
}
