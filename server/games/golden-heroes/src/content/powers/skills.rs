//! Skills (GH-POW-skills), one to a Grade: `skills:2:skill=gymnastics:skill=pilot`. Any name will do,
//! and four have figures (GH-POW-skills-rated).

use longbox_rules::{Decided, Refusal, Secrecy, Telling};

use crate::content::powers::agility::SURE_FOOTED;
use crate::content::powers::overlooked::{self, UNNOTICED};
use crate::forbidden;
use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::noted_roll::NotedRoll;
use crate::model::sum::{Sum, modifier};
use crate::proto::{Effect, HeldPower, HoldKind, Stat};
use crate::rules::criticals::hindrances;
use crate::rules::hero_points::trials;
use crate::rules::{effects, holds};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, Detail, MovementHooks, OPEN_ENDED, Power, SheetHooks, StatHooks,
};
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::uses::{Call, Param, Price, Use};
use crate::stats::movement::{Medium, Way, pace_aloft};

const KEY: &str = "skills";
const RULE: &str = "GH-POW-skills-rated";
const SKILL: &str = "skill";
pub const IN_SHADOWS: EffectKey = EffectKey::new("in shadows");

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    uses: &[DISGUISE, ESCAPE, HIDE],
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: SKILL,
            most: OPEN_ENDED as usize,
        }],
        check: |skills| held::one_per_grade(skills, SKILL),
        asks: &[Ask::each_grade(
            SKILL,
            &[
                "computers",
                "disguise",
                "escapology",
                "gymnastics",
                "hide-in-shadows",
                "locksmith",
                "pilot",
                "stealth",
                "surgeon",
                "vocal",
            ],
        )
        .open()],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify: |owner, skills, stat, sum| match stat {
            _ if !has(skills, "gymnastics") || hindrances::has_pulled_muscle(owner) => {}
            Stat::Dodge => sum.add("Gymnastics", 1),
            Stat::Footing => sum.floor("Gymnastics", SURE_FOOTED),
            _ => {}
        },
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        after_own_hostility: Some(overlooked::end),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        escapes_notice,
        ..DefenceHooks::NONE
    },
    movement: MovementHooks {
        add_ways: |owner, skills, ways| {
            if has(skills, "gymnastics") && !hindrances::has_pulled_muscle(owner) {
                let pace = pace_aloft(owner, "Gymnastics", 1);
                let way = Way::new("somersaulting", "somersaults", KEY, pace);
                ways.push(way.through(Medium::Leap, 2));
            }
        },
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};

fn has(skills: &HeldPower, skill: &str) -> bool {
    held::choices(skills, SKILL).any(|found| found == skill)
}

const DISGUISE: Use = Use {
    params: &[
        Param::Number {
            key: "hindrances",
            least: 0,
            most: 20,
            default: Some(0),
        },
        Param::Number {
            key: "helps",
            least: 0,
            most: 20,
            default: Some(0),
        },
    ],
    does: "tries a disguise",
    unnoticed: true,
    known: |_, skills, usage| has(skills, usage.name),
    price: |_, _| Ok(Price::of(Frames::NONE)),
    claims: |call, made| {
        call.claim(&["helps"], call.number("helps") > 0, made);
        call.claim(&["hindrances"], false, made);
    },
    perform: disguise,
    moves_the_body: true,
    ..Use::named(
        "disguise",
        RULE,
        "Pass as someone else: 100%, -10 a hindrance, +5 a help",
    )
};

fn disguise(cx: &mut Decision, call: &Call) -> Decided {
    let mut chance = Sum::of("skill", 100);
    chance.add("hindrances", -10 * call.number("hindrances"));
    chance.add("helps", 5 * call.number("helps"));
    let secrecy = Secrecy::Sheet(call.who);
    let rolled = cx
        .roll_seen_by(secrecy, call.who, "disguise", 1, 100)?
        .total();
    let (verdict, outcome) = if rolled <= chance.total() {
        ("it holds", "success")
    } else {
        ("seen through", "failure")
    };
    cx.remark(|_| {
        let text = format!(
            "{rolled}, needs at most {} ({}): {verdict}",
            chance.total(),
            chance.working()
        );
        Telling::detail([call.who], "disguise", text)
            .seen_by(secrecy)
            .outcome(outcome)
    });
    trials::settle(cx, &TRIAL, NotedRoll::low(call.who, rolled, chance.total()))
}

/// What comes of a disguise is the referee's to tell.
pub const TRIAL: Trial = Trial::waiting("disguise", |_, _| Ok(()));

const ESCAPE: Use = Use {
    does: "works free",
    known: |owner, skills, usage| {
        let mut holds = owner.table.game.holds.on(owner.who);
        has(skills, usage.name) && holds.any(|(_, hold)| hold.kind() == HoldKind::Binding)
    },
    price: |owner, _| {
        let mut price = Price::of(Frames::ACTION);
        // GH-R65
        price
            .objections
            .extend(owner.table.game.fight.is_some().then(|| {
                let message = "Escapology takes more time than a fight gives.";
                forbidden(RULE, message, "`struggle` free, or wait until it is over.")
            }));
        Ok(price)
    },
    perform: |cx, call| {
        holds::end_those(cx, |_, hold| {
            hold.victim == call.who.0 && hold.kind() == HoldKind::Binding
        });
        Ok(())
    },
    ..Use::named("escapology", RULE, "Get out of any binding, given time")
};

const HIDE: Use = Use {
    does: "slips into the shadows",
    unnoticed: true,
    known: |owner, skills, usage| {
        has(skills, usage.name) && effects::find(owner.table, owner.who, IN_SHADOWS).is_none()
    },
    price: |_, _| Ok(Price::of(Frames::ONE)),
    perform: hide,
    moves_the_body: true,
    ..Use::named(
        "hide-in-shadows",
        RULE,
        "Be overlooked until you attack; attackers take -3 until you drop it",
    )
};

fn hide(cx: &mut Decision, call: &Call) -> Decided {
    let hiding = Effect {
        source: call.who.0,
        power: KEY.to_owned(),
        modifiers: vec![modifier(IN_SHADOWS.name(), Stat::StrikeAgainst, -3)],
        upkeep: Some(Default::default()),
        ..IN_SHADOWS.on(call.who)
    };
    effects::start_with_parts(cx, hiding, &UNNOTICED.on(call.who), &[call.who]);
    Ok(())
}

fn escapes_notice(owner: Stats) -> Option<Refusal> {
    let has = |key| effects::find(owner.table, owner.who, key).is_some();
    (has(IN_SHADOWS) && has(UNNOTICED))
        .then(|| overlooked::refusal(owner, RULE, "has not been noticed in the shadows"))
}
