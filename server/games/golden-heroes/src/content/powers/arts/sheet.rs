//! Magic or Psi on a sheet: `magic:2:spell=shield:spell=hypnosis:speciality=shield:extra-points=6`.

use std::collections::BTreeSet;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling, names};

use super::{INVENTION, School, knows, term};
use crate::forbidden;
use crate::model::Decision;
use crate::model::sum::Sum;
use crate::proto::HeldPower;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::Detail;
use crate::stats::pools::Pool;
use crate::stats::{held, powers};

pub const SPECIALITY: &str = "speciality";
const GIMMICK: &str = "gimmick";
const EXTRA_POINTS: &str = "extra-points";
const GIMMICK_POINTS: &str = "gimmick-points";

const SECOND_SPECIALITY: &str = "second-speciality";
const MORE_POINTS: &str = "more-points";
pub const HIGHER_CAP: &str = "higher-cap";
const GIMMICKS: [&str; 4] = [SECOND_SPECIALITY, MORE_POINTS, HIGHER_CAP, INVENTION];

const POOL_POINTS: i32 = 15;

pub const fn details(school: &School) -> [Detail; 5] {
    [
        Detail::Choice {
            key: school.noun,
            most: 4,
        },
        Detail::Choice {
            key: SPECIALITY,
            most: 2,
        },
        Detail::Choice {
            key: GIMMICK,
            most: 1,
        },
        Detail::Number {
            key: EXTRA_POINTS,
            least: 1,
            most: 10,
        },
        Detail::Number {
            key: GIMMICK_POINTS,
            least: 1,
            most: 10,
        },
    ]
}

pub const fn asks(school: &School) -> [Ask; 3] {
    [
        Ask {
            needs: |held| if held.grade >= 2 { 4 } else { 3 },
            ..Ask::one(school.noun, &[]).among(|_, held| Vec::from_iter(arts(School::of(held))))
        },
        Ask {
            needs: |held| (held.grade >= 3).into(),
            ..Ask::one(GIMMICK, &GIMMICKS)
        },
        Ask {
            needs: |held| 1 + usize::from(has_gimmick(held, SECOND_SPECIALITY)),
            ..Ask::one(SPECIALITY, &[]).among(|_, held| Vec::from_iter(arts(School::of(held))))
        },
    ]
}

pub fn has_gimmick(held: &HeldPower, gimmick: &str) -> bool {
    held::choices(held, GIMMICK).any(|chosen| chosen == gimmick)
}

/// The keywords of a school's arts.
fn arts(school: &School) -> BTreeSet<&'static str> {
    let uses = powers::named(school.key)
        .into_iter()
        .flat_map(|power| power.uses);
    let used = uses.filter_map(|usage| usage.rule.strip_prefix(school.prefix));
    used.chain(school.strikes.iter().copied())
        .filter(|&art| art != "dispel")
        .collect()
}

/// Refuses arts that the book lacks, and more choices than the Grade allows.
pub fn check(held: &HeldPower) -> Decided {
    let school = School::of(held);
    let refuse = |message: String, hint: String| Err(forbidden(school.rule, message, hint));
    let (noun, arts) = (school.noun, Vec::from_iter(arts(school)));
    for choice in &held.choices {
        let (what, known) = match choice.name.as_str() {
            GIMMICK => (GIMMICK, GIMMICKS.as_slice()),
            _ => (noun, arts.as_slice()),
        };
        if !known.contains(&choice.value.as_str()) {
            let message = format!("There is no {what} {}.", names::shown(&choice.value));
            return refuse(message, format!("Choose {}.", names::list(known, "or")));
        }
    }
    if held.grade < 2 && held::choices(held, noun).count() > 3 {
        return refuse(
            format!("Grade 1 has three {noun}s."),
            "Leave one out, or give Grade 2.".into(),
        );
    }
    if held.grade < 3 && held::choices(held, GIMMICK).next().is_some() {
        return refuse(
            "A gimmick comes with Grade 3.".into(),
            "Leave it out, or give Grade 3.".into(),
        );
    }
    if held::choices(held, SPECIALITY).count() > 1 && !has_gimmick(held, SECOND_SPECIALITY) {
        let hint = format!("Leave one out, or add `{GIMMICK}={SECOND_SPECIALITY}` at Grade 3.");
        return refuse("There is only one speciality.".into(), hint);
    }
    match held::choices(held, SPECIALITY).find(|art| !knows(held, art)) {
        Some(art) => refuse(
            format!("The speciality is not among the {noun}s."),
            format!("Add `{noun}={art}`."),
        ),
        None => Ok(()),
    }
}

/// The d10s that add to the pool.
fn extras(held: &HeldPower) -> Vec<&'static str> {
    let extras = [
        (EXTRA_POINTS, held.grade >= 2),
        (GIMMICK_POINTS, has_gimmick(held, MORE_POINTS)),
    ];
    extras
        .into_iter()
        .filter_map(|(key, applies)| applies.then_some(key))
        .collect()
}

pub fn roll_extra_points(cx: &mut Decision, who: CharacterId, held: &mut HeldPower) -> Decided {
    for key in extras(held) {
        if held::number(held, key).is_none() {
            let secrecy = Secrecy::Sheet(who);
            let throw = cx.roll_seen_by(secrecy, who, "extra points", 1, 10)?;
            cx.remark(|_| {
                let text = format!("{throw} more points in the pool");
                Telling::detail([who], &held.name, text).seen_by(secrecy)
            });
            held.numbers.push(term(key, throw.total()));
        }
    }
    Ok(())
}

pub fn pool(_: Stats, held: &HeldPower) -> Option<Pool> {
    let School { key, label, .. } = *School::of(held);
    let mut size = Sum::of(label, POOL_POINTS);
    for extra in extras(held) {
        size.add(
            extra.replace('-', " "),
            held::number(held, extra).unwrap_or(0),
        );
    }
    Some(Pool { key, label, size })
}
