//! Unconscious Probability Manipulation (GH-POW-probability-luck): luck that works by itself.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::{Detail, Power, held};
use crate::figures::Figures;
use crate::harm::{self, HarmInFlight, Protection, Reduction};
use crate::proto::{HeldPower, Hits, Layer, LuckRolled, Stat, Term, TestLuck};
use crate::sum::Sum;
use crate::{Decision, Table, forbidden, settings};

const KEY: &str = "probability-luck";
const LUCK: &str = "luck";
/// What Ego is multiplied by, which is rolled once.
const FACTOR: &str = "factor";

pub const POWER: Power = Power {
    details: &[Detail::Number {
        key: FACTOR,
        least: 0,
        most: 3,
    }],
    complete,
    modify: |owner, power, stat, sum| {
        if stat == Stat::Luck {
            let factor = held::number(power, FACTOR).unwrap_or(0);
            sum.add(
                format!("Ego × {factor} gives"),
                owner.character.sheet.ego * factor,
            );
        }
    },
    // The blow never arrives, so it wears down no force field and leaves no critical.
    protection: Some(Protection {
        layer: Layer::Response,
        apply: cheat_harm,
    }),
    escapes_mishap: Some(|cx, who| is_lucky(cx, who, Secrecy::Open)),
    ..Power::named(KEY)
};

pub const TEST_LUCK: Verb = Verb {
    name: LUCK,
    takes: "NAME...",
    flags: &[Flag::switch("secret", "Tell no player of the roll")],
    summary: "Roll a lucky character's luck, against a trap or for a clue",
    example: "luck Domino --secret",
    reads: Reads::Command(|words| {
        Ok(TestLuck {
            character: words.rest(0),
            secret: words.has("secret"),
        }
        .into())
    }),
};

/// As printed, a 1 gives no luck at all (GH-R30).
fn complete(cx: &mut Decision, who: CharacterId, power: &mut HeldPower) -> Decided {
    if held::number(power, FACTOR).is_none() {
        let secrecy = Secrecy::Sheet(who);
        let throw = cx.roll_seen_by(secrecy, who, LUCK, 1, 6)?;
        let amount = (throw.total() + i32::from(cx.settings.is_on(&settings::LUCK_ROUNDS_UP))) / 2;
        cx.remark(
            Telling::detail([who], LUCK, format!("{throw} gives Ego × {amount}")).seen_by(secrecy),
        );
        power.numbers.push(Term {
            name: FACTOR.to_owned(),
            amount,
        });
    }
    Ok(())
}

fn percentage(table: &Table, who: CharacterId) -> Option<i32> {
    let owner = Figures::of(table, who);
    owner.power(KEY).map(|_| owner.get(Stat::Luck))
}

fn is_lucky(cx: &mut Decision, who: CharacterId, secrecy: Secrecy) -> Decided<bool> {
    match percentage(cx, who) {
        Some(percentage @ 1..) => roll(cx, who, KEY, percentage, secrecy),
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
    let verdict = if succeeded { "lucky" } else { "no luck" };
    let telling = Telling::detail(
        [who],
        LUCK,
        format!("{face}, needs {percentage} or less: {verdict}"),
    );
    let telling = match secrecy {
        Secrecy::Open => telling
            .seen_by(Secrecy::Sheet(who))
            .or_else(secrecy, format!("{face}: {verdict}")),
        _ => telling.seen_by(secrecy),
    };
    let roll = Some(Sum::default().check(face.unsigned_abs()));
    let rolled = LuckRolled {
        character: who.0,
        power: power.to_owned(),
        roll,
        percentage,
        succeeded,
    };
    cx.record(rolled, telling);
    Ok(succeeded)
}

fn cheat_harm(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let threatens = harm.damage != Hits::default() || harm.impact > 0;
    if threatens && is_lucky(cx, harm.victim, Secrecy::Open)? {
        let reduction = Reduction {
            layer: Layer::Response,
            cause: LUCK,
            working: "nothing comes of it".to_owned(),
            after: Hits::default(),
            eases_push_back: true,
        };
        harm::reduce(cx, harm, reduction);
    }
    Ok(())
}

pub fn decide_test(cx: &mut Decision, order: &TestLuck) -> Decided {
    let who = cx.character(&order.character)?;
    let Some(percentage) = percentage(cx, who) else {
        let message = format!("{} has no luck at work.", cx.name(who));
        return Err(forbidden(
            "GH-POW-probability-luck",
            message,
            "`sheet` shows their powers.",
        ));
    };
    let secrecy = if order.secret {
        Secrecy::Referee
    } else {
        Secrecy::Open
    };
    cx.remark(
        Telling::headline([who], format!("{}'s luck is tested", cx.name(who))).seen_by(secrecy),
    );
    let outcome = if roll(cx, who, KEY, percentage, secrecy)? {
        "success"
    } else {
        "failure"
    };
    cx.remark(
        Telling::bookkeeping([who], outcome)
            .seen_by(secrecy)
            .outcome(outcome),
    );
    Ok(())
}
