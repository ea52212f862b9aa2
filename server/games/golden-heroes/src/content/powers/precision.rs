//! Precision (GH-POW-precision): one form of attack that finds the right spot.

use longbox_rules::{Decided, Secrecy, Telling};

use super::weapon_skill;
use crate::forbidden;
use crate::model::forms::{self, FIST};
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Decision, tables};
use crate::proto::{AttackForm, CharacterSheet, HeldPower, Modifier, Quality, SizedUp, Stat};
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{AttackHooks, Detail, Power, SheetHooks};
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};
use crate::stats::{held, weapons};

const RULE: &str = "GH-POW-precision";
const NAME: &str = "Precision";
/// The form that it applies to; a fist if none is written.
const ATTACK: &str = "attack";
const FRAMES: &str = "frames";
/// The Damage Modifier of Grade 2, and of each Frame spent sizing up.
const BONUS: i32 = 5;
const MOST_FRAMES: i32 = 100;

pub const POWER: Power = Power {
    top_grade: 2,
    uses: &[SIZE_UP],
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: ATTACK,
            most: 1,
        }],
        asks: &[Ask::one(ATTACK, &[]).among(attacks).open()],
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        with_any_blow,
        strengthens: |_, precision, form| applies(precision, form),
        before_own_attack: aim,
        ..AttackHooks::NONE
    },
    ..Power::named("precision")
};

/// The likely attacks of a hero with this sheet.
fn attacks(sheet: &CharacterSheet, _: &HeldPower) -> Vec<&'static str> {
    let has = |key| sheet.powers.iter().any(|held| held.name == key);
    let of_powers = [
        ("energy-attack", "energy"),
        ("claws", "claws"),
        ("stunner", "stunner"),
    ];
    let of_powers = of_powers
        .into_iter()
        .filter_map(|(power, attack)| has(power).then_some(attack));
    let weapons = weapon_skill::weapons(sheet).into_iter();
    let weapons = weapons.filter_map(|weapon| weapons::choose(weapon).ok());
    [FIST].into_iter().chain(of_powers).chain(weapons).collect()
}

const SIZE_UP: Use = Use {
    does: "draws a bead",
    targets: Targets::foes(1, 1),
    params: &[Param::Number {
        key: FRAMES,
        least: 1,
        most: 4,
        default: Some(1),
    }],
    unnoticed: true,
    known: |_, precision, _| precision.grade >= 2,
    price: |_, call| Ok(Price::of(Frames::whole(call.number(FRAMES).unsigned_abs()))),
    perform: size_up,
    ..Use::named(
        "size-up",
        RULE,
        "Study a target: +5 damage on the next precise attack for each Frame",
    )
};

fn size_up(cx: &mut Decision, call: &Call) -> Decided {
    let (who, target) = (call.who, call.target());
    let frames =
        (cx.game.approaches.frames_sizing_up(who, target) + call.number(FRAMES)).min(MOST_FRAMES);
    cx.record(
        SizedUp {
            character: who.0,
            target: target.0,
            frames,
        },
        |_| {
            Telling::detail(
                [who, target],
                "sizing up",
                format!("damage +{} so far", BONUS * frames),
            )
            .seen_by(Secrecy::Sheet(who))
        },
    );
    Ok(())
}

fn applies(precision: &HeldPower, form: &AttackForm) -> bool {
    form.name == held::choices(precision, ATTACK).next().unwrap_or(FIST)
}

fn with_any_blow(
    _: Stats,
    precision: &HeldPower,
    form: &AttackForm,
    modifiers: &mut Vec<Modifier>,
) {
    if applies(precision, form) {
        modifiers.push(modifier(NAME, Stat::CriticalRange, 1));
        modifiers.extend((precision.grade >= 2).then(|| modifier(NAME, Stat::Damage, BONUS)));
    }
}

/// What only an attack has time for: the trade, the sizing up and the ricochet.
fn aim(owner: Stats, precision: &HeldPower, plan: &mut Plan) {
    if !applies(precision, &plan.form) {
        return;
    }
    plan.form.qualities.push(Quality::Precise.into());
    let traded = -plan.order.precision;
    let frames = (owner.table.game.approaches).frames_sizing_up(owner.who, plan.target);
    let changes = [
        (NAME, Stat::Strike, traded),
        (NAME, Stat::Response, traded),
        ("sizing up", Stat::Damage, BONUS * frames),
    ];
    let changes = changes.into_iter().filter(|(_, _, amount)| *amount != 0);
    plan.modifiers
        .extend(changes.map(|(name, stat, amount)| modifier(name, stat, amount)));

    let ranged = !tables::is_melee(plan.form.attack_class());
    if ranged
        && !plan.order.also_caught.is_empty()
        && !forms::has_quality(&plan.form, Quality::Burst)
    {
        plan.form.qualities.push(Quality::Burst.into());
        plan.objections.push(forbidden(
            RULE,
            "A ricochet needs the referee's say.",
            "They allow it with --force.",
        ));
    }
}
