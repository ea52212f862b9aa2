//! The Judo Throw, which is declared before a melee attack's strike roll (GH-RESP-15, GH-R06).

use longbox_rules::{CharacterId, Decided, Offer, Secrecy, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::forms::d6;
use crate::model::frames::Frames;
use crate::model::noted_roll::NotedRoll;
use crate::model::{Decision, Table, tables};
use crate::proto::{
    AttackForm, DamageDice, Harm, HoldKind, JudoDeclared, JudoRolled, Quality, ResponseChosen,
};
use crate::rules::attack::damage::{self, Onto};
use crate::rules::attack::price::Price;
use crate::rules::attack::response_roll::{Attempt, Threat};
use crate::rules::attack::strike_roll::{Mark, Strike};
use crate::rules::attack::{self, declare, respond};
use crate::rules::criticals::hindrances;
use crate::rules::harm::mishap;
use crate::rules::hero_points::trials;
use crate::rules::holds::{self, grip, outcome, throw};
use crate::rules::movement::knocks;
use crate::rules::pipeline::Stage;
use crate::rules::questions::Question;
use crate::rules::time::slots;
use crate::rules::{able, effects, harm, touch};
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::trial::{Course, Trial};

const JUDO: &str = "judo";
const NO_JUDO: &str = "no-judo";
const D3: DamageDice = DamageDice {
    sides: 3,
    ..d6(1, 0)
};

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |table, attack| {
        attack.strike.is_none() && !attack.grasp.judo_declared && grade(table, attack).is_some()
    },
    run: |cx, attack| {
        let first_roll = match attack.form.grip.map(|grip| grip.kind()) {
            Some(kind) if kind == HoldKind::Grab || crate::model::holds::is_bear_hug(kind) => {
                "grab"
            }
            _ => "strike",
        };
        if !cx.author_sees_sheet_of(attack.target) {
            cx.check_next_die(first_roll, 20)?;
        }
        // Whoever names another response in advance has chosen against judo.
        let wishes = cx.answers_in_advance(attack.target).unwrap_or_default();
        if wishes.is_empty() || wishes.iter().any(|wish| wish == JUDO) {
            cx.ask(attack.target, QUESTION.topic, attack.id);
        }
        Ok(())
    },
    asks: Some(&QUESTION),
};

pub const QUESTION: Question = Question {
    topic: JUDO,
    answers: &[
        (
            JUDO,
            "Before a melee strike roll, try to grab and throw the attacker",
        ),
        (
            NO_JUDO,
            "Let the strike roll be made, and keep the other responses",
        ),
    ],
    offer,
    why_not: |table, id, option| {
        let attack = table.game.attacks.get(id).filter(|_| option == JUDO)?;
        full_price(table, &attack).err()
    },
    answered,
};

/// The target's Grade in judo, if they could use it against this attack.
fn grade(table: &Table, attack: &AttackInFlight) -> Option<i32> {
    let mut powers = Stats::of(table, attack.target).powers();
    let grade = powers.find_map(|(power, held)| Some((power.defence.judo_grade?)(held)))??;
    let possible = tables::is_melee(attack.form.attack_class())
        && !outcome::is_kept_up(attack)
        && !attack.form.grip.is_some_and(|grip| grip.unresisted)
        && table.cast.get(attack.attacker).is_some()
        && touch::is_tangible(table, attack.attacker)
        && able::can(table, attack.target, Deed::Handle)
        && hindrances::good_hands(table, attack.target) > 0
        && respond::may_respond(table, attack);
    possible.then_some(grade)
}

/// A Frame for the grab and one for the throw, if they can be found.
fn full_price(table: &Table, attack: &AttackInFlight) -> Decided<Price> {
    let price = Price::of(table, attack, Frames::ACTION);
    price.check(table, attack.target).map(|()| price)
}

fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(attack) = table.game.attacks.get(id) else {
        return;
    };
    let who = attack.target;
    offer.ask(|| format!("{} sees the {} coming.", table.name(who), attack.form.name));
    if let (Some(grade), Ok(price)) = (grade(table, &attack), full_price(table, &attack)) {
        offer.add(JUDO, || {
            let skill = Attempt::JudoThrow(grade).own(Stats::of(table, who));
            format!("Grab, then roll d6{skill}: 5 throws; no other response{price}")
        });
    }
    offer.add(NO_JUDO, || "Wait for the strike roll");
}

fn answered(cx: &mut Decision, id: u32, option: &str, _: &[String]) -> Decided {
    let Some(attack) = cx.game.attacks.get(id) else {
        return Ok(());
    };
    let (who, grade) = (attack.target, grade(cx, &attack).filter(|_| option == JUDO));
    let declared = JudoDeclared {
        attack: id,
        attempted: grade.is_some(),
    };
    cx.record(declared, |_| {
        Telling::bookkeeping([who], option).seen_by(Secrecy::Sheet(who))
    });
    let Some(grade) = grade else { return Ok(()) };

    let chosen = ResponseChosen {
        attack: id,
        response: JUDO.to_owned(),
    };
    cx.record(chosen, |table| {
        Telling::headline([who], format!("{} tries a judo throw", table.name(who)))
    });
    let roll = grab(cx, &attack)?.about(id).keeping([grade]);
    trials::settle(cx, &GRAB, roll)
}

/// It keeps the Grade in judo.
pub const GRAB: Trial = Trial::waiting("judo-grab", |cx, roll| {
    let Some(attack) = cx.game.attacks.get(roll.subject) else {
        return Ok(());
    };
    let time = if roll.succeeds() {
        Frames::ACTION
    } else {
        Frames::ONE
    };
    Price::of(cx, &attack, time).pay(cx, attack.target);
    if roll.succeeds() {
        roll_throw(cx, &attack, roll.figure(0))?;
    }
    Ok(())
});

pub const THROW: Trial = Trial {
    key: JUDO,
    results: &[
        "a failure",
        "a throw",
        "a throw that hurts",
        "a throw that hurts and costs 2 frames",
    ],
    course: Course::Waits(throw),
};

fn grab(cx: &mut Decision, attack: &AttackInFlight) -> Decided<NotedRoll> {
    let (order, foe) = (grip::grab(), attack.attacker);
    let mut plan = Plan::new(cx, attack.target, foe, &order)?;
    Threat::of_attack(attack).weigh_on(cx, &mut plan);
    let strike = Strike::planned(cx, &plan, Mark::Handhold(foe));
    let grab = strike.roll(cx, "grab")?.never_critical();
    let rolled = JudoRolled {
        attack: attack.id,
        roll: Some(grab.roll.clone()),
        throw: false,
        succeeded: grab.hit,
    };
    cx.record(rolled, |_| grab.telling(""));
    declare::follow_through(cx, &plan);
    Ok(grab.noted())
}

fn roll_throw(cx: &mut Decision, attack: &AttackInFlight, grade: i32) -> Decided {
    let (who, foe) = (attack.target, attack.attacker);
    let roll = Attempt::JudoThrow(grade).roll(cx, who, &Threat::of_attack(attack))?;
    let result = tables::JUDO_THROW.at(roll.check.total);
    let rolled = JudoRolled {
        attack: attack.id,
        roll: Some(roll.check.clone()),
        throw: true,
        succeeded: result.is_some(),
    };
    cx.record(rolled, |_| match result {
        Some(_) => roll.telling(": thrown").outcome("success"),
        None => roll.telling(": fails").outcome("failure"),
    });
    let steps = tables::JUDO_THROW.0.iter().skip(1).map(|&(least, _)| least);
    let noted = NotedRoll::high(who, roll.check.total, steps);
    trials::settle(cx, &THROW, noted.against(foe).about(attack.id))
}

fn throw(cx: &mut Decision, roll: &NotedRoll) -> Decided {
    let (Some(attack), Some((frames_lost, hurts))) = (
        cx.game.attacks.get(roll.subject),
        tables::JUDO_THROW.at(roll.total),
    ) else {
        return Ok(());
    };
    let (who, foe) = (attack.target, attack.attacker);
    if mishap::is_escaped_by(cx, foe)? {
        cx.remark(|table| Telling::detail([foe], table.name(foe), "stays up after all"));
        return Ok(());
    }
    attack::end(cx, &attack);
    if hurts {
        hurt(cx, who, foe)?;
    }
    let hour = cx.roll(who, "direction", 1, 12)?.total();
    cx.remark(|table| {
        Telling::detail(
            [foe],
            table.name(foe),
            format!("thrown towards {hour} o'clock"),
        )
    });
    holds::part(cx, foe);
    effects::displace(cx, foe);
    knocks::judo(cx, who, foe, hour);
    throw::floor(cx, foe);
    slots::lose(cx, foe, Frames::whole(frames_lost), "lost");
    Ok(())
}

fn hurt(cx: &mut Decision, who: CharacterId, foe: CharacterId) -> Decided {
    let figures = Stats::of(cx, who);
    let fist = arsenal::find(figures, grip::bare_handed(figures)).unwrap_or_default();
    let form = AttackForm {
        htc: Some(d6(2, 0)),
        htk: Some(D3),
        ..fist
    };
    let damage = damage::of_blow(cx, who, &form, "damage", Onto::Htc)?;
    let harm = Harm {
        victim: foe.0,
        source: who.0,
        damage: Some(damage),
        impact: damage.htc,
        weapon_class: Some(form.weapon_class),
        qualities: vec![Quality::Concussive.into()],
        escape_is_settled: true,
        ..Harm::default()
    };
    harm::begin(cx, harm);
    Ok(())
}
