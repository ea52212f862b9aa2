//! Percentage rolls.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::Decision;
use crate::proto::ChanceRolled;
use crate::sum::Sum;

/// Rolls a d100, which succeeds if it is no more than `percentage`. Others see the die and the
/// verdict, and not what was needed.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    purpose: &str,
    percentage: &Sum,
    [success, failure]: [&str; 2],
) -> Decided<bool> {
    let face = cx.roll(who, purpose, 1, 100)?.total();
    let (needed, name) = (percentage.total(), cx.name(who));
    let succeeded = face <= needed;
    let verdict = if succeeded { success } else { failure };
    let text = format!(
        "{face}, needs {needed} or less ({}): {name} {verdict}",
        percentage.working()
    );
    let telling = Telling::detail([who], purpose, text)
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, format!("{face}: {name} {verdict}"))
        .outcome(if succeeded { "success" } else { "failure" });
    let rolled = ChanceRolled {
        character: who.0,
        purpose: purpose.to_owned(),
        roll: Some(Sum::default().check(face.unsigned_abs())),
        percentage: needed,
        succeeded,
    };
    cx.record(rolled, telling);
    Ok(succeeded)
}
