//! Telling of a change in a hero's totals or means.

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Decision;
use crate::proto::{Standing, StandingChanged};
use crate::stats::status::{DETECTIVE, PERSONAL, PUBLIC, Scores};

/// Records each total that has changed.
pub fn tell(cx: &mut Decision, who: CharacterId, was: Scores, is: Scores) {
    let name = cx.name(who).to_owned();
    let mut record = |kind: Standing, before, after, telling: Telling| {
        if before != after {
            let changed = StandingChanged {
                character: who.0,
                standing: kind.into(),
                before,
                after,
            };
            cx.record(changed, telling.seen_by(Secrecy::Sheet(who)));
        }
    };
    for (total, before, after) in [
        (PUBLIC, was.public, is.public),
        (DETECTIVE, was.detective, is.detective),
        (PERSONAL, was.personal, is.personal),
    ] {
        let mut text = format!("{} {before} → {after}", total.label);
        if total.band(before) != total.band(after) {
            text = format!("{text}, now {}", total.band(after));
        }
        record(
            total.kind,
            before,
            after,
            Telling::detail([who], &name, text),
        );
    }
    let text = format!("means {} → {}", was.means, is.means);
    let telling = if was.windfall == is.windfall {
        Telling::bookkeeping([who], text)
    } else {
        Telling::detail([who], &name, text)
    };
    record(Standing::Means, was.means, is.means, telling);
}
