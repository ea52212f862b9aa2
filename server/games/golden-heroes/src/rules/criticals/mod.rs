//! Critical hits and misses (GH-STRIKE-04 to GH-STRIKE-06).
//!
//! Each result of the two tables is an [`Entry`]. One that does not fit the case is void, and is not
//! rolled again.

pub mod hindrances;
pub mod hits;
pub mod misses;
pub mod openings;
pub mod question;

use longbox_rules::verbs::Parameter;
use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, Table, settings};
use crate::proto::{CriticalResult, CriticalRolled, CriticalSettled, Hits, ResponseResult, Stat};
use crate::rules::attack::respond;
use crate::rules::criticals::question::QUESTION;
use crate::rules::harm::{self, mishap};
use crate::rules::pipeline::Stage;
use crate::rules::time::slots;
use crate::rules::{force_fields, touch};

pub const LABEL: &str = "critical";

/// The results for faces 1 to 9. A 10 is the referee's choice.
pub type Results = [Entry; 9];

/// One result of a critical table.
pub struct Entry {
    result: CriticalResult,
    /// The answer that chooses it.
    key: &'static str,
    summary: &'static str,
    /// What the referee must supply, so that it always waits for them.
    parameters: &'static [Parameter],
    /// False if it could have no effect.
    fits: fn(&Table, &AttackInFlight) -> bool,
    /// What it does at once.
    apply: fn(&mut Decision, &AttackInFlight, &[String]) -> Decided,
    /// What it does to the victim of a hit after the damage, unless a response stops it all.
    lasting: Option<fn(&mut Decision, CharacterId) -> Decided>,
}

impl Entry {
    const fn named(result: CriticalResult, key: &'static str, summary: &'static str) -> Self {
        Self {
            result,
            key,
            summary,
            parameters: &[],
            fits: |_, _| true,
            apply: |_, _, _| Ok(()),
            lasting: None,
        }
    }
}

pub const ROLL: Stage<AttackInFlight> = Stage {
    due: |table, attack| is_unsettled(table, attack) && attack.critical.face.is_none(),
    run: |cx, attack| {
        let who = attack.attacker;
        if !attack.connects() && mishap::is_escaped_by(cx, who)? {
            return void(cx, attack, "no mishap follows");
        }
        if cx.game.character(who).sheet.superpowered {
            return roll(cx, attack);
        }
        // GH-STRIKE-06
        record(
            cx,
            attack,
            CriticalResult::ActionLost,
            "loses the next Action",
        );
        slots::lose(cx, who, Frames::ACTION, "lost");
        Ok(())
    },
    asks: None,
};

pub const SETTLE: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.critical.face.is_some() && attack.critical.result.is_none(),
    run: |cx, attack| match rolled(attack) {
        Some(entry) if !(entry.fits)(cx, attack) => void(
            cx,
            attack,
            &format!("{} does not fit, and has no effect", entry.key),
        ),
        Some(entry) if entry.parameters.is_empty() && !referee_confirms(cx, attack) => {
            settle(cx, attack, entry, &[])
        }
        _ => {
            cx.ask(None, QUESTION.topic, attack.id);
            Ok(())
        }
    },
    asks: Some(&QUESTION),
};

/// Whether an attack is a critical whose result has yet to be found.
pub fn is_unsettled(table: &Table, attack: &AttackInFlight) -> bool {
    let Some(strike) = attack.strike.as_ref().filter(|strike| strike.critical) else {
        return false;
    };
    let has_result = if strike.hit {
        let superpowered = |who| table.game.character(who).sheet.superpowered;
        // A barrier or a wall takes the hit in its owner's place (GH-R26).
        attack.connects()
            && attack.parties().into_iter().all(superpowered)
            && touch::harms(table, attack)
            && !force_fields::is_in_the_way(table, attack.parties(), &attack.form)
    } else {
        // A burst has one strike roll, and so one miss.
        [0, attack.id].contains(&attack.burst) && table.cast.get(attack.attacker).is_some()
    };
    has_result && attack.critical.result.is_none()
}

/// Whether a result leaves its mark on the victim after the damage.
pub fn is_lasting(result: CriticalResult) -> bool {
    hits::TABLE
        .iter()
        .any(|entry| entry.result == result && entry.lasting.is_some())
}

/// Does the lasting part of a critical hit.
pub fn leave_mark(cx: &mut Decision, result: CriticalResult, victim: CharacterId) -> Decided {
    let entry = hits::TABLE.iter().find(|entry| entry.result == result);
    entry
        .and_then(|entry| entry.lasting)
        .map_or(Ok(()), |lasting| lasting(cx, victim))
}

/// Takes back what a critical hit added to the push-back of a blow, if the response has left none of its
/// damage (GH-STRIKE-05).
pub fn forgo_if_stopped(cx: &mut Checking, attack: &AttackInFlight, harm: &HarmInFlight) {
    if harm.damage != Hits::default() || attack.result != ResponseResult::Parried {
        return;
    }
    let mut added = attack.critical.extra_htc;
    if attack.critical.result == Some(CriticalResult::OffBalance) {
        let lowered = harm.total(cx, Stat::PushBackThreshold);
        added += (lowered + hits::OFF_BALANCE).max(0) - lowered.max(0);
    }
    if added > 0 {
        harm::ease_push_back(cx, harm, LABEL, added);
    }
}

pub fn results(attack: &AttackInFlight) -> &'static Results {
    if attack.strike.as_ref().is_some_and(|strike| strike.hit) {
        &hits::TABLE
    } else {
        &misses::TABLE
    }
}

/// The result that the die shows; `None` for a 10.
pub fn rolled(attack: &AttackInFlight) -> Option<&'static Entry> {
    results(attack).get(attack.critical.face?.checked_sub(1)? as usize)
}

/// Whether the referee wants the chance to void a result.
fn referee_confirms(cx: &Checking, attack: &AttackInFlight) -> bool {
    let wishes = cx.answers_in_advance(attack.target).unwrap_or_default();
    cx.settings.is_on(&settings::CONFIRM_CRITICALS)
        || (cx.author().referee && wishes.iter().any(|wish| wish == question::VOID))
}

pub fn roll(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let throw = cx.roll(attack.attacker, "critical table", 1, 10)?;
    let rolled = CriticalRolled {
        attack: attack.id,
        roll: Some(Sum::default().check(throw.total().unsigned_abs())),
    };
    cx.record(rolled, |_| {
        Telling::detail(attack.parties(), LABEL, throw.to_string())
    });
    Ok(())
}

pub fn settle(
    cx: &mut Decision,
    attack: &AttackInFlight,
    entry: &Entry,
    arguments: &[String],
) -> Decided {
    record(cx, attack, entry.result, entry.summary);
    (entry.apply)(cx, attack, arguments)?;
    respond::resume(cx, attack.id)
}

pub fn void(cx: &mut Decision, attack: &AttackInFlight, why: &str) -> Decided {
    record(cx, attack, CriticalResult::Unspecified, why);
    respond::resume(cx, attack.id)
}

fn record(cx: &mut Checking, attack: &AttackInFlight, result: CriticalResult, text: &str) {
    let settled = CriticalSettled {
        attack: attack.id,
        result: result.into(),
    };
    cx.record(settled, |_| Telling::detail(attack.parties(), LABEL, text));
}
