//! What position and distance do to a strike roll (GH-STRIKE-03, GH-WPN-07).

use longbox_rules::{Decided, Refusal};

use crate::forbidden;
use crate::model::forms;
use crate::model::sum::Sum;
use crate::proto::{Quality, Stat};
use crate::stats::hooks::attack::Plan;

pub const MAX_COVER: i32 = 10;
pub const MAX_RANGE: i32 = 100_000;
/// Up or down.
pub const MAX_MODIFIER: i32 = 99;

/// `reach` is how far, in metres, the attacker can make an attack that has no range.
pub fn apply(plan: &mut Plan, reach: i32) -> Decided {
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
        sum.add("range", range_modifier(plan, metres, reach));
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

fn range_modifier(plan: &mut Plan, metres: i32, reach: i32) -> i32 {
    let normal = plan.form.range;
    let (least, most, modifier) = if normal == 0 {
        (0, reach, 0)
    } else if forms::has_quality(&plan.form, Quality::RunsOver) {
        // A vehicle has no extreme range (GH-ENV-06).
        (0, normal, 0)
    } else if forms::has_quality(&plan.form, Quality::Reach) {
        ((normal + 1) / 2, normal * 3 / 2, 0)
    } else {
        // One for each fifth of the normal range, or part of one, beyond it.
        let fifths = ((metres - normal).max(0) * 5 + normal - 1) / normal;
        (0, normal * 2, -fifths.min(5))
    };
    if !(least..=most).contains(&metres) {
        plan.objections.push(forbidden(
            "GH-WPN-07",
            format!("`{}` cannot strike at {metres} m.", plan.form.name),
            format!("It works from {least} to {most} m."),
        ));
    }
    modifier
}
