//! Getting better: by rest as the clock moves, and by treatment.

pub mod rest;

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Decision;
use crate::proto::{Hits, Recovered, Remedy};
use crate::rules::harm::{self, conditions, injury};
use crate::stats::{extra_hits, recovery};

/// Gives back hits, up to the maximum (GH-INJ-05), and brings conditions up to date. `working` says
/// where they come from.
pub fn restore(cx: &mut Decision, who: CharacterId, remedy: Remedy, gain: Hits, working: &str) {
    let patient = cx.game.character(who);
    let (before, missing) = (patient.hits, recovery::missing_own(patient));
    let after = Hits {
        htc: before.htc + gain.htc.min(missing.htc),
        htk: before.htk + gain.htk.min(missing.htk),
    };
    let surplus = extra_hits::less(gain, missing);
    let heals_extra = extra_hits::less(patient.extra_hits_lost, surplus) != patient.extra_hits_lost;
    let otherwise = if heals_extra {
        "to extra hits"
    } else {
        "no better"
    };
    let change = injury::changes(before, after).unwrap_or_else(|| otherwise.to_owned());
    let recovered = Recovered {
        character: who.0,
        remedy: remedy.into(),
        before: Some(before),
        after: Some(after),
    };
    let telling = Telling::detail([who], cx.name(who), format!("{working}: {change}"));
    cx.record(recovered, telling.seen_by(Secrecy::Sheet(who)));
    harm::extra_hits::heal(cx, who, surplus);
    conditions::reassess(cx, who);
}

pub fn htc(htc: i32) -> Hits {
    Hits { htc, htk: 0 }
}

pub fn htk(htk: i32) -> Hits {
    Hits { htc: 0, htk }
}
