//! The strike roll (GH-STRIKE-01).

use longbox_rules::{Decided, Secrecy, Telling};

use super::AttackInFlight;
use crate::figures::Figures;
use crate::flight::Stage;
use crate::proto::{Stat, StrikeRolled};
use crate::sum::Sum;
use crate::{Decision, Table, force_fields};

const NEEDED: i32 = 18;
/// Better armour makes a blow hurt less, but no harder to land.
const BEST_DEFENCE_CLASS: i32 = 5;

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.strike.is_none(),
    run,
    asks: None,
};

fn run(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    if attack.in_volley {
        let text = super::declare::headline(cx, attack.parties(), &attack.form);
        cx.remark(Telling::headline(attack.parties(), text));
    }
    let face = match attack.face {
        Some(shared) => shared,
        None => cx
            .roll(attack.attacker, "strike", 1, 20)?
            .total()
            .unsigned_abs(),
    };
    let class = Sum::of("WC", attack.form.weapon_class);
    let (defence, modifiers) = (defence(cx, attack), attack.sum(Stat::Strike));
    let roll = class.clone().plus(&defence).plus(&modifiers).check(face);
    let fumbles = 1 + Figures::of(cx, attack.attacker).get(Stat::CriticalMissRange);
    let fumbled = face.cast_signed() <= fumbles;
    // GH-R05
    let (hit, verdict) = match face {
        20 => (true, "critical hit"),
        _ if fumbled => (false, "critical miss"),
        _ if roll.total >= NEEDED => (true, "hit"),
        _ => (false, "miss"),
    };

    let ending = match attack.burst {
        0 => format!("needs {NEEDED}: {verdict}"),
        _ => format!("needs {NEEDED}: {verdict} on {}", cx.name(attack.target)),
    };
    let text = format!(
        "{face}{class}{defence}{modifiers} = {}, {ending}",
        roll.total
    );
    let telling = Telling::detail(attack.parties(), "strike", text)
        .seen_by(Secrecy::BothSheets(attack.attacker, attack.target))
        .or_else(
            Secrecy::Sheet(attack.attacker),
            format!("{face}{class}{modifiers} + ?, {ending}"),
        )
        .or_else(
            Secrecy::Sheet(attack.target),
            format!("{face}{defence} + ?, {ending}"),
        )
        .or_else(Secrecy::Open, format!("{face} + ?, {ending}"))
        .outcome(if hit { "success" } else { "failure" });
    let rolled = StrikeRolled {
        attack: attack.id,
        roll: Some(roll),
        hit,
        critical: face == 20 || fumbled,
    };
    cx.record(rolled, telling);
    Ok(())
}

/// What the target adds to the roll.
fn defence(table: &Table, attack: &AttackInFlight) -> Sum {
    if force_fields::is_in_the_way(table, attack.attacker, attack.target) {
        return Sum::of("field's DC", force_fields::DEFENCE_CLASS);
    }
    let target = Figures::of(table, attack.target);
    let class = match target.get(Stat::DefenceClass) {
        class @ ..BEST_DEFENCE_CLASS => {
            Sum::of(format!("DC {class} counted as"), BEST_DEFENCE_CLASS)
        }
        class => Sum::of("DC", class),
    };
    class.plus(&target.sum(Stat::StrikeAgainst))
}
