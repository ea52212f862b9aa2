//! What rest does as the clock moves, whether by a Round or by a month (GH-INJ-05).

use std::fmt::{self, Display};
use std::ops::Range;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling, Throw, names};

use super::{htc, htk, restore, restore_rolled};
use crate::model::noted_roll::NotedRoll;
use crate::model::span::{DAY, MINUTE};
use crate::model::sum::Sum;
use crate::model::{Decision, settings};
use crate::proto::{Condition, Hits, RallyRolled, Remedy, Stat};
use crate::rules::harm::injury;
use crate::rules::hero_points::trials;
use crate::stats::derive::Stats;
use crate::stats::hooks::trial::Trial;
use crate::stats::minor_thugs;
use crate::stats::recovery::{self, Pace, missing};

/// How long someone can be technically dead and still be revived. The book gives no figure.
const REVIVABLE_FOR: u64 = 5 * MINUTE;

/// From this many rolls, a rest that 1 hit a roll would complete is not rolled.
const LONG_REST: u64 = 24;

/// Gives everyone the good of as much of `time` as they have spent at rest.
pub fn pass(cx: &mut Decision, time: Range<u64>) -> Decided {
    if !cx.settings.is_on(&settings::RECOVERY) {
        return Ok(());
    }
    let everyone: Vec<CharacterId> = cx.cast.iter().map(|found| found.id).collect();
    for who in everyone {
        // A longer wait can be given in parts, but a Round cannot.
        if time.end - time.start == 1 && cx.is_full() {
            cx.remark(|_| {
                Telling::footer(
                    [],
                    "So many are resting that the others gain nothing in this Round.",
                )
            });
            break;
        }
        let patient = cx.game.character(who);
        let convalescence = patient.convalescence;
        // Counted from the start of their rest, so that short waits add up to hours.
        let rest = convalescence.rested_by(time.start)..convalescence.rested_by(time.end);
        let lifeless = patient.is(Condition::Dead) || patient.sheet.robot;
        // GH-R82
        let sits_it_out = cx.game.fight.is_some() && minor_thugs::includes(cx, who);
        if rest.is_empty() || lifeless || sits_it_out || missing(patient) == Hits::default() {
            continue;
        }
        if !patient.is(Condition::TechnicallyDead) {
            let (pace, rounds) = (Pace::of(Stats::of(cx, who)), rest.end - rest.start);
            if pace.regains_htc {
                recover_htc(cx, who, rounds, pace.htc_rolls)?;
            }
            regenerate(cx, who, rounds * pace.regeneration)?;
            recover_htk(cx, who, rest, pace.htk_every)?;
        } else if rest.end >= REVIVABLE_FOR {
            // GH-INJ-08
            cx.remark(|table| {
                let text = format!("{} was not revived in time", table.name(who));
                Telling::headline([who], text)
            });
            injury::wound(cx, who, htk(1), 0);
        }
    }
    Ok(())
}

/// Rolls for HTC `each` times in each of `rounds`. From below 0 it stops at 0, until a Round's one
/// try at rallying succeeds (GH-INJ-03, GH-R19).
pub fn recover_htc(cx: &mut Decision, who: CharacterId, mut rounds: u64, each: u64) -> Decided {
    let (below, bonus) = (
        -cx.game.character(who).hits.htc,
        recovery::modifier(Stats::of(cx, who)),
    );
    if below > 0 {
        let (gain, dice) = roll_until(cx, who, below, rounds * each, bonus)?;
        restore_rolled(
            cx,
            who,
            Remedy::Rest,
            [htc(gain), htc(below)],
            working("rest", &dice, bonus),
        );
        rounds -= (dice.faces.len() as u64).div_ceil(each);
    }
    // No d20 is under a Vigour of 1.
    let can_rally = Stats::of(cx, who).get(Stat::Vigour) > 1;
    while cx.game.character(who).convalescence.must_rally {
        if rounds == 0 || !can_rally {
            return Ok(());
        }
        let roll = rally(cx, who)?;
        rounds -= 1;
        // Only the last of a run of tries has just been made.
        if rounds == 0 {
            trials::note(cx, &RALLY, &roll);
        }
    }
    let wanted = missing(cx.game.character(who)).htc;
    mend(cx, who, Remedy::Rest, htc(wanted), rounds * each, bonus)
}

/// Rolls a plain d6 of HTK for each of so many Actions (GH-POW-health).
pub fn regenerate(cx: &mut Decision, who: CharacterId, actions: u64) -> Decided {
    let wanted = missing(cx.game.character(who)).htk;
    mend(cx, who, Remedy::Regeneration, htk(wanted), actions, 0)
}

fn rally(cx: &mut Decision, who: CharacterId) -> Decided<NotedRoll> {
    let vigour = Stats::of(cx, who).get(Stat::Vigour);
    let face = cx
        .roll_seen_by(Secrecy::Sheet(who), who, "rally", 1, 20)?
        .total();
    let rallies = face < vigour;
    let result = if rallies { "rallies" } else { "stays at 0 HTC" };
    let rolled = RallyRolled {
        character: who.0,
        roll: Some(Sum::default().check(face.unsigned_abs())),
        vigour,
        rallies,
    };
    cx.record(rolled, |table| {
        let text = format!("d20 [{face}], needs under Vigour {vigour}: {result}");
        Telling::detail([who], table.name(who), text).seen_by(Secrecy::Sheet(who))
    });
    Ok(NotedRoll::low(who, face, vigour - 1))
}

pub const RALLY: Trial = Trial::waiting("rally", |cx, roll| {
    let who = roll.who();
    if roll.succeeds() {
        let rolled = RallyRolled {
            character: who.0,
            rallies: true,
            ..RallyRolled::default()
        };
        cx.record(rolled, |table| {
            Telling::detail([who], table.name(who), "rallies").seen_by(Secrecy::Sheet(who))
        });
    }
    Ok(())
});

/// The hospitalised gain 1 HTK a day, and only in hospital, until they have a tenth of their
/// maximum (GH-INJ-07, GH-R20). What is left of the `rest` then counts as usual.
fn recover_htk(cx: &mut Decision, who: CharacterId, mut rest: Range<u64>, every: u64) -> Decided {
    let patient = cx.game.character(who);
    if patient.is(Condition::Hospitalised) {
        let short = (patient.sheet.max_htk + 9) / 10 - patient.hits.htk;
        let days = i32::try_from(boundaries(&rest, DAY)).map_or(short, |days| days.min(short));
        if days <= 0 || !patient.convalescence.in_hospital {
            return Ok(());
        }
        let working = format!("{} in hospital", names::counted(days, "day"));
        restore(cx, who, Remedy::Hospital, htk(days), &working);
        if days < short {
            return Ok(());
        }
        rest.start = (rest.start / DAY + u64::from(days.unsigned_abs())) * DAY;
    }
    let patient = Stats::of(cx, who);
    let (wanted, bonus) = (missing(patient.character).htk, recovery::modifier(patient));
    mend(
        cx,
        who,
        Remedy::Rest,
        htk(wanted),
        boundaries(&rest, every),
        bonus,
    )
}

/// How many periods of `length` come to an end during `rest`.
fn boundaries(rest: &Range<u64>, length: u64) -> u64 {
    rest.end / length - rest.start / length
}

/// Makes up to `rolls` rolls towards `wanted`, which is of one kind of hits.
fn mend(
    cx: &mut Decision,
    who: CharacterId,
    remedy: Remedy,
    wanted: Hits,
    rolls: u64,
    bonus: i32,
) -> Decided {
    let amount = wanted.htc.max(wanted.htk);
    if amount == 0 || rolls == 0 {
        return Ok(());
    }
    let cause = match remedy {
        Remedy::Regeneration => "regeneration",
        _ => "rest",
    };
    if rolls >= LONG_REST.max(amount.unsigned_abs().into()) {
        restore(cx, who, remedy, wanted, format_args!("long {cause}"));
        return Ok(());
    }
    let (total, dice) = roll_until(cx, who, amount, rolls, bonus)?;
    let gain = Hits {
        htc: wanted.htc.min(total),
        htk: wanted.htk.min(total),
    };
    restore_rolled(
        cx,
        who,
        remedy,
        [gain, wanted],
        working(cause, &dice, bonus),
    );
    Ok(())
}

/// Rolls d6 + `bonus` until it has gained `wanted`, or `most` times. Dice go in handfuls too small
/// to hold one that was not needed.
fn roll_until(
    cx: &mut Decision,
    who: CharacterId,
    wanted: i32,
    most: u64,
    bonus: i32,
) -> Decided<(i32, Throw)> {
    let mut left = u32::try_from(most).unwrap_or(u32::MAX);
    let (mut gain, mut faces) = (0, Vec::new());
    while gain < wanted && left > 0 {
        let fewest = (wanted - gain)
            .unsigned_abs()
            .div_ceil((6 + bonus).unsigned_abs());
        let count = fewest.min(left);
        let handful = cx.roll_seen_by(Secrecy::Sheet(who), who, "recovery", count, 6)?;
        gain += handful.total() + bonus * count.cast_signed();
        left -= count;
        faces.extend(handful.faces);
    }
    Ok((gain.min(wanted), Throw { sides: 6, faces }))
}

/// `rest 2d6 [4 2] + Vigour 2`.
fn working(cause: &str, dice: &Throw, bonus: i32) -> impl Display {
    let mut added = Sum::default();
    added.add("Vigour", dice.faces.iter().map(|_| bonus).sum());
    fmt::from_fn(move |f| write!(f, "{cause} {dice}{added}"))
}
