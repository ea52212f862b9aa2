//! Energy Reflection (GH-POW-energy-reflection): one type of energy is parried without a roll, and
//! sent back.

use longbox_rules::{Decided, Secrecy, Telling};

use crate::content::powers::energy_attack::ENERGY_TYPE;
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::energy;
use crate::model::frames::Frames;
use crate::model::{Checking, Table};
use crate::proto::{Attack, AttackForm, ResponseResult, ResponseSettled};
use crate::rules::attack::declare;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{Detail, Power, SheetHooks};
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};

const KEY: &str = "energy-reflection";
const RULE: &str = "GH-POW-energy-reflection";

pub const POWER: Power = Power {
    responses: &[REFLECT, DEFLECT],
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: ENERGY_TYPE,
            most: 1,
        }],
        asks: &[Ask::one(ENERGY_TYPE, ask::ENERGIES).open()],
        ..SheetHooks::NONE
    },
    ..Power::named(KEY)
};

const REFLECT: Response = Response {
    name: "reflect",
    returns_the_attack: true,
    summary: "Send a blast back at a source that is known, with Energy Reflection",
    does: "reflects the blast",
    check: |table, attack, _| {
        is_reflectable(table, attack)?;
        if table.cast.get(attack.attacker).is_none() {
            return Err(forbidden(RULE, "Its source has gone.", SEE_OPTIONS));
        }
        Ok(())
    },
    describe: |_, _| "Take no damage, and roll to strike its source with it".to_owned(),
    time: |_| Frames::ACTION + Frames::ONE,
    attempt: |cx, attack, _| {
        turn_aside(cx, attack);
        send_back(cx, attack);
        Ok(())
    },
    ..TAKE
};

const DEFLECT: Response = Response {
    name: "deflect",
    summary: "Turn a blast aside without aiming it, with Energy Reflection",
    does: "deflects the blast",
    check: |table, attack, _| is_reflectable(table, attack),
    describe: |_, _| "Take no damage".to_owned(),
    time: |_| Frames::ACTION,
    attempt: |cx, attack, _| {
        turn_aside(cx, attack);
        Ok(())
    },
    ..TAKE
};

fn is_reflectable(table: &Table, attack: &AttackInFlight) -> Decided {
    let power = Stats::of(table, attack.target).power(KEY);
    let mut types = power
        .iter()
        .flat_map(|power| held::choices(power, ENERGY_TYPE));
    if types.any(|own| energy::is_same(own, &attack.form.energy_type)) {
        return Ok(());
    }
    let name = table.name(attack.target);
    let message = format!("That is not the type of energy that {name} reflects.");
    Err(forbidden(RULE, message, SEE_OPTIONS))
}

fn turn_aside(cx: &mut Checking, attack: &AttackInFlight) {
    let settled = ResponseSettled {
        attack: attack.id,
        result: ResponseResult::Avoided.into(),
    };
    cx.record(settled, |_| {
        Telling::detail([attack.target], "parry", "needs no roll: turned aside")
    });
}

/// The blast keeps its dice and its Weapon Class, and is aimed by whoever reflects it.
fn send_back(cx: &mut Checking, attack: &AttackInFlight) {
    let form = AttackForm {
        cost: None,
        ..AttackForm::clone(&attack.form)
    };
    let order = Attack::default();
    let plan = Plan::turned_on(cx, [attack.target, attack.attacker], &order, form);
    declare::put_in_flight(cx, &plan, 0, 0, |table| {
        let text = format!("back at {}", table.name(attack.attacker));
        Telling::detail(attack.parties(), "reflected", &text).or_else(Secrecy::Open, text)
    });
}
