//! Getting better: by rest as the clock moves, and by treatment.

pub mod rest;

use std::fmt::Display;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::noted_roll::NotedRoll;
use crate::model::{Checking, Decision};
use crate::proto::{Hits, Recovered, Remedy};
use crate::rules::harm::{self, conditions};
use crate::rules::hero_points::trials;
use crate::stats::hooks::trial::{Course, Trial};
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

/// Like [`restore`], for one kind of hits that dice have given. Hero Points may add to them, as far as
/// the `most` that the dice could have given back.
pub fn restore_rolled(
    cx: &mut Checking,
    who: CharacterId,
    remedy: Remedy,
    [gain, most]: [Hits; 2],
    working: impl Display,
) {
    restore(cx, who, remedy, gain, working);
    let short = extra_hits::less(most, gain);
    let (trial, short) = if short.htk > 0 {
        (&HEALING, short.htk)
    } else {
        (&RECOVERY, short.htc)
    };
    if short > 0 && cx.game.character(who).career.hero_points > 0 {
        let roll = NotedRoll::high(who, 0, []).keeping([remedy.into(), short]);
        trials::note(cx, trial, &roll);
    }
}

/// Of HTC. Its total is the points spent so far, and it keeps the remedy and the most that they can add.
pub const RECOVERY: Trial = Trial {
    key: "recovery",
    results: &[],
    course: Course::IsAmended {
        amend,
        is_worth_asking: |_, _| false,
    },
};
/// The same, of HTK.
pub const HEALING: Trial = Trial {
    key: "healing",
    ..RECOVERY
};

fn amend(cx: &mut Decision, roll: &NotedRoll, change: i32) -> Decided {
    let (remedy, most) = (
        Remedy::try_from(roll.figure(0)).unwrap_or_default(),
        roll.figure(1),
    );
    let gain = roll.total.min(most) - (roll.total - change);
    let gain = if roll.kind == HEALING.key {
        htk(gain)
    } else {
        htc(gain)
    };
    restore(cx, roll.who(), remedy, gain, "added");
    if roll.total >= most {
        trials::close(cx, roll);
    }
    Ok(())
}

pub fn htc(htc: i32) -> Hits {
    Hits { htc, htk: 0 }
}

pub fn htk(htk: i32) -> Hits {
    Hits { htc: 0, htk }
}
