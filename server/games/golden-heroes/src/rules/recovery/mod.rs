//! Getting better: by rest as the clock moves, and by treatment.

pub mod rest;

use std::fmt::Display;

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Checking;
use crate::proto::{Hits, Recovered, Remedy};
use crate::rules::harm::{self, conditions};
use crate::stats::{extra_hits, recovery};
use crate::text;

/// Gives back hits, up to the maximum (GH-INJ-05), and brings conditions up to date. `working` says
/// where they come from.
pub fn restore(
    cx: &mut Checking,
    who: CharacterId,
    remedy: Remedy,
    gain: Hits,
    working: impl Display,
) {
    let patient = cx.game.character(who);
    let (before, missing) = (patient.hits, recovery::missing_own(patient));
    let after = Hits {
        htc: before.htc + gain.htc.min(missing.htc),
        htk: before.htk + gain.htk.min(missing.htk),
    };
    let surplus = extra_hits::less(gain, missing);
    let heals_extra = extra_hits::less(patient.extra_hits_lost, surplus) != patient.extra_hits_lost;

    let recovered = Recovered {
        character: who.0,
        remedy: remedy.into(),
        before: Some(before),
        after: Some(after),
    };
    cx.record(recovered, |table| {
        let otherwise = if heals_extra {
            "to extra hits"
        } else {
            "no better"
        };
        let change = text::harm::changes(before, after).unwrap_or_else(|| otherwise.to_owned());
        Telling::detail([who], table.name(who), format!("{working}: {change}"))
            .seen_by(Secrecy::Sheet(who))
    });
    harm::extra_hits::heal(cx, who, surplus);
    conditions::reassess(cx, who);
}

pub fn htc(htc: i32) -> Hits {
    Hits { htc, htk: 0 }
}

pub fn htk(htk: i32) -> Hits {
    Hits { htc: 0, htk }
}
