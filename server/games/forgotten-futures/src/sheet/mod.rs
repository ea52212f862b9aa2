//! Character sheets: adding them, correcting them and showing them.

pub mod add;
pub mod correct;
pub mod roster;
pub mod view;

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, identity, names};

use crate::proto::{CharacterSheet, Describe, Particular, SheetWritten};
use crate::skills::{self, CHARACTERISTICS};
use crate::values::MAX_VALUE;
use crate::{Decision, Table, armour, weapons, wounds};

/// For each list on a sheet.
pub const MAX_ENTRIES: usize = 50;

pub const DESCRIBE: Verb = Verb {
    name: "describe",
    takes: "NAME KEY [TEXT...]",
    flags: &[],
    summary: "Write down a profession, an age, equipment or any other particular; no text rubs it out",
    example: "describe \"Lady Janet\" profession eccentric explorer",
    reads: Reads::Command(|words| {
        let particular = Some(Particular {
            key: words.argument(1),
            text: words.rest(2),
        });
        Ok(Describe {
            character: words.argument(0),
            particular,
        }
        .into())
    }),
};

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
        skills::write(&mut sheet.skills, skill.key, value);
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
    sheet.suit.map(armour::checked_suit).transpose()?;
    wounds::check_boxes(&mut sheet.boxes)?;
    Ok(sheet)
}

/// Checks a sheet and records it.
pub fn write(
    cx: &mut Decision,
    who: CharacterId,
    sheet: CharacterSheet,
    telling: Telling,
) -> Decided {
    let mut sheet = checked(cx, sheet)?;
    for secret in sheet
        .particulars
        .extract_if(.., |found| identity::is_label(&found.key))
    {
        cx.take_over_identity(who, &secret.key, &secret.text);
    }
    cx.record(
        SheetWritten {
            character: who.0,
            sheet: Some(sheet),
        },
        telling.seen_by(Secrecy::Sheet(who)),
    );
    Ok(())
}

pub fn decide_describe(cx: &mut Decision, order: &Describe) -> Decided {
    let (who, given) = (
        cx.character(&order.character)?,
        order.particular.clone().unwrap_or_default(),
    );
    let (key, text) = (
        names::checked_keyword("particular", &given.key)?,
        names::optional_text("description", &given.text)?,
    );
    let told = match text.as_str() {
        "" => format!("{}'s {key} is rubbed out", cx.name(who)),
        text => format!("{}'s {key}: {text}", cx.name(who)),
    };
    let mut sheet = cx.game.sheet_of(who).clone();
    let is_on_sheet = sheet.particulars.iter().any(|earlier| earlier.key == key);
    sheet.particulars.retain(|earlier| earlier.key != key);
    if identity::is_label(&key) {
        if is_on_sheet {
            write(
                cx,
                who,
                sheet,
                Telling::bookkeeping([who], "a particular is moved"),
            )?;
        }
        return cx.write_identity(who, &key, &text, Telling::headline([who], told));
    }
    sheet
        .particulars
        .extend((!text.is_empty()).then_some(Particular { key, text }));
    write(cx, who, sheet, Telling::headline([who], told))
}

/// `BODY 3, MIND 4, SOUL 4, Marksman 6`.
pub fn summary(sheet: &CharacterSheet) -> String {
    let characteristics =
        CHARACTERISTICS.map(|(_, found)| format!("{} {}", found.label(), found.of(sheet)));
    let skills = (sheet.skills.iter()).filter_map(|found| {
        Some(format!(
            "{} {}",
            skills::choose(&found.name).ok()?.label,
            found.value
        ))
    });
    let kit =
        (sheet.weapons.iter().cloned()).chain(sheet.armour.iter().map(|worn| worn.name.clone()));
    Vec::from_iter(characteristics.into_iter().chain(skills).chain(kit)).join(", ")
}
