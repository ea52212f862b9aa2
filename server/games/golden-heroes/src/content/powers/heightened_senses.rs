//! Heightened Senses (GH-POW-heightened-senses), one to a Grade: `heightened-senses:1:sense=radar`.
//! Any name will do, and six count in a fight (GH-POW-senses-combat).

use longbox_rules::Decided;

use super::{skills, weather};
use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::proto::{HeldPower, Stat, Term};
use crate::rules::effects;
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Aim;
use crate::stats::hooks::power::{AttackHooks, Detail, OPEN_ENDED, Power, SheetHooks, StatHooks};
use crate::stats::hooks::uses::{Call, Targets, Use};

const SENSE: &str = "sense";
const LIFE: &str = "life";
const HEARING: &str = "hearing";
/// The memory of the robots and devices that have been studied.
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
const UNSIGHTED: [(&str, i32); 3] = [("radar", 40), ("infra-red", i32::MAX), (LIFE, 100)];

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
                HEARING,
                "smell",
                "taste",
                "touch",
                "animal",
                "radar",
                "infra-red",
                LIFE,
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
        before_own_strike_roll: aim,
        detects,
        ..AttackHooks::NONE
    },
    ..Power::named("heightened-senses")
};

fn has(senses: &HeldPower, sense: &str) -> bool {
    held::choices(senses, SENSE).any(|found| found == sense)
}

/// GH-R63
fn detects(senses: &HeldPower, metres: i32) -> bool {
    let mut all = UNSIGHTED.into_iter().chain([(HEARING, 10)]);
    all.any(|(sense, reach)| has(senses, sense) && metres <= reach)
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

fn aim(owner: Stats, senses: &HeldPower, aim: &mut Aim) {
    if let Some(metres) = aim.metres {
        let penalty = sight_penalty(owner, aim);
        let is_alive = (aim.target).is_some_and(|who| !owner.table.game.character(who).sheet.robot);
        let unsighted = UNSIGHTED.into_iter().find(|&(sense, reach)| {
            has(senses, sense) && metres <= reach && (sense != LIFE || is_alive)
        });
        match unsighted {
            Some((sense, _)) => aim.modifiers.add(sense, penalty),
            None if has(senses, HEARING) => aim.modifiers.add(HEARING, penalty - penalty / 2),
            None => {}
        }
    }
    let flaws = effects::find(owner.table, owner.who, FLAWS);
    if let (Some((_, flaws)), Some(target)) = (flaws, aim.target)
        && effects::number(flaws, &target.to_string()) > 0
    {
        aim.critical_range = aim.critical_range.max(1);
    }
}

/// How much a roll loses by its maker not seeing what they aim at.
fn sight_penalty(owner: Stats, aim: &Aim) -> i32 {
    let terms = aim.modifiers.iter().chain(aim.defence.iter());
    let of_sight = terms.filter(|(name, _)| SIGHT_PENALTIES.contains(name));
    let target = aim.target.map(|who| Stats::of(owner.table, who));
    let not_of_sight = namesakes(owner, Stat::Strike)
        + target.map_or(0, |target| namesakes(target, Stat::StrikeAgainst));
    (not_of_sight - of_sight.map(|(_, amount)| amount).sum::<i32>()).max(0)
}

/// Adds a target to those whose flaws are known.
fn study(cx: &mut Decision, call: &Call) -> Decided {
    let target = call.target().to_string();
    let known = effects::find(cx, call.who, FLAWS).map(|(_, flaws)| flaws.numbers.clone());
    let mut studied = known.unwrap_or_default();
    studied.retain(|found| found.name != target);
    studied.push(Term {
        name: target,
        amount: 1,
    });
    effects::remember(cx, call.who, FLAWS, studied, None);
    Ok(())
}

/// Whether the target is an object or a device is the referee's to say.
const STUDY: Use = Use {
    targets: Targets::foes(1, 1),
    does: "looks for flaws",
    unnoticed: true,
    known: |_, senses, _| has(senses, "microscopic"),
    perform: study,
    ..Use::named(
        "study",
        "GH-POW-senses-combat",
        "Find the flaws in a robot or device: criticals on 19 and 20",
    )
};
