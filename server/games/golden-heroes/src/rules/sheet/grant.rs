//! Adding a power or a Grade to a sheet.

use longbox_rules::{CharacterId, Decided, Reason, Refusal};

use crate::forbidden;
use crate::model::Decision;
use crate::proto::{CharacterSheet, HeldPower};
use crate::stats::hooks::power::{Gain, Power};
use crate::stats::{held, powers};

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
    let Some(roll) = powers::named(&power.name).and_then(|found| found.sheet.when_grade_gained)
    else {
        return Ok(());
    };
    let mut gain = Gain { who, power, sheet };
    (0..grades).try_for_each(|_| roll(cx, &mut gain))
}

/// Refuses one more Grade of a power, if a sheet has no room for it.
pub fn room_for(before: &CharacterSheet, power: &Power) -> Decided {
    let mut sheet = before.clone();
    add_gift(&mut sheet, &held::fresh(power));
    if held::find(&sheet, power.key).is_some_and(|held| held.grade > power.top_grade) {
        let message = format!(
            "`{}` goes no higher than Grade {}.",
            power.key, power.top_grade
        );
        return Err(forbidden(
            &format!("GH-POW-{}", power.key),
            message,
            "Choose another power.",
        ));
    }
    powers::check_together(before, &sheet)
}
