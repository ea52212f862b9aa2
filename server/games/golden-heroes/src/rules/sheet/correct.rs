//! Setting a character's hits outright.

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Checking;
use crate::proto::{Hits, HitsCorrected};
use crate::rules::harm::conditions;
use crate::text::harm;

pub fn set_hits(cx: &mut Checking, who: CharacterId, after: Hits) {
    let before = cx.game.character(who).hits;
    if before != after {
        let corrected = HitsCorrected {
            character: who.0,
            before: Some(before),
            after: Some(after),
        };
        cx.record(corrected, |table| {
            let changes = harm::changes(before, after).unwrap_or_default();
            Telling::detail([who], table.name(who), changes).seen_by(Secrecy::Sheet(who))
        });
    }
    conditions::reassess(cx, who);
}
