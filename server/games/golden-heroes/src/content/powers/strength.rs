//! Strength (GH-POW-strength). The points that it gives are already in the sheet's attribute.

use longbox_rules::{Decided, Secrecy, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::sum::modifier;
use crate::model::{Decision, Table, forms};
use crate::proto::{AttackModified, DamageDice, Stat};
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{AttackHooks, OPEN_ENDED, Power, SheetHooks};
use crate::stats::hooks::response::{Response, TAKE};
use crate::stats::{held, physique};

const KEY: &str = "strength";
/// For each Grade.
const POINTS: DamageDice = DamageDice {
    count: 1,
    sides: 10,
    adds: 10,
};

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    responses: &[STAND_FIRM],
    sheet: SheetHooks {
        details: &[physique::points(physique::STRENGTH)],
        when_grade_gained: Some(|cx, gain| gain.strength(cx, POINTS)),
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        strengthens: |_, _, form| forms::takes_strength(form),
        makes_muscle_major: true,
        ..AttackHooks::NONE
    },
    ..Power::named(KEY)
};

/// GH-RESP-14
const STAND_FIRM: Response = Response {
    name: "stand-firm",
    summary: "Take a blow braced against push-back, with the Strength power",
    does: "stands firm",
    describe: |table, attack| {
        let bonus = bracing(table, attack);
        format!("Take the blow with Push-back Threshold +{bonus}")
    },
    attempt: stand_firm,
    ..TAKE
};

fn bracing(table: &Table, attack: &AttackInFlight) -> i32 {
    let power = Stats::of(table, attack.target).power(KEY);
    power.map_or(0, |strength| 5 * held::grade(strength))
}

fn stand_firm(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let (who, bonus) = (attack.target, bracing(cx, attack));
    let modified = AttackModified {
        attack: attack.id,
        modifiers: vec![modifier("standing firm", Stat::PushBackThreshold, bonus)],
    };
    cx.record(modified, |_| {
        Telling::detail([who], "braced", format!("Push-back Threshold +{bonus}"))
            .seen_by(Secrecy::Sheet(who))
    });
    Ok(())
}
