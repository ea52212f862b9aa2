//! Weather Control (GH-POW-weather). A map says who is within its 20 m, or else a use names them.

mod caught;
mod gale;

pub use caught::follow_makers;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{Effect, ForceFieldKind, HeldPower, Term, Upkeep};
use crate::rules::{effects, force_fields};
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{Detail, Power, SheetHooks, TimeHooks};
use crate::stats::hooks::uses::{Area, Call, Contact, Param, Price, Targets, Use};

const KEY: &str = "weather";
const RULE: &str = "GH-POW-weather";

/// Each names a use and the effect that it keeps up.
const GALE: &str = "gale";
pub const FOG: &str = "fog";
const RAIN: &str = "rain";
/// Also the strength of its shield, on the sheet.
const TORNADO: &str = "tornado";

/// Frames spent on a gale each Round, beyond the one that keeps it up.
const EXTRA: &str = "extra-frames";
/// The referee's effect, on the scene or on a character, that puts them out of the weather's reach.
const INDOORS: &str = "indoors";
const MOST_WITHIN: usize = 50;
/// In metres.
const RADIUS: i32 = 20;
/// The number that weather has if the map says who is within it.
const MEASURED: &str = "radius";

pub const POWER: Power = Power {
    top_grade: 3,
    uses: &[
        Use {
            params: &[Param::Number {
                key: EXTRA,
                least: 0,
                most: 3,
                default: Some(0),
            }],
            known: |_, _, _| true,
            ..summoning(
                GALE,
                "Halve Move and give -2 to strike, for those named or else everyone",
            )
        },
        summoning(FOG, "Give -2 to strike, for those named or else everyone"),
        summoning(RAIN, "Bring rain on those named, or else everyone"),
        Use {
            targets: Targets::NONE,
            area: None,
            ..summoning(TORNADO, "Wear a whirlwind as a force shield")
        },
        CALM,
        gale::GUST,
    ],
    sheet: SheetHooks {
        details: &[Detail::Number {
            key: TORNADO,
            least: 1,
            most: 6,
        }],
        before_play: roll_tornado,
        ..SheetHooks::NONE
    },
    time: TimeHooks {
        after_time_passes: Some(gale::begin_round),
        after_effect_ends: caught::die_away,
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

const CALM: Use = Use {
    does: "calms the weather",
    price: |owner, call| {
        let mut price = price(owner, call)?;
        if !(owner.table.game.effects.values()).any(|effect| can_calm(call, effect)) {
            let hint =
                "The referee gives natural weather with `effect start gale`, `fog` or `rain`.";
            let objection = forbidden(
                RULE,
                "There is no natural weather that they can still.",
                hint,
            );
            price.objections.push(objection);
        }
        Ok(price)
    },
    perform: |cx, call| {
        effects::end_those(cx, |effect| can_calm(call, effect));
        Ok(())
    },
    ..Use::named(
        "calm",
        RULE,
        "Still a natural gale, or from Grade 2 fog and rain too",
    )
};

const fn summoning(name: &'static str, summary: &'static str) -> Use {
    Use {
        targets: Targets::friends(0, MOST_WITHIN),
        contact: Contact::Unneeded,
        area: Some(Area::Circle(RADIUS)),
        known: |_, power, _| power.grade >= 2,
        price,
        perform: summon,
        ..Use::named(name, RULE, summary)
    }
}

/// Like any force field, it has one strength for good.
fn roll_tornado(cx: &mut Decision, who: CharacterId, power: &mut HeldPower) -> Decided {
    if power.grade >= 2 && held::number(power, TORNADO).is_none() {
        let secrecy = Secrecy::Sheet(who);
        let throw = cx.roll_seen_by(secrecy, who, TORNADO, 1, 6)?;
        cx.remark(|_| {
            Telling::detail([who], TORNADO, format!("a shield of {throw}")).seen_by(secrecy)
        });
        power.numbers.push(Term {
            name: TORNADO.to_owned(),
            amount: throw.total(),
        });
    }
    Ok(())
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = Price::of(Frames::ACTION);
    let reached = match call.targets.as_slice() {
        [] => std::slice::from_ref(&call.who),
        named => named,
    };
    if reached.iter().any(|&who| is_indoors(owner.table, who)) {
        let hint = "It works only in the open air.";
        (price.objections).push(forbidden(RULE, "Weather cannot reach indoors.", hint));
    }
    if call.number(EXTRA) > 0 && call.held.grade < 2 {
        let hint = format!("Leave out `{EXTRA}`.");
        (price.objections).push(forbidden(RULE, "A stronger gale needs Grade 2.", hint));
    }
    Ok(price)
}

fn is_indoors(table: &Table, who: CharacterId) -> bool {
    Stats::of(table, who)
        .effects()
        .any(|effect| effect.name == INDOORS)
}

fn can_calm(call: &Call, effect: &Effect) -> bool {
    let weathers: &[&str] = match call.held.grade {
        1 => &[GALE],
        _ => &[GALE, FOG, RAIN, TORNADO],
    };
    weathers.contains(&effect.name.as_str()) && stats::effects::is_the_referees(effect)
}

fn summon(cx: &mut Decision, call: &Call) -> Decided {
    let (weather, extra) = (call.usage.name, call.number(EXTRA));
    // Below Grade 3 it takes the place of any other; at Grade 3, only of its own kind.
    let replaced = effects::ids(cx, |effect| {
        let own = effect.source == call.who.0 && effect.power == KEY;
        own && (call.held.grade < 3 || effect.name == weather)
    });
    caught::clear(cx, weather, &replaced);
    for id in replaced {
        effects::end(cx, id);
    }
    let mut whole = Effect {
        name: weather.to_owned(),
        character: call.who.0,
        source: call.who.0,
        power: KEY.to_owned(),
        upkeep: Some(Upkeep {
            half_frames: Frames::whole(1 + extra.unsigned_abs()).halves(),
            ..Upkeep::default()
        }),
        ..Effect::default()
    };
    if weather == TORNADO {
        let strength = held::number(&call.held, TORNADO).unwrap_or(1);
        whole.force_field = Some(force_fields::personal(ForceFieldKind::Shield, strength));
        effects::start(cx, whole);
    } else {
        // In a fight the extra Frames are yet to be spent (GH-R72).
        let spent = if cx.game.fight.is_some() { 0 } else { extra };
        let part = caught::part(&whole, spent);
        let within = match caught::around(cx, call.who).filter(|_| call.targets.is_empty()) {
            Some(around) => {
                cx.dice_depend_on_a_secret();
                whole.numbers.push(Term {
                    name: MEASURED.to_owned(),
                    amount: RADIUS,
                });
                around
            }
            None => caught::within(cx, &call.targets),
        };
        effects::start_with_parts(cx, whole, &part, &within);
    }
    Ok(())
}
