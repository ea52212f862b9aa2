//! Modifiers as the referee types them, for an effect or a sheet.

use longbox_rules::verbs::Words;
use longbox_rules::{Decided, Refusal, names};

use crate::model::stat_keys::STATS;
use crate::model::sum::modifier;
use crate::proto::Modifier;

pub const MAX_MODIFIERS: usize = 20;
const MAX_AMOUNT: i32 = 999;

/// Reads modifiers such as `strike:-2`.
pub fn read_modifiers<S: AsRef<str>>(
    words: &Words,
    given: impl IntoIterator<Item = S>,
) -> Decided<Vec<Modifier>> {
    let read = |text: S| {
        let (stat, amount) = (text.as_ref().split_once(':')).ok_or_else(|| {
            words.misused("A modifier is a stat and a number, as in `strike:-2`.")
        })?;
        let stat = names::choose("stat", stat, STATS.iter().map(|row| (row.1, row.0)))?;
        Ok(modifier("", stat, names::number("A modifier", amount)?))
    };
    given.into_iter().map(read).collect()
}

/// Modifiers as they are stored, under one name.
pub fn checked_modifiers(name: &str, given: &[Modifier]) -> Decided<Vec<Modifier>> {
    Refusal::unless_within("The number of modifiers", given.len(), 0, MAX_MODIFIERS)?;
    given
        .iter()
        .map(|given| checked_modifier(name, given))
        .collect()
}

fn checked_modifier(name: &str, given: &Modifier) -> Decided<Modifier> {
    if STATS.iter().all(|row| row.0 != given.stat()) {
        let hint = "Use one that this server's protos list.";
        return Err(Refusal::bad_value("That stat is unknown.", hint));
    }
    let amount = Refusal::unless_within("A modifier", given.amount, -MAX_AMOUNT, MAX_AMOUNT)?;
    Ok(modifier(name, given.stat(), amount))
}
