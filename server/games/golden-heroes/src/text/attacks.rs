//! Attacks and dice, in words.

use longbox_rules::{CharacterId, Secrecy, Telling, Throw};

use crate::model::forms;
use crate::model::sum::Sum;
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

/// How the damage of one kind, HTC or HTK, came about.
pub struct DamageWorking<'a> {
    pub dice: DamageDice,
    /// `None` if the dice count for their least, and are not rolled.
    pub throw: Option<Throw>,
    pub modifiers: &'a Sum,
    pub total: i32,
}

impl DamageWorking<'_> {
    fn in_full(&self, hits: &str) -> String {
        let (notation, modifiers, total) = (notation(self.dice), self.modifiers, self.total);
        match &self.throw {
            None => format!("{notation} at its least = {total} {hits}"),
            Some(_) if self.dice.count == 0 => format!("{total} {hits}"),
            Some(throw) => format!("{notation} {}{modifiers} = {total} {hits}", throw.shown()),
        }
    }

    fn dice_only(&self, hits: &str) -> String {
        match &self.throw {
            None => format!("the least {hits}"),
            Some(_) if self.dice.count == 0 => format!("no dice for {hits}"),
            Some(throw) => format!("{throw} for {hits}"),
        }
    }
}

/// A roll of HTC and HTK. Others see the dice and not what was added.
pub fn damage(who: CharacterId, label: &str, [htc, htk]: &[DamageWorking; 2]) -> Telling {
    Telling::detail(
        [who],
        label,
        format!("{}; {}", htc.in_full("HTC"), htk.in_full("HTK")),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(
        Secrecy::Open,
        format!("{}; {}", htc.dice_only("HTC"), htk.dice_only("HTK")),
    )
}

/// The roll for the strength of a grip.
pub fn grip(who: CharacterId, working: &DamageWorking) -> Telling {
    let (bonus, points) = (working.modifiers, working.total);
    let (die, text) = match &working.throw {
        Some(throw) => (throw.to_string(), format!("{throw}{bonus} = {points}")),
        None => ("the least".to_owned(), format!("at its least = {points}")),
    };
    Telling::detail([who], "grip", text)
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, die)
}
