//! Control (GH-POW-psi-control): taking over a body, by touch or through a mind link.

use longbox_rules::{CharacterId, Decided, Refusal};

use super::{SCHOOL, telepathy};
use crate::content::powers::arts::{self, School, trance};
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::contest::ContestInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision, Table};
use crate::proto::{
    AttackClass, AttackForm, Contest, Effect, HeldPower, Quality, ResponseResult, Stat, Upkeep,
};
use crate::rules::{contest, harm};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Plan, Stakes};
use crate::stats::hooks::power::{DefenceHooks, Power, StatHooks};
use crate::stats::hooks::uses::{Call, Contact, Price, Targets, Use};

const RULE: &str = "GH-POW-psi-control";
/// The keyword of the art, its use and its touch.
const KEY: &str = "control";
const POINTS: i32 = 10;
/// For each victim in each later Round, which not even a speciality can halve (GH-R29).
const UPKEEP: i32 = 1;

pub const USE: Use = Use {
    does: "uses Control",
    targets: Targets::foes(1, 1),
    contact: Contact::Unneeded,
    price,
    perform: |cx, call| {
        attempt(cx, call.who, call.target());
        Ok(())
    },
    ..School::art(
        KEY,
        RULE,
        "Take over a body through a mind link, or renew the hold for an hour",
    )
};

pub const STAKES: Stakes = Stakes {
    key: KEY,
    won: seize,
    lost: lose_hold,
};

/// For the victims whom a psychic must hold again on trying for another.
pub const RENEWAL: Stakes = Stakes {
    key: "control-renewal",
    won: |cx, contest| {
        let still_held = trance::master(cx, contest.victim, trance::CONTROLLED) == contest.attacker;
        if still_held {
            seize(cx, contest)
        } else {
            Ok(())
        }
    },
    lost: lose_hold,
};

pub const CONTROLLED: Power = Power {
    stats: StatHooks {
        modify: |_, _, stat, sum| {
            if stat == Stat::Frames {
                sum.cap(trance::CONTROLLED.name(), 2);
            }
        },
        ..StatHooks::NONE
    },
    defence: DefenceHooks {
        protection: Some(trance::BROKEN_BY_A_BLOW),
        ..DefenceHooks::NONE
    },
    ..Power::named(trance::CONTROLLED.name())
};

fn victims(table: &Table, psychic: CharacterId) -> Vec<CharacterId> {
    let everyone = table.cast.iter().map(|found| found.id);
    everyone
        .filter(|&who| trance::master(table, who, trance::CONTROLLED) == Some(psychic))
        .collect()
}

fn too_many(psychic: Stats, target: CharacterId) -> Option<Refusal> {
    let most = (psychic.get(Stat::Ego) / 6).max(1);
    let held = victims(psychic.table, psychic.who);
    (!held.contains(&target) && held.len() >= most.unsigned_abs() as usize).then(|| {
        let message = format!(
            "{} can control only {most} at a time.",
            psychic.table.name(psychic.who)
        );
        forbidden(RULE, message, "`drop` those who are controlled first.")
    })
}

fn price(psychic: Stats, call: &Call) -> Decided<Price> {
    let (table, target) = (psychic.table, call.target());
    let mut price = SCHOOL.price(POINTS);
    price.objections.extend(too_many(psychic, target));
    if !telepathy::is_linked(table, call.who, target) && !victims(table, call.who).contains(&target)
    {
        let message = format!("There is no mind link with {}.", table.name(target));
        price.objections.push(forbidden(
            RULE,
            message,
            "Use `telepathy` first, or touch them: `attack` --with control.",
        ));
    }
    Ok(price)
}

pub fn touch(psychic: Stats, held: &HeldPower) -> Option<AttackForm> {
    arts::knows(held, KEY).then(|| AttackForm {
        name: KEY.to_owned(),
        power: SCHOOL.key.to_owned(),
        attack_class: AttackClass::Melee.into(),
        weapon_class: psychic.get(Stat::WeaponClass),
        half_frames: Frames::ACTION.halves(),
        against_defence_class: Some(6),
        // It does no HTC or HTK (GH-R66).
        qualities: vec![Quality::IgnoresForceFields.into()],
        cost: Some(SCHOOL.cost(arts::payable(held, KEY, POINTS))),
        ..AttackForm::default()
    })
}

pub fn aim(psychic: Stats, plan: &mut Plan) {
    if plan.form.name == KEY {
        plan.objections.extend(too_many(psychic, plan.target));
    }
}

/// A touch does no harm, and even a glancing one is enough.
pub fn landed(cx: &mut Checking, attack: &AttackInFlight, harm: &HarmInFlight) {
    if attack.form.name == KEY {
        harm::end(cx, harm);
        if attack.result != ResponseResult::Parried {
            attempt(cx, attack.attacker, attack.target);
        }
    }
}

/// Attacks the target's mind, or that of whoever controls them, and then each earlier victim's.
fn attempt(cx: &mut Checking, psychic: CharacterId, target: CharacterId) {
    let rival = trance::master(cx, target, trance::CONTROLLED).filter(|&master| master != psychic);
    let attack = contest::mental(cx, psychic, rival.unwrap_or(target), KEY);
    contest::begin(
        cx,
        Contest {
            victim: rival.map_or(0, |_| target.0),
            ..attack
        },
    );
    for victim in victims(cx, psychic)
        .into_iter()
        .filter(|&victim| victim != target)
    {
        contest::begin(cx, contest::mental(cx, psychic, victim, RENEWAL.key));
    }
}

fn seize(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    let effect = Effect {
        name: trance::CONTROLLED.to_string(),
        character: contest.victim.0,
        source: contest.declared.attacker,
        power: SCHOOL.key.to_owned(),
        upkeep: Some(Upkeep {
            cost: Some(SCHOOL.cost(UPKEEP)),
            ..Upkeep::default()
        }),
        ..Effect::default()
    };
    trance::impose(cx, effect);
    Ok(())
}

fn lose_hold(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    trance::slip(cx, contest.victim, trance::CONTROLLED, contest.attacker);
    Ok(())
}
