//! Mass Variation on another (GH-POW-mass-other). Each Action of concentration doubles the victim's
//! mass, and each Frame without it halves that again.

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling};

use super::mass_self;
use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::sum::{Sum, modifier};
use crate::model::{Checking, Decision, Table};
use crate::proto::{Contest, Effect, HeldPower, Hits, Remedy, Stat, Term};
use crate::rules::harm::{extra_hits, injury};
use crate::rules::hero_points::trials;
use crate::rules::risk::Risk;
use crate::rules::time::clock;
use crate::rules::{contest, effects, recovery};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::attack::Stakes;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{Power, StatHooks, TimeHooks};
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};
use crate::stats::time::Slots;

const KEY: &str = "mass-other";
const RULE: &str = "GH-POW-mass-other";
const WEIGHED_DOWN: &str = "weighed down";
const RANGE: i32 = 6;
/// At four times their mass, a victim can do nothing and may black out.
const PINNED_AT: i32 = 2;
/// At sixteen times their mass, there is nothing more to do to a victim.
const MOST_DOUBLINGS: i32 = 4;

const DOUBLINGS: &str = "doublings";
/// The Frames that the source had left in the Round when they last concentrated.
const SPARE: &str = "spare frames";
/// What a blackout took, which comes back with their usual mass.
const HTC_OWED: &str = "HTC to return";

const BLACKOUT: Risk = Risk {
    name: "blackout",
    befalls: "blacks out",
    spares: "stays conscious",
};

pub const POWER: Power = Power {
    uses: &[Use {
        targets: Targets::foes(1, 1),
        range_on_a_map: Some(RANGE),
        params: &[Param::Number {
            key: "range",
            least: 0,
            most: 9999,
            default: Some(0),
        }],
        claims: |call, made| call.claim(&["range"], false, made),
        price,
        perform,
        ..Use::named(
            KEY,
            RULE,
            "Double someone's mass; the first Action needs a Mental Attack",
        )
    }],
    stakes: &[Stakes {
        won: |cx, contest| {
            contest
                .attacker
                .map_or(Ok(()), |source| double(cx, source, contest.victim))
        },
        ..Stakes::named(KEY)
    }],
    time: TimeHooks {
        after_time_passes: Some(tick),
        after_effect_ends: revive,
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

/// The state of a victim. Its Grade is the number of doublings.
pub const BURDENED: Power = Power {
    top_grade: MOST_DOUBLINGS.unsigned_abs(),
    bars,
    stats: StatHooks {
        sizes_heavier: |_, burden| held::grade(burden),
        ..StatHooks::NONE
    },
    ..Power::named("burdened")
};

/// The state of a victim from their blackout until their mass is normal.
pub const BLACKED_OUT: Power = Power {
    time: TimeHooks {
        before_recovery: |_, pace| pace.regains_htc = false,
        ..TimeHooks::NONE
    },
    ..Power::named("blacked-out")
};

fn bars(victim: Stats, _: Deed) -> Option<Refusal> {
    let doublings = victim.power(BURDENED.key).map_or(0, held::grade);
    (doublings >= PINNED_AT).then(|| {
        let name = victim.table.name(victim.who);
        let message = format!("{name} is pinned by their own weight.");
        forbidden(RULE, message, "It fades once it is not kept up.")
    })
}

fn price(_: Stats, call: &Call) -> Decided<Price> {
    let mut price = Price::of(Frames::ACTION);
    if call.number("range") > RANGE {
        let message = format!("Mass Variation reaches {RANGE} m.");
        price
            .objections
            .push(forbidden(RULE, message, "Move closer."));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let (source, victim) = (call.who, call.target());
    if let Some((id, effect)) = burden(cx, source, victim) {
        let left = spare(cx, source);
        let elsewhere = effects::number(effect, SPARE) - left - 2;
        fade(cx, id, elsewhere.max(0), left);
    }
    if burden(cx, source, victim).is_some() {
        return double(cx, source, victim);
    }
    // A robot has no mind to attack (GH-R54).
    if cx.game.character(victim).sheet.robot {
        return double(cx, source, victim);
    }
    let attack = Contest {
        irresistible: true,
        ..contest::mental(cx, source, victim, KEY)
    };
    contest::begin(cx, attack);
    Ok(())
}

fn burdens(table: &Table, source: CharacterId) -> impl Iterator<Item = (u32, &Effect)> {
    let all = table
        .game
        .effects
        .iter()
        .map(|(id, effect)| (*id, effect.as_ref()));
    all.filter(move |(_, effect)| effect.power == KEY && effect.source == source.0)
}

fn burden(table: &Table, source: CharacterId, victim: CharacterId) -> Option<(u32, &Effect)> {
    burdens(table, source).find(|(_, effect)| effect.character == victim.0)
}

fn spare(table: &Table, source: CharacterId) -> i32 {
    Slots::of(table, source).map_or(0, |slots| (slots.this_round().halves() / 2).cast_signed())
}

fn double(cx: &mut Decision, source: CharacterId, victim: CharacterId) -> Decided {
    let before =
        burden(cx, source, victim).map_or(0, |(_, effect)| effects::number(effect, DOUBLINGS));
    let (doublings, figures) = ((before + 1).min(MOST_DOUBLINGS), Stats::of(cx, victim));
    let is_safe =
        doublings < PINNED_AT || figures.character.is_down() || figures.character.sheet.robot;
    if is_safe || doublings == MOST_DOUBLINGS {
        weigh_down(cx, [source, victim], doublings, !is_safe);
        return Ok(());
    }
    let (mut added, ego) = (Sum::default(), figures.get(Stat::Ego));
    added.add("mass", 10 * (doublings - PINNED_AT));
    let roll = BLACKOUT.unless_at_most(cx, victim, &added, ego)?;
    let roll = roll
        .against(source)
        .keeping([source.0.cast_signed(), doublings]);
    trials::settle(cx, &TRIAL, roll)
}

/// Against blacking out. It keeps the source's id and the doublings.
pub const TRIAL: Trial = Trial::waiting("ego", |cx, roll| {
    let source = CharacterId(roll.figure(0).cast_unsigned());
    weigh_down(cx, [source, roll.who()], roll.figure(1), !roll.succeeds());
    Ok(())
});

fn weigh_down(
    cx: &mut Decision,
    [source, victim]: [CharacterId; 2],
    doublings: i32,
    blacks_out: bool,
) {
    let running =
        burden(cx, source, victim).map(|(id, effect)| (id, effects::number(effect, HTC_OWED)));
    let taken = if blacks_out { black_out(cx, victim) } else { 0 };
    let owed = running.map_or(0, |(_, owed)| owed);
    let numbers = [doublings, spare(cx, source), taken.max(owed)];
    // A whole Round without concentration undoes any mass, whatever has become of the source.
    let effect = Effect {
        ends_at: Some(clock::after(cx, 2)),
        ..weighing(source, victim, numbers)
    };
    match running {
        Some((id, _)) => replace(cx, id, effect),
        None => drop(effects::start(cx, effect)),
    }
}

/// Returns the HTC that it takes.
fn black_out(cx: &mut Decision, victim: CharacterId) -> i32 {
    let figures = Stats::of(cx, victim);
    let htc = figures.character.hits.htc.max(0) + extra_hits::at_hand(figures).htc;
    injury::wound(cx, victim, Hits { htc, htk: 0 }, 0);
    htc
}

fn weighing(
    source: CharacterId,
    victim: CharacterId,
    numbers @ [doublings, _, htc_owed]: [i32; 3],
) -> Effect {
    let mut effect = mass_self::doubled(WEIGHED_DOWN, victim);
    if doublings >= PINNED_AT {
        effect.modifiers = vec![modifier(
            WEIGHED_DOWN,
            Stat::PushBackThreshold,
            5 * doublings.min(3),
        )];
        effect.halved.clear();
        effect.zeroed = vec![Stat::Move.into(), Stat::Frames.into()];
    }
    effect.granted_powers.push(HeldPower {
        grade: doublings.unsigned_abs(),
        ..held::held(BURDENED.key)
    });
    if htc_owed > 0 {
        effect.granted_powers.push(held::held(BLACKED_OUT.key));
    }
    let numbers = [DOUBLINGS, SPARE, HTC_OWED]
        .into_iter()
        .zip(numbers)
        .filter(|(_, amount)| *amount != 0);
    Effect {
        source: source.0,
        power: KEY.to_owned(),
        numbers: numbers
            .map(|(name, amount)| Term {
                name: name.to_owned(),
                amount,
            })
            .collect(),
        ..effect
    }
}

fn replace(cx: &mut Checking, id: u32, effect: Effect) {
    let (victim, source) = (CharacterId(effect.character), CharacterId(effect.source));
    let doublings = effects::number(&effect, DOUBLINGS);
    effects::change(
        cx,
        id,
        |table| {
            let text = format!("is at {} times their mass", 1 << doublings);
            Telling::detail([victim, source], table.name(victim), &text)
                .seen_by(Secrecy::Sheet(victim))
                .or_else(Secrecy::Open, text)
        },
        |running| *running = effect,
    );
}

/// Halves a victim's mass once for each of `frames`.
fn fade(cx: &mut Checking, id: u32, frames: i32, spare: i32) {
    let Some(old) = cx.game.effects.get(&id).cloned() else {
        return;
    };
    let doublings = effects::number(&old, DOUBLINGS) - frames;
    if doublings <= 0 {
        effects::end(cx, id);
    } else if frames > 0 || spare > effects::number(&old, SPARE) {
        let numbers = [doublings, spare, effects::number(&old, HTC_OWED)];
        let lighter = weighing(CharacterId(old.source), CharacterId(old.character), numbers);
        replace(
            cx,
            id,
            Effect {
                ends_at: old.ends_at,
                ..lighter
            },
        );
    }
}

/// The Frames that were left when the Round ended went without concentration.
fn tick(cx: &mut Decision, source: CharacterId, _: &HeldPower, _: u32) -> Decided {
    let idle: Vec<_> = burdens(cx, source)
        .map(|(id, effect)| (id, effects::number(effect, SPARE)))
        .collect();
    for (id, frames) in idle {
        let left = spare(cx, source);
        fade(cx, id, frames, left);
    }
    Ok(())
}

fn revive(cx: &mut Checking, effect: &Effect) {
    let (victim, htc) = (
        CharacterId(effect.character),
        effects::number(effect, HTC_OWED),
    );
    if htc > 0 {
        recovery::restore(
            cx,
            victim,
            Remedy::NormalMass,
            Hits { htc, htk: 0 },
            "normal mass",
        );
    }
}
