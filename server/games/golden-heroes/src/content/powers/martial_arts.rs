//! Martial Arts (GH-POW-martial-arts). Each Grade goes to one style: `martial-arts:3:oriental=2:pugilism=1`.

use longbox_rules::{CharacterId, Decided, names};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::forms::{self, FIST, FOOT, d6};
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, Decision, tables};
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
const TOP_ORIENTAL: i32 = 3;
const TOP_PUGILISM: i32 = 2;
const KICK: &str = "kick";
const CHOP: &str = "chop";
/// What Grade 2 of either style adds to the HTC and the HTK of a blow that stuns.
const HEAVIER_BLOW: i32 = 6;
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
                most: TOP_ORIENTAL,
            },
            Detail::Number {
                key: PUGILISM,
                least: 1,
                most: TOP_PUGILISM,
            },
            Detail::Number {
                key: JUDO,
                least: 1,
                most: 1,
            },
        ],
        check,
        merge,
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
        add_attacks: add_oriental_blows,
        improve_attack: improve,
        add_variants: add_sunday_punch,
        strengthens: |_, arts, form| grade_with(arts, form) > 0,
        before_own_attack: once_per_opponent,
        after_own_attack: Some(remember_sunday_punch),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        // GH-R60
        adjust_parries: |_, _, forms| forms.retain(|form| !is_sunday_punch(form)),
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

/// The Grades in Oriental and in Pugilism. Those that the sheet does not place go to the style that it
/// gives no number, or else to Oriental first.
fn styles(arts: &HeldPower) -> (i32, i32) {
    let grade = held::grade(arts);
    let chosen = |style| -> i32 {
        let choices = held::choices(arts, STYLE);
        choices.map(|found| i32::from(found == style)).sum()
    };
    let numbers = (held::number(arts, ORIENTAL), held::number(arts, PUGILISM));
    let (mut oriental, mut pugilism) = (chosen(ORIENTAL), chosen(PUGILISM));
    if numbers != (None, None) {
        // Beside a number, a choice places only a Grade that is spare.
        let given = (numbers.0.unwrap_or(0), numbers.1.unwrap_or(0));
        let spare = (grade - given.0 - given.1).max(0);
        (oriental, pugilism) = (
            given.0 + oriental.min(spare),
            given.1 + pugilism.min((spare - oriental).max(0)),
        );
    }
    let spare = (grade - oriental - pugilism).max(0);
    let more_oriental = match numbers {
        (Some(_), None) => (spare - (TOP_PUGILISM - pugilism)).max(0),
        _ => spare.min(TOP_ORIENTAL - oriental).max(0),
    };
    (oriental + more_oriental, pugilism + spare - more_oriental)
}

fn check(arts: &HeldPower) -> Decided {
    held::choices(arts, STYLE)
        .try_for_each(|style| names::choose(STYLE, style, [(ORIENTAL, ()), (PUGILISM, ())]))?;
    let (oriental, pugilism) = styles(arts);
    if oriental + pugilism == held::grade(arts)
        && (0..=TOP_ORIENTAL).contains(&oriental)
        && (0..=TOP_PUGILISM).contains(&pugilism)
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

/// Each style is the better of the two.
fn merge(own: &mut HeldPower, lent: &HeldPower) {
    let (had, given) = (styles(own), styles(lent));
    let best = [
        (ORIENTAL, had.0.max(given.0)),
        (PUGILISM, had.1.max(given.1)),
    ];
    own.grade = best.iter().map(|(_, grade)| grade.unsigned_abs()).sum();
    own.numbers.retain(|number| number.name == JUDO);
    own.numbers.extend(best.map(|(name, amount)| Term {
        name: name.to_owned(),
        amount,
    }));
}

/// GH-POW-martial-oriental: a `kick` to stun and a `chop` to wound, each in one Frame.
fn add_oriental_blows(owner: Stats, arts: &HeldPower, forms: &mut Vec<AttackForm>) {
    let chop = match styles(arts).0 {
        ..=0 => return,
        1 => "one-handed-penetrative",
        2.. => "two-handed-penetrative",
    };
    for (name, like) in [(KICK, FOOT), (CHOP, chop)] {
        let blow = weapons::of_power(owner, KEY, name, like);
        forms.extend(blow.map(|blow| AttackForm {
            half_frames: Frames::ONE.halves(),
            ..blow
        }));
    }
}

/// The Grade of the best style that has a use for a blow; 0 if neither has.
fn grade_with(arts: &HeldPower, form: &AttackForm) -> i32 {
    let (oriental, pugilism) = styles(arts);
    match form.name.as_str() {
        _ if !tables::is_melee(form.attack_class()) => 0,
        FIST => oriental.max(pugilism),
        FOOT => oriental,
        KICK | CHOP if form.power == KEY => oriental,
        _ => 0,
    }
}

/// GH-POW-martial-oriental, GH-POW-martial-pugilism. Only the Oriental style has a third Grade.
fn improve(_: Stats, arts: &HeldPower, form: &mut AttackForm) {
    let grade = grade_with(arts, form);
    let (class, weapon_class) = match grade {
        ..=0 => return,
        1 | 2 => (AttackClass::MartialArts, 3),
        3.. => (AttackClass::MartialMastery, 4),
    };
    forms::raise_class(form, class);
    form.weapon_class = form.weapon_class.max(weapon_class);
    if grade >= 2 && form.name != CHOP {
        // As a gain on a plain blow's 2d6 and 1d6-6, so that what other powers add is kept.
        for dice in [&mut form.htc, &mut form.htk].into_iter().flatten() {
            dice.adds += HEAVIER_BLOW;
        }
    }
}

/// GH-POW-martial-pugilism
fn add_sunday_punch(_: Stats, arts: &HeldPower, forms: &mut Vec<AttackForm>) {
    let fist = forms.iter().find(|form| form.name == FIST);
    let Some(fist) = fist.filter(|_| styles(arts).1 > 0) else {
        return;
    };
    let mut punch = AttackForm {
        name: SUNDAY_PUNCH.to_owned(),
        power: KEY.to_owned(),
        half_frames: Frames::ACTION.halves(),
        htc: Some(d6(3, 12)),
        htk: Some(d6(1, 0)),
        ..fist.clone()
    };
    punch
        .modifiers
        .push(modifier("Sunday Punch", Stat::Strike, 2));
    forms.push(punch);
}

fn is_sunday_punch(form: &AttackForm) -> bool {
    form.name == SUNDAY_PUNCH && form.power == KEY
}

/// The Sunday Punches that a pugilist has thrown, as one effect that counts their opponents.
fn thrown<'a>(owner: Stats<'a>) -> Option<(u32, &'a Effect)> {
    effects::find(owner.table, owner.who, THROWN)
}

fn once_per_opponent(owner: Stats, _: &HeldPower, plan: &mut Plan) {
    let used = thrown(owner)
        .is_some_and(|(_, punches)| effects::number(punches, &plan.target.to_string()) > 0);
    if is_sunday_punch(&plan.form) && used {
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
    if !is_sunday_punch(&plan.form) || cx.cast.get(plan.target).is_none() {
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
