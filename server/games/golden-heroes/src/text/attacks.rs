//! Attacks and dice, in words.

use crate::model::forms;
use crate::proto::{AttackForm, DamageDice, Quality};

/// `WC 2, 2d6 HTC, 1d6-6 HTK`, with the range if it has one.
pub fn describe(form: &AttackForm) -> String {
    let damage = if forms::has_quality(form, Quality::ChosenDice) {
        "dice as declared".to_owned()
    } else {
        let [htc, htk] = [form.htc, form.htk].map(|dice| notation(dice.unwrap_or_default()));
        format!("{htc} HTC, {htk} HTK")
    };
    match form.range {
        0 => format!("WC {}, {damage}", form.weapon_class),
        range => format!("WC {}, {damage}, {range} m", form.weapon_class),
    }
}

/// `1d6-6`.
pub fn notation(dice: DamageDice) -> String {
    match (dice.count, dice.adds) {
        (0, adds) => adds.to_string(),
        (count, 0) => format!("{count}d{}", dice.sides),
        (count, adds) => format!("{count}d{}{adds:+}", dice.sides),
    }
}
