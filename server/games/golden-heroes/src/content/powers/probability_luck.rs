//! Unconscious Probability Manipulation (GH-POW-probability-luck): luck that works by itself.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::sum::Sum;
use crate::model::{Decision, Table, settings};
use crate::proto::{HeldPower, LuckRolled, Stat, Term};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{DefenceHooks, Detail, MakingHooks, Power, SheetHooks, StatHooks};

pub const KEY: &str = "probability-luck";
pub const LUCK: &str = "luck";
/// What Ego is multiplied by, which is rolled once.
const FACTOR: &str = "factor";

pub const POWER: Power = Power {
    sheet: SheetHooks {
        details: &[Detail::Number {
            key: FACTOR,
            least: 0,
            most: 3,
        }],
        before_play: complete,
        ..SheetHooks::NONE
    },
    making: MakingHooks {
        shares_a_line: true,
        ..MakingHooks::NONE
    },
    stats: StatHooks {
        modify: |owner, power, stat, sum| {
            if stat == Stat::Luck {
                let factor = held::number(power, FACTOR).unwrap_or(0);
                sum.add(
                    format!("Ego × {factor} gives"),
                    owner.character.sheet.ego * factor,
                );
            }
        },
        ..StatHooks::NONE
    },
    defence: DefenceHooks {
        escapes_mishap: Some(is_lucky),
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

/// As printed, a 1 gives no luck at all (GH-R30).
fn complete(cx: &mut Decision, who: CharacterId, power: &mut HeldPower) -> Decided {
    if held::number(power, FACTOR).is_none() {
        let secrecy = Secrecy::Sheet(who);
        let throw = cx.roll_seen_by(secrecy, who, LUCK, 1, 6)?;
        let amount = (throw.total() + i32::from(cx.settings.is_on(&settings::LUCK_ROUNDS_UP))) / 2;
        cx.remark(|_| {
            Telling::detail([who], LUCK, format!("{throw} gives Ego × {amount}")).seen_by(secrecy)
        });
        power.numbers.push(Term {
            name: FACTOR.to_owned(),
            amount,
        });
    }
    Ok(())
}

pub fn percentage(table: &Table, who: CharacterId) -> Option<i32> {
    let owner = Stats::of(table, who);
    owner.power(KEY).map(|_| owner.get(Stat::Luck))
}

fn is_lucky(cx: &mut Decision, who: CharacterId) -> Decided<bool> {
    match percentage(cx, who) {
        Some(percentage @ 1..) => roll(cx, who, KEY, percentage, Secrecy::Open),
        _ => Ok(false),
    }
}

/// Rolls a d100 against a percentage. `secrecy` is for the roll; the percentage is the sheet's.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    power: &str,
    percentage: i32,
    secrecy: Secrecy,
) -> Decided<bool> {
    let face = cx.roll_seen_by(secrecy, who, LUCK, 1, 100)?.total();
    let succeeded = face <= percentage;
    let roll = Some(Sum::default().check(face.unsigned_abs()));
    let rolled = LuckRolled {
        character: who.0,
        power: power.to_owned(),
        roll,
        percentage,
        succeeded,
    };
    cx.record(rolled, |_| {
        let verdict = if succeeded { "lucky" } else { "no luck" };
        let telling = Telling::detail(
            [who],
            LUCK,
            format!("{face}, needs {percentage} or less: {verdict}"),
        );
        match secrecy {
            Secrecy::Open => telling
                .seen_by(Secrecy::Sheet(who))
                .or_else(secrecy, format!("{face}: {verdict}")),
            _ => telling.seen_by(secrecy),
        }
    });
    Ok(succeeded)
}
