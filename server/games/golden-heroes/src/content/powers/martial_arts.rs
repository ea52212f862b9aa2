//! Martial Arts (GH-POW-martial-arts). Each Grade goes to one style: `martial-arts:3:oriental=2:pugilism=1`.

use longbox_rules::{CharacterId, Decided, names};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::forms::{FIST, d6};
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, Decision};
use crate::proto::{AttackClass, AttackForm, Effect, HeldPower, Stat, Term};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, Detail, Power, SheetHooks, StatHooks, TimeHooks,
};
use crate::stats::{held, weapons};
use crate::text;

pub const KEY: &str = "martial-arts";
/// Places one Grade; the other way to write what `oriental=2` does.
const STYLE: &str = "style";
pub const JUDO: &str = "judo";
const ORIENTAL: &str = "oriental";
const PUGILISM: &str = "pugilism";
const SUNDAY_PUNCH: &str = "sunday-punch";
/// The memory of who has been dealt one in this fight.
const THROWN: EffectKey = EffectKey::new("sunday punches");

pub const POWER: Power = Power {
    top_grade: 5,
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: STYLE,
                most: 5,
            },
            Detail::Number {
                key: ORIENTAL,
                least: 1,
                most: 3,
            },
            Detail::Number {
                key: PUGILISM,
                least: 1,
                most: 2,
            },
            Detail::Number {
                key: JUDO,
                least: 1,
                most: 1,
            },
        ],
        check,
        asks: &[Ask {
            repeats: true,
            ..Ask::each_grade(STYLE, &[ORIENTAL, PUGILISM])
        }],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify: |_, arts, stat, sum| {
            if stat == Stat::Dodge && styles(arts).0 >= 2 {
                sum.add("Martial Arts", 1);
            }
        },
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: |owner, arts, forms| {
            let (oriental, pugilism) = styles(arts);
            arm_oriental(owner, oriental, forms);
            arm_pugilism(pugilism, forms);
        },
        before_own_attack: once_per_opponent,
        after_own_attack: Some(remember_sunday_punch),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        judo_grade: Some(|arts| {
            let bought = held::number(arts, JUDO).is_some_and(|bought| bought > 0);
            bought.then(|| held::grade(arts))
        }),
        ..DefenceHooks::NONE
    },
    time: TimeHooks {
        after_time_passes: Some(forget_after_the_fight),
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

/// The Grades in Oriental and in Pugilism. Those that the sheet does not place go to Oriental first.
fn styles(arts: &HeldPower) -> (i32, i32) {
    let grade = held::grade(arts);
    match (held::number(arts, ORIENTAL), held::number(arts, PUGILISM)) {
        (Some(oriental), Some(pugilism)) => (oriental, pugilism),
        (Some(oriental), None) => (oriental, grade - oriental),
        (None, Some(pugilism)) => (grade - pugilism, pugilism),
        (None, None) => {
            let placed = |style| {
                held::choices(arts, STYLE)
                    .filter(|&found| found == style)
                    .count() as i32
            };
            let oriental = (grade - placed(PUGILISM)).min(3).max(placed(ORIENTAL));
            (oriental, (grade - oriental).max(placed(PUGILISM)))
        }
    }
}

fn check(arts: &HeldPower) -> Decided {
    held::choices(arts, STYLE)
        .try_for_each(|style| names::choose(STYLE, style, [(ORIENTAL, ()), (PUGILISM, ())]))?;
    let (oriental, pugilism) = styles(arts);
    if oriental + pugilism == held::grade(arts)
        && (0..=3).contains(&oriental)
        && (0..=2).contains(&pugilism)
    {
        return Ok(());
    }
    let hint = "Share it out as in `martial-arts:3:oriental=2:pugilism=1`, with at most 3 and 2.";
    Err(forbidden(
        "GH-POW-martial-arts",
        "The styles do not add up to the Grade of Martial Arts.",
        hint,
    ))
}

/// GH-POW-martial-oriental: a `kick` to stun and a `chop` to wound, each in one Frame.
fn arm_oriental(owner: Stats, grade: i32, forms: &mut Vec<AttackForm>) {
    let (blows, class, weapon_class) = match grade {
        ..=0 => return,
        1 => (
            ["one-handed-concussive", "one-handed-penetrative"],
            AttackClass::MartialArts,
            3,
        ),
        2 => (
            ["two-handed-concussive", "two-handed-penetrative"],
            AttackClass::MartialArts,
            3,
        ),
        3.. => (
            ["two-handed-concussive", "two-handed-penetrative"],
            AttackClass::MartialMastery,
            4,
        ),
    };
    for (name, like) in ["kick", "chop"].into_iter().zip(blows) {
        forms.extend(
            weapons::of_power(owner, KEY, name, like).map(|blow| AttackForm {
                attack_class: class.into(),
                weapon_class: blow.weapon_class.max(weapon_class),
                half_frames: Frames::ONE.halves(),
                ..blow
            }),
        );
    }
}

/// GH-POW-martial-pugilism
fn arm_pugilism(grade: i32, forms: &mut Vec<AttackForm>) {
    let Some(fist) = forms.iter_mut().find(|form| form.name == FIST && grade > 0) else {
        return;
    };
    fist.set_attack_class(AttackClass::MartialArts);
    fist.weapon_class = fist.weapon_class.max(3);
    if grade >= 2 {
        (fist.htc, fist.htk) = (Some(d6(2, 6)), Some(d6(1, 0)));
    }
    let mut haymaker = AttackForm {
        name: SUNDAY_PUNCH.to_owned(),
        power: KEY.to_owned(),
        half_frames: Frames::ACTION.halves(),
        htc: Some(d6(3, 12)),
        htk: Some(d6(1, 0)),
        ..fist.clone()
    };
    haymaker
        .modifiers
        .push(modifier("Sunday Punch", Stat::Strike, 2));
    forms.push(haymaker);
}

/// The Sunday Punches that a pugilist has thrown, as one effect that counts their opponents.
fn thrown<'a>(owner: Stats<'a>) -> Option<(u32, &'a Effect)> {
    effects::find(owner.table, owner.who, THROWN)
}

fn once_per_opponent(owner: Stats, _: &HeldPower, plan: &mut Plan) {
    let used = thrown(owner)
        .is_some_and(|(_, punches)| effects::number(punches, &plan.target.to_string()) > 0);
    if plan.form.name == SUNDAY_PUNCH && used {
        let message = format!(
            "{} has had their Sunday Punch already.",
            owner.table.name(plan.target)
        );
        plan.objections.push(forbidden(
            "GH-POW-martial-pugilism",
            message,
            "Use `--with fist`.",
        ));
    }
}

fn remember_sunday_punch(cx: &mut Checking, _: &HeldPower, plan: &Plan) {
    if plan.form.name != SUNDAY_PUNCH {
        return;
    }
    let opponent = Term {
        name: plan.target.to_string(),
        amount: 1,
    };
    match thrown(Stats::of(cx, plan.attacker)).map(|(id, _)| id) {
        Some(id) => effects::change(
            cx,
            id,
            |_| text::effects::remembered(plan.attacker, THROWN.name()),
            |punches| punches.numbers.push(opponent),
        ),
        None => effects::remember(cx, plan.attacker, THROWN, vec![opponent], None),
    }
}

fn forget_after_the_fight(cx: &mut Decision, who: CharacterId, _: &HeldPower, _: u32) -> Decided {
    if cx.game.fight.is_none() {
        effects::forget(cx, who, THROWN);
    }
    Ok(())
}
