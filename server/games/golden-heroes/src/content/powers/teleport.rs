//! Teleportation (GH-POW-teleport): instant travel, paid for in hits that nothing divides (GH-R32).

use std::fmt;

use longbox_rules::geometry::Point;
use longbox_rules::{CharacterId, Claims, Decided, Telling, points};

use crate::forbidden;
use crate::model::character::side_of;
use crate::model::frames::Frames;
use crate::model::limits::MAX_HITS;
use crate::model::sizes::Size;
use crate::model::tables::Bands;
use crate::model::{Decision, settings};
use crate::proto::{Handling, Hits, Moved};
use crate::rules::harm::injury;
use crate::rules::hero_points::trials;
use crate::rules::movement::{carrying, drops};
use crate::rules::risk::Risk;
use crate::rules::surroundings::handling;
use crate::rules::touch;
use crate::rules::{holds, movement};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::Power;
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::uses::{Call, Contact, Param, Price, Targets, Use};
use crate::stats::sighting;

const KEY: &str = "teleport";
const RULE: &str = "GH-POW-teleport";
const MAX_METRES: i32 = 9999;
/// So many doublings take any fare past the most hits that there can be.
const MOST_LOADS: u32 = 16;

#[derive(Clone, Copy)]
struct Rates {
    metres_per_htc: u32,
    /// The most that distance alone can cost.
    most_htc: i32,
    /// In metres.
    range: i32,
}

#[rustfmt::skip]
const GRADES: Bands<Rates> = Bands(&[
    (1, Rates { metres_per_htc: 1, most_htc: MAX_HITS, range: MAX_METRES }),
    (2, Rates { metres_per_htc: 2, most_htc: 20,       range: 800 }),
    (3, Rates { metres_per_htc: 4, most_htc: 15,       range: 3000 }),
]);

const MISHAP: Risk = Risk {
    name: "mishap",
    befalls: "arrives partly inside something",
    spares: "arrives safely",
};

pub const POWER: Power = Power {
    top_grade: 3,
    uses: &[TELEPORT],
    ..Power::named(KEY)
};

#[rustfmt::skip]
const TELEPORT: Use = Use {
    targets: Targets::friends(0, 5),
    contact: Contact::Touch,
    params: &[
        Param::Number { key: "metres", least: 1, most: MAX_METRES, default: Some(4) },
        Param::Number { key: "loads", least: 0, most: 5, default: Some(0) },
        Param::Word { key: "going", among: &["level", "up"] },
        Param::Word { key: "into", among: &["known", "unknown", "solid"] },
        Param::Point { key: "to" },
    ],
    moves_the_body: true,
    claims,
    price,
    perform,
    ..Use::named(KEY, RULE, "Teleport, 4 m unless a distance is given, with any passengers; it costs HTC")
};

/// How far a teleport goes. The map says, unless the call does.
struct Trip {
    metres: i32,
    is_up: bool,
    /// Its two ends, if it has a place on the map to go to.
    ends: Option<[Point; 2]>,
}

impl Trip {
    fn of(owner: Stats, call: &Call) -> Decided<Self> {
        let ends = call.trip(owner.table, "to")?;
        let measured = |key| ends.filter(|_| !call.has(key));
        Ok(Self {
            metres: measured("metres").map_or(call.number("metres"), |[from, to]| {
                sighting::metres(from.distance(to)).max(1)
            }),
            is_up: measured("going").map_or(call.word("going") == "up", |[from, to]| {
                to.height() - from.height() > from.flat_distance(to)
            }),
            ends,
        })
    }
}

/// What overrides the map may help.
fn claims(call: &Call, made: &mut Claims) {
    if call.has("to") {
        call.claim(&["metres", "going"], true, made);
        call.claim(&["loads", "into"], false, made);
    } else {
        call.claim(&["loads", "going", "into"], false, made);
    }
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let trip = Trip::of(owner, call)?;
    let mut price = Price::of(Frames::ACTION);
    let mut object = |message: String, hint| price.objections.push(forbidden(RULE, message, hint));
    let (table, range) = (owner.table, GRADES.at(held::grade(&call.held)).range);
    if trip.metres > range {
        object(format!("This Grade reaches {range} m."), "Go in stages.");
    }
    if call.word("into") == "solid" {
        object(
            "Arriving in solid matter kills.".to_owned(),
            "If that is so, the referee adds --force.",
        );
    }
    for &passenger in &call.targets {
        if passenger == call.who {
            object(
                "Nobody is their own passenger.".to_owned(),
                "Name only those who are carried.",
            );
        } else if side_of(table, passenger) != side_of(table, call.who)
            && !table.game.character(passenger).is_down()
        {
            let message = format!("{} is not a willing passenger.", table.name(passenger));
            object(
                message,
                "If they are being carried, the referee adds --force.",
            );
        }
    }
    Ok(price)
}

/// The HTC that the distance costs, and how many times that is doubled.
fn fare(owner: Stats, call: &Call, trip: &Trip) -> (i32, u32) {
    let rates = GRADES.at(held::grade(&call.held));
    let htc = trip.metres.unsigned_abs().div_ceil(rates.metres_per_htc);
    let doublings = burdens(owner, call) + u32::from(trip.is_up);
    (htc.cast_signed().min(rates.most_htc), doublings)
}

/// Passengers, and loads that weigh as much as one. What is in hand counts unasked (GH-R83).
fn burdens(owner: Stats, call: &Call) -> u32 {
    let passengers = u32::try_from(call.targets.len()).unwrap_or(0);
    let in_hand = match owner.table.game.surroundings.handled_by(owner.who) {
        Some((load, Handling::Carrying)) => {
            Size::of(load.size).most_grams() / Size::PERSON.most_grams()
        }
        _ => 0,
    };
    let in_hand = u32::try_from(in_hand).map_or(MOST_LOADS, |loads| loads.min(MOST_LOADS));
    passengers + call.number("loads").unsigned_abs().max(in_hand)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let (who, owner) = (call.who, Stats::of(cx, call.who));
    let trip = Trip::of(owner, call)?;
    let (metres, (base, doublings)) = (trip.metres, fare(owner, call, &trip));
    let htc = base.saturating_mul(1 << doublings).min(MAX_HITS);
    let strained = burdens(owner, call) > 0 || cx.settings.is_on(&settings::TELEPORT_COSTS_HTK);
    let moved = Moved {
        character: who.0,
        way: KEY.to_owned(),
        half_frames: 0,
        straight_round: 0,
        metres: metres.into(),
        at: cx.game.clock,
        from: trip.ends.map(|[from, _]| points::stored(from)),
        to: trip.ends.map(|[_, to]| points::stored(to)),
    };
    let figures = fmt::from_fn(|f| match 1 << doublings {
        1 => write!(f, "{metres} m away, for {htc} HTC"),
        times => write!(f, "{metres} m away, for {base} × {times} = {htc} HTC"),
    });
    movement::record(cx, &moved, format!("{} reappears", cx.name(who)), figures)?;
    if let Some([_, to]) = trip.ends {
        reappear(cx, call, to);
    }
    holds::part(cx, who);
    for traveller in call.parties() {
        handling::leave_behind(cx, traveller);
    }

    let htk = if strained { htc / 2 } else { 0 };
    injury::wound(cx, who, Hits { htc, htk }, 0);
    for &passenger in call.targets.iter().filter(|&&passenger| passenger != who) {
        injury::wound(
            cx,
            passenger,
            Hits {
                htc: htc / 2,
                htk: 0,
            },
            0,
        );
    }
    arrive(cx, call, metres)
}

/// Puts the teleporter at a point, and round them those of their passengers who are on the map.
fn reappear(cx: &mut Decision, call: &Call, to: Point) {
    carrying::put(cx, call.who, to);
    for &passenger in &call.targets {
        if passenger != call.who && cx.board.place(passenger).is_some() {
            carrying::put_beside(cx, passenger, call.who);
            holds::part(cx, passenger);
        }
    }
    for traveller in call.parties() {
        drops::fall_unless_flying(cx, traveller);
    }
}

/// Everyone who travels shares what is found at the other end.
fn arrive(cx: &mut Decision, call: &Call, metres: i32) -> Decided {
    match call.word("into") {
        "solid" => {
            let damage = Hits {
                htc: 0,
                htk: 3 * MAX_HITS,
            };
            hurt(cx, call.parties(), damage);
            Ok(())
        }
        "unknown" => {
            let roll = MISHAP.percent(cx, call.who, metres / 2)?;
            trials::settle(cx, &TRIAL, roll.keeping_characters(&call.parties()))
        }
        _ => Ok(()),
    }
}

/// It keeps the travellers.
pub const TRIAL: Trial = Trial::waiting("arrival", |cx, roll| {
    if roll.succeeds() {
        return Ok(());
    }
    let htc = cx.roll(roll.who(), "HTC", 5, 6)?;
    let htk = cx.roll(roll.who(), "HTK", 5, 6)?;
    cx.remark(|_| {
        let text = format!("{htc} = {} HTC; {htk} = {} HTK", htc.total(), htk.total());
        Telling::detail([roll.who()], "damage", text)
    });
    let (htc, htk) = (htc.total(), htk.total());
    let travellers = roll.kept_characters(cx);
    hurt(cx, travellers, Hits { htc, htk });
    Ok(())
});

fn hurt(cx: &mut Decision, travellers: Vec<CharacterId>, damage: Hits) {
    for traveller in travellers {
        if touch::can_be_bruised(cx, traveller) {
            injury::wound(cx, traveller, damage, 0);
        }
    }
}
