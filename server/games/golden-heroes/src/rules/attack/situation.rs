//! What position and distance do to a strike roll (GH-STRIKE-03, GH-WPN-07).

use std::ops::RangeInclusive;

use longbox_rules::{Decided, Refusal};

use super::measuring;
use crate::model::forms;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, Quality, Stat};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::{forbidden, text};

pub const MAX_COVER: i32 = 10;
pub const MAX_RANGE: i32 = 100_000;
/// Up or down.
pub const MAX_MODIFIER: i32 = 99;

pub fn apply(attacker: Stats, plan: &mut Plan) -> Decided {
    let situation = plan.situation;
    let mut sum = Sum::default();
    for (applies, name, amount) in [
        (situation.behind, "behind", 2),
        // The only two that do not stack.
        (situation.above && !situation.behind, "above", 1),
        (situation.unaware, "unaware", 2),
        (situation.restrained, "restrained", 4),
        (situation.obscured, "obscured", -3),
    ] {
        if applies {
            sum.add(name, amount);
        }
    }
    sum.add(
        "cover",
        -Refusal::unless_within("Cover", situation.cover, 0, MAX_COVER)?,
    );
    if let Some(metres) = situation.range {
        let metres = Refusal::unless_within("The range", metres, 0, MAX_RANGE)?;
        plan.objections.extend(out_of_range(attacker, plan, metres));
        sum.add("range", range_modifier(&plan.form, metres));
    }
    let other = Refusal::unless_within(
        "The modifier",
        situation.modifier,
        -MAX_MODIFIER,
        MAX_MODIFIER,
    )?;
    sum.add("situation", other);
    plan.modifiers.extend(sum.modifiers(Stat::Strike));
    Ok(())
}

/// The metres at which an attack works. `reach` is how far the attacker can make one that has no range.
pub fn span(form: &AttackForm, reach: i32) -> RangeInclusive<i32> {
    match form.range {
        0 => 0..=reach,
        // A vehicle has no extreme range (GH-ENV-06).
        normal if forms::has_quality(form, Quality::RunsOver) => 0..=normal,
        normal if forms::has_quality(form, Quality::Reach) => (normal + 1) / 2..=normal * 3 / 2,
        normal => 0..=normal * 2,
    }
}

/// One for each fifth of the normal range, or part of one, beyond it.
fn range_modifier(form: &AttackForm, metres: i32) -> i32 {
    let (normal, is) = (form.range, |quality| forms::has_quality(form, quality));
    if normal == 0 || is(Quality::RunsOver) || is(Quality::Reach) {
        return 0;
    }
    let fifths = ((metres - normal).max(0) * 5 + normal - 1) / normal;
    -fifths.min(5)
}

fn out_of_range(attacker: Stats, plan: &Plan, metres: i32) -> Option<Refusal> {
    const RULE: &str = "GH-WPN-07";
    let span = span(&plan.form, attacker.get(Stat::Reach));
    let (name, least, most) = (&plan.form.name, span.start(), span.end());
    match plan.sighting {
        _ if span.contains(&metres) => None,
        Some(seen) if measuring::gives_range(plan) && metres > *most => {
            let (table, limit) = (attacker.table, format!("`{name}` works within {most} m"));
            Some(text::sighting::too_far(table, attacker.who, seen.of, metres, &limit).rule(RULE))
        }
        _ => Some(forbidden(
            RULE,
            format!("`{name}` cannot strike at {metres} m."),
            format!("It works from {least} to {most} m."),
        )),
    }
}
