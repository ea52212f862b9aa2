//! The strike roll (GH-STRIKE-01).

use longbox_rules::{Decided, Telling};

use super::declare;
use crate::model::attack::AttackInFlight;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, Table, forms};
use crate::proto::{Check, Quality, Stat, StrikeRolled};
use crate::rules::force_fields;
use crate::rules::pipeline::Stage;
use crate::stats::derive::Stats;
use crate::text::attacks;

pub const NEEDED: i32 = 18;
/// Better armour makes a blow hurt less, but no harder to land.
pub const BEST_DEFENCE_CLASS: i32 = 5;

pub const SUSTAINED: Stage<AttackInFlight> = Stage {
    due: |_, attack| {
        attack.strike.is_none() && forms::has_quality(&attack.form, Quality::Sustained)
    },
    run: |cx, attack| {
        let rolled = StrikeRolled {
            attack: attack.id,
            hit: true,
            ..StrikeRolled::default()
        };
        cx.record(rolled, |_| {
            Telling::detail(attack.parties(), "strike", "sustained, with no roll")
                .outcome("success")
        });
        Ok(())
    },
    asks: None,
};

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.strike.is_none(),
    run,
    asks: None,
};

fn run(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    announce(cx, attack);
    let face = match attack.face {
        Some(shared) => shared,
        None => cx
            .roll(attack.attacker, "strike", 1, 20)?
            .total()
            .unsigned_abs(),
    };
    let class = Sum::of("WC", attack.form.weapon_class);
    let (defence, modifiers) = (defence(cx, attack), attack.sum(Stat::Strike));
    let roll = Sum::check_with([&class, &defence, &modifiers], face);
    let extra_faces = attack.sum(Stat::CriticalRange).total();
    let (hit, critical) = judge(Stats::of(cx, attack.attacker), extra_faces, &roll);
    let total = roll.total;
    let rolled = StrikeRolled {
        attack: attack.id,
        roll: Some(roll),
        hit,
        critical,
    };
    cx.record(rolled, |table| {
        let mut ending = format!("needs {NEEDED}: {}", verdict(hit, critical));
        if attack.burst != 0 {
            ending = format!("{ending} on {}", table.name(attack.target));
        }
        attacks::strike(
            attack,
            [&class, &defence, &modifiers],
            (face, total),
            &ending,
        )
        .outcome(if hit { "success" } else { "failure" })
    });
    Ok(())
}

/// An attack of a volley has its headline when its turn comes to be rolled.
pub fn announce(cx: &mut Checking, attack: &AttackInFlight) {
    if attack.in_volley {
        cx.remark(|table| {
            let text = declare::headline(table, attack.parties(), &attack.form);
            Telling::headline(attack.parties(), text)
        });
    }
}

pub fn verdict(hit: bool, critical: bool) -> &'static str {
    match (hit, critical) {
        (true, true) => "critical hit",
        (true, false) => "hit",
        (false, false) => "miss",
        (false, true) => "critical miss",
    }
}

/// Whether a roll hits, and whether it is critical. A natural 20 and every critical miss are
/// automatic, but a lower critical face must still reach the total (GH-R05).
pub fn judge(attacker: Stats, extra_faces: i32, roll: &Check) -> (bool, bool) {
    let face = roll.face.cast_signed();
    if face == 20 {
        return (true, true);
    }
    if face <= 1 + attacker.get(Stat::CriticalMissRange).max(0) {
        return (false, true);
    }
    let extra_faces = extra_faces + attacker.get(Stat::CriticalRange);
    let hit = roll.total >= NEEDED;
    (hit, hit && face >= 20 - extra_faces)
}

/// What the target adds to the roll.
fn defence(table: &Table, attack: &AttackInFlight) -> Sum {
    if force_fields::is_in_the_way(table, attack.attacker, attack.target) {
        return Sum::of("field's DC", force_fields::DEFENCE_CLASS);
    }
    let target = Stats::of(table, attack.target);
    let class =
        (attack.form.against_defence_class).unwrap_or_else(|| target.get(Stat::DefenceClass));
    defence_class(class).plus(&target.explain(Stat::StrikeAgainst))
}

/// What a Defence Class adds to the roll.
pub fn defence_class(class: i32) -> Sum {
    match class {
        class @ ..BEST_DEFENCE_CLASS => {
            Sum::of(format!("DC {class} counted as"), BEST_DEFENCE_CLASS)
        }
        class => Sum::of("DC", class),
    }
}
