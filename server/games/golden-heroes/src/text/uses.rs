//! The wording of a use of a power.

use longbox_rules::{Secrecy, Telling, names};

use crate::model::Table;
use crate::stats::hooks::uses::Call;
use crate::stats::time::When;

/// `Sibyl uses restraint on Ironclad`. Only those who see the user's sheet are told `when`.
pub fn headline(table: &Table, call: &Call, when: When) -> Telling {
    let mut text = match call.usage.does {
        "" => format!("{} uses {}", table.name(call.who), call.usage.name),
        does => format!("{} {does}", table.name(call.who)),
    };
    let targets = Vec::from_iter(call.targets.iter().map(|&target| table.name(target)));
    if !targets.is_empty() {
        text = format!("{text} on {}", names::list(&targets, "and"));
    }
    let parties = [call.who].into_iter().chain(call.targets.iter().copied());
    let telling =
        Telling::headline(parties, format!("{text}{when}")).seen_by(Secrecy::Sheet(call.who));
    match call.usage.unnoticed {
        true => telling,
        false => telling.or_else(Secrecy::Open, text),
    }
}
