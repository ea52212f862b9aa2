//! Percentage rolls.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::Decision;
use crate::model::noted_roll::NotedRoll;
use crate::model::sum::Sum;
use crate::proto::ChanceRolled;

/// Rolls a d100, which succeeds if it is no more than `percentage`. Others see the die and the
/// verdict, and not what was needed. Hero Points have yet to be put to it: see [`trials::settle`](super::hero_points::trials::settle).
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    purpose: &str,
    percentage: &Sum,
    verdicts: [&str; 2],
) -> Decided<NotedRoll> {
    roll_for(cx, who, None, purpose, percentage, verdicts)
}

/// Like [`roll`], for someone who does not know that `cause` has given them anything to roll for.
/// Only the side of `cause` hears of it.
pub fn roll_unawares(
    cx: &mut Decision,
    who: CharacterId,
    cause: CharacterId,
    purpose: &str,
    percentage: &Sum,
    verdicts: [&str; 2],
) -> Decided<bool> {
    roll_for(cx, who, Some(cause), purpose, percentage, verdicts).map(|roll| roll.succeeds())
}

fn roll_for(
    cx: &mut Decision,
    who: CharacterId,
    cause: Option<CharacterId>,
    purpose: &str,
    percentage: &Sum,
    [success, failure]: [&str; 2],
) -> Decided<NotedRoll> {
    let (roller, witnesses) = (
        cause.unwrap_or(who),
        cause.map_or(Secrecy::Open, Secrecy::Sheet),
    );
    let face = cx.roll_seen_by(witnesses, roller, purpose, 1, 100)?.total();
    let needed = percentage.total();
    let succeeded = face <= needed;
    let verdict = if succeeded { success } else { failure };
    let rolled = ChanceRolled {
        character: who.0,
        purpose: purpose.to_owned(),
        roll: Some(Sum::default().check(face.unsigned_abs())),
        percentage: needed,
        succeeded,
    };
    cx.record(rolled, |table| {
        let name = table.name(who);
        let text = format!(
            "{face}, needs {needed} or less ({}): {name} {verdict}",
            percentage.working()
        );
        Telling::detail([who].into_iter().chain(cause), purpose, text)
            .seen_by(cause.map_or(Secrecy::Sheet(who), |cause| Secrecy::BothSheets(who, cause)))
            .or_else(witnesses, format!("{face}: {name} {verdict}"))
            .outcome(if succeeded { "success" } else { "failure" })
    });
    Ok(NotedRoll::low(who, face, needed))
}
