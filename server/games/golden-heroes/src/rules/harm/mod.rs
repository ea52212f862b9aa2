//! Harm: the one path by which damage goes through protections to injuries and push-back.
//!
//! Anything may [`begin`] it, with or without a strike roll; [`carry_on`] does the rest.

pub mod conditions;
pub mod doses;
pub mod extra_hits;
pub mod injury;
pub mod mishap;
pub mod protection;
pub mod push_back;
pub mod sequel;

use std::fmt::Display;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision};
use crate::proto::{Harm, HarmBegan, HarmEnded, HarmReduced, Hits, Layer};
use crate::rules::holds;
use crate::rules::pipeline::{self, Stage};
use crate::rules::surroundings::{handling, obstacles};
use crate::text::harm;

/// The course of harm (GH-R08). Wounds come first, since they decide who is still on their feet;
/// then the distance of the push-back, which decides what is torn apart and what is hit on the way.
const STAGES: &[Stage<HarmInFlight>] = &[
    protection::STAGE,
    sequel::STAGE,
    push_back::DISTANCE,
    holds::TORN_APART,
    handling::KNOCKED_AWAY,
    obstacles::STAGE,
    push_back::FOOTING,
    push_back::FALL,
    Stage {
        due: |_, _| true,
        run: |cx, harm| {
            end(cx, harm);
            Ok(())
        },
        asks: None,
    },
];

/// Puts harm in flight.
pub fn begin(cx: &mut Checking, harm: Harm) -> HarmInFlight {
    let began = HarmBegan {
        id: cx.game.next_id(),
        harm: Some(harm),
    };
    let harm = HarmInFlight::from(&began);
    cx.record(began, |table| {
        let text = format!(
            "{} faces {}",
            table.name(harm.victim),
            harm::shown(harm.damage)
        );
        Telling::bookkeeping(harm.parties(), text).seen_by(harm.secrecy())
    });
    harm
}

/// Takes all harm as far as it can go, oldest first.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let mut last = 0;
    while let Some(id) = cx.game.harms.id_after(last) {
        pipeline::advance(cx, STAGES, id, |table, id| table.game.harms.get(id))?;
        last = id;
    }
    Ok(())
}

/// Ends the harm to someone who is leaving.
pub fn call_off_against(cx: &mut Checking, who: CharacterId) {
    for harm in cx.game.harms.against(who) {
        end(cx, &harm);
    }
}

/// Ends harm, whether or not it has done anything.
pub fn end(cx: &mut Checking, harm: &HarmInFlight) {
    pipeline::stop_asking(cx, STAGES, harm.id);
    cx.record(HarmEnded { harm: harm.id }, |_| {
        Telling::bookkeeping([harm.victim], "the harm is done")
    });
}

/// Something that takes the edge off harm.
pub struct Reduction<W> {
    pub layer: Layer,
    /// A word or two, to label the line.
    pub cause: &'static str,
    /// What it does, for those who see both sheets: `takes off 7`.
    pub working: W,
    /// The damage that is left.
    pub after: Hits,
    /// What it stops does not count towards push-back either (GH-R11).
    pub eases_push_back: bool,
}

/// Records a reduction, unless it changes nothing.
pub fn reduce(cx: &mut Checking, harm: &HarmInFlight, reduction: Reduction<impl Display>) {
    let Reduction { cause, after, .. } = reduction;
    let impact = if reduction.eases_push_back {
        harm.impact.min(after.htc)
    } else {
        harm.impact
    };
    if (after, impact) == (harm.damage, harm.impact) {
        return;
    }

    let reduced = HarmReduced {
        harm: harm.id,
        layer: reduction.layer.into(),
        cause: cause.to_owned(),
        before: Some(harm.damage),
        after: Some(after),
        impact,
    };
    cx.record(reduced, |_| {
        let left = harm::shown(after);
        let text = format!("{}, leaving {left}", reduction.working);
        Telling::detail(harm.parties(), cause, text)
            .seen_by(harm.secrecy())
            .or_else(Secrecy::Sheet(harm.victim), format!("leaving {left}"))
    });
}

/// Records that `htc` of some harm does not count towards its push-back.
pub fn ease_push_back(cx: &mut Checking, harm: &HarmInFlight, cause: &str, htc: i32) {
    let reduced = HarmReduced {
        harm: harm.id,
        layer: Layer::Response.into(),
        cause: cause.to_owned(),
        before: Some(harm.damage),
        after: Some(harm.damage),
        impact: (harm.impact - htc).max(0),
    };
    cx.record(reduced, |_| {
        Telling::detail(harm.parties(), cause, "adds nothing to the push-back")
            .seen_by(harm.secrecy())
    });
}

/// `damage` less `amount`, which comes off HTK first. Any surplus is lost.
pub fn less_htk_first(damage: Hits, amount: i32) -> Hits {
    let off_htk = amount.min(damage.htk);
    Hits {
        htc: (damage.htc - (amount - off_htk)).max(0),
        htk: damage.htk - off_htk,
    }
}
