//! Heightened Senses (GH-POW-heightened-senses), one to a Grade: `heightened-senses:1:sense=radar`.
//! Any name will do, and six count in a fight (GH-POW-senses-combat).

use super::{skills, weather};
use crate::model::effect_key::EffectKey;
use crate::model::sum::modifier;
use crate::proto::{HeldPower, Stat, Term};
use crate::rules::effects;
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{AttackHooks, Detail, OPEN_ENDED, Power, SheetHooks, StatHooks};
use crate::stats::hooks::uses::{Targets, Use};

const SENSE: &str = "sense";
/// The memory of the object or device that has been studied.
const FLAWS: EffectKey = EffectKey::new("flaws found");

/// The modifiers to a strike roll that come of not seeing the target.
const SIGHT_PENALTIES: [&str; 5] = [
    "obscured",
    weather::FOG,
    "invisible",
    "blended in",
    skills::IN_SHADOWS.name(),
];

/// The senses that need no sight, and how many metres they reach.
const UNSIGHTED: [(&str, i32); 3] = [("radar", 40), ("infra-red", 10), ("life", 100)];

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    uses: &[STUDY],
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: SENSE,
            most: OPEN_ENDED as usize,
        }],
        check: |senses| held::one_per_grade(senses, SENSE),
        asks: &[Ask::each_grade(
            SENSE,
            &[
                "sight",
                "hearing",
                "smell",
                "taste",
                "touch",
                "animal",
                "radar",
                "infra-red",
                "life",
                "microscopic",
                "emotions",
                "energy-fields",
            ],
        )
        .open()],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify: |_, senses, stat, sum| {
            if stat == Stat::Alertness && has(senses, "animal") {
                sum.add("Animal Senses", 1);
            }
        },
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        before_own_attack: aim,
        ..AttackHooks::NONE
    },
    ..Power::named("heightened-senses")
};

fn has(senses: &HeldPower, sense: &str) -> bool {
    held::choices(senses, SENSE).any(|found| found == sense)
}

/// What the referee's effects add to a stat under the name of a sight penalty. They are not one, but
/// for natural fog.
fn namesakes(bearer: Stats, stat: Stat) -> i32 {
    let own = (bearer.effects())
        .filter(|effect| stats::effects::is_the_referees(effect) && effect.name != weather::FOG);
    (own.flat_map(|effect| &effect.modifiers))
        .filter(|found| found.stat() == stat && SIGHT_PENALTIES.contains(&found.name.as_str()))
        .map(|found| found.amount)
        .sum()
}

fn aim(owner: Stats, senses: &HeldPower, plan: &mut Plan) {
    let target = Stats::of(owner.table, plan.target);
    let against = target.explain(Stat::StrikeAgainst);
    let all = plan
        .modifiers
        .iter()
        .cloned()
        .chain(against.modifiers(Stat::Strike));
    let of_sight = all.filter(|found| {
        found.stat() == Stat::Strike && SIGHT_PENALTIES.contains(&found.name.as_str())
    });
    let penalty = namesakes(owner, Stat::Strike) + namesakes(target, Stat::StrikeAgainst)
        - of_sight.map(|found| found.amount).sum::<i32>();

    let metres = plan
        .order
        .situation
        .and_then(|situation| situation.range)
        .unwrap_or(0);
    let unsighted = UNSIGHTED
        .into_iter()
        .find(|&(sense, reach)| has(senses, sense) && metres <= reach);
    let relief = match unsighted {
        Some((sense, _)) => Some((sense, penalty)),
        None => has(senses, "hearing").then_some(("hearing", penalty - penalty / 2)),
    };
    plan.modifiers.extend(
        relief
            .filter(|_| penalty > 0)
            .map(|(sense, amount)| modifier(sense, Stat::Strike, amount)),
    );

    let flaws = effects::find(owner.table, owner.who, FLAWS);
    if flaws.is_some_and(|(_, flaws)| effects::number(flaws, &plan.target.to_string()) > 0) {
        plan.modifiers
            .push(modifier(FLAWS.name(), Stat::CriticalRange, 1));
    }
}

/// Whether the target is an object or a device is the referee's to say.
const STUDY: Use = Use {
    targets: Targets::foes(1, 1),
    does: "looks for flaws",
    unnoticed: true,
    known: |_, senses, _| has(senses, "microscopic"),
    perform: |cx, call| {
        effects::remember(
            cx,
            call.who,
            FLAWS,
            vec![Term {
                name: call.target().to_string(),
                amount: 1,
            }],
            None,
        );
        Ok(())
    },
    ..Use::named(
        "study",
        "GH-POW-senses-combat",
        "Find the flaws in a robot or device: criticals on 19 and 20",
    )
};
