//! Setting a character's hits outright.

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Decision;
use crate::proto::{Hits, HitsCorrected};
use crate::rules::harm::{conditions, injury};

pub fn set_hits(cx: &mut Decision, who: CharacterId, after: Hits) {
    let before = cx.game.character(who).hits;
    if let Some(text) = injury::changes(before, after) {
        let corrected = HitsCorrected {
            character: who.0,
            before: Some(before),
            after: Some(after),
        };
        let telling = Telling::detail([who], cx.name(who), text);
        cx.record(corrected, telling.seen_by(Secrecy::Sheet(who)));
    }
    conditions::reassess(cx, who);
}
