//! Whether a character can do a deed at all, whoever's turn it is.
//!
//! This is the only place that decides it. `time::turn` asks before any time is spent or offered, and
//! so does each prompt before it offers an answer.

use longbox_rules::{CharacterId, Refusal};

use crate::forbidden;
use crate::model::Table;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::text::harm;

/// Why a character cannot do something, for someone who plays them.
pub fn objection(table: &Table, who: CharacterId, deed: Deed) -> Option<Refusal> {
    let doer = Stats::of(table, who);
    match is_in_play(doer) {
        true => barred(doer, deed),
        false => Some(out_of_play(doer)),
    }
}

pub fn can(table: &Table, who: CharacterId, deed: Deed) -> bool {
    let doer = Stats::of(table, who);
    is_in_play(doer) && barred(doer, deed).is_none()
}

/// Whether an onlooker would suppose that they [`can`]. A refusal to anyone else may rest only on
/// this, since an unseen effect may be what stops them.
pub fn seems_able(table: &Table, who: CharacterId, deed: Deed) -> bool {
    let doer = Stats::of(table, who);
    let is_unseen = |key| {
        let unseen = doer.effects().filter(|effect| effect.unseen);
        (unseen.flat_map(|effect| &effect.granted_powers)).any(|held| held.name == key)
    };
    is_in_play(doer)
        && (doer.powers())
            .all(|(power, _)| (power.bars)(doer, deed).is_none() || is_unseen(power.key))
}

fn is_in_play(doer: Stats) -> bool {
    doer.character.draft.is_none() && !doer.character.is_down()
}

#[inline]
fn barred(doer: Stats, deed: Deed) -> Option<Refusal> {
    match deed {
        Deed::Wait => None,
        _ => (doer.powers()).find_map(|(power, _)| (power.bars)(doer, deed)),
    }
}

#[cold]
fn out_of_play(doer: Stats) -> Refusal {
    let name = doer.table.name(doer.who);
    if doer.character.draft.is_some() {
        let message = format!("{name} is still being made.");
        let hint = "The referee's `hero approve` lets them into play.";
        return forbidden("GH-GEN-09", message, hint);
    }
    let message = format!("{name} is {}.", harm::conditions(doer.character.conditions));
    forbidden("GH-INJ-03", message, "`status` shows who may act.")
}
