//! A power simulator (GH-POW-cyber-simulator): `cyber-simulator:2:power=flight:power=flight`. A Grade
//! that names no power rolls one.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::content::powers::cybernetics;
use crate::model::Decision;
use crate::proto::{CharacterSheet, HeldPower, PowerChoice};
use crate::rules::making::rolls;
use crate::rules::sheet::grant;
use crate::stats::hooks::power::{Detail, OPEN_ENDED, Power, SheetHooks};
use crate::stats::{held, powers};

const KEY: &str = "cyber-simulator";
const SIMULATES: &str = "power";

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: SIMULATES,
            most: OPEN_ENDED as usize,
        }],
        check: |simulator| {
            held::choices(simulator, SIMULATES)
                .try_for_each(|power| powers::choose(power).map(drop))?;
            held::one_per_grade(simulator, SIMULATES)
        },
        when_written: fit,
        houses: SIMULATES,
        brings: SIMULATES,
        ..SheetHooks::NONE
    },
    ..Power::named(KEY)
};

fn fit(
    cx: &mut Decision,
    who: CharacterId,
    simulator: &HeldPower,
    sheet: &mut CharacterSheet,
) -> Decided {
    let mut simulator = simulator.clone();
    cybernetics::house(sheet, &simulator, SIMULATES);
    while simulator.choices.len() < simulator.grade as usize {
        let is_new = |power: &Power| {
            power.key != cybernetics::KEY
                && sheet.powers.iter().all(|found| found.name != power.key)
                && grant::room_for(sheet, power).is_ok()
        };
        let Some(power) = rolls::roll(cx, who, is_new)? else {
            break;
        };
        cx.remark(|_| {
            Telling::detail([who], "simulator", format!("simulates {}", power.key))
                .seen_by(Secrecy::Sheet(who))
        });
        simulator.choices.push(PowerChoice {
            name: SIMULATES.to_owned(),
            value: power.key.to_owned(),
        });
        cybernetics::house(sheet, &simulator, SIMULATES);
    }
    if let Some(found) = sheet.powers.iter_mut().find(|found| found.name == KEY) {
        *found = simulator;
    }
    Ok(())
}
