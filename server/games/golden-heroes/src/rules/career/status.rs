//! Telling of a change in a hero's totals or means.

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::{Checking, Table};
use crate::proto::{Standing, StandingChanged};
use crate::stats::status::{DETECTIVE, PERSONAL, PUBLIC, Scores};

/// Records each total that has changed.
pub fn tell(cx: &mut Checking, who: CharacterId, was: Scores, is: Scores) {
    for (total, before, after) in [
        (PUBLIC, was.public, is.public),
        (DETECTIVE, was.detective, is.detective),
        (PERSONAL, was.personal, is.personal),
    ] {
        record(cx, who, total.kind, [before, after], |table| {
            let mut text = format!("{} {before} → {after}", total.label);
            if total.band(before) != total.band(after) {
                text = format!("{text}, now {}", total.band(after));
            }
            Telling::detail([who], table.name(who), text)
        });
    }
    record(cx, who, Standing::Means, [was.means, is.means], |table| {
        let text = format!("means {} → {}", was.means, is.means);
        if was.windfall == is.windfall {
            Telling::bookkeeping([who], text)
        } else {
            Telling::detail([who], table.name(who), text)
        }
    });
}

fn record(
    cx: &mut Checking,
    who: CharacterId,
    kind: Standing,
    [before, after]: [i32; 2],
    tell: impl FnOnce(&Table) -> Telling,
) {
    if before != after {
        let changed = StandingChanged {
            character: who.0,
            standing: kind.into(),
            before,
            after,
        };
        cx.record(changed, |table| tell(table).seen_by(Secrecy::Sheet(who)));
    }
}
