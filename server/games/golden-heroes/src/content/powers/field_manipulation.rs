//! Field Manipulation (GH-POW-field-manipulation): small feats with one field, and attacks of two dice
//! that need no strike roll.

use longbox_rules::{Decided, Telling};

use super::affliction;
use crate::forbidden;
use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::forms::d6;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::proto::{AttackClass, AttackForm, Effect, Harm, HeldPower, Quality, Stat, Upkeep};
use crate::rules::uses::measuring;
use crate::rules::{effects, harm};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{
    AttackHooks, Detail, MovementHooks, Power, SheetHooks, StatHooks,
};
use crate::stats::hooks::uses::{Area, Call, Param, Price, Targets, Use};
use crate::stats::movement::{Medium, Way, pace_aloft};

const KEY: &str = "field-manipulation";
const RULE: &str = "GH-POW-field-manipulation";
const FIELD: &str = "field";

const ELECTRIC: &str = "electric";
const MAGNETIC: &str = "magnetic";
const MOLECULAR: &str = "molecular";
const TEMPERATURE: &str = "temperature";

const DICE: u32 = 2;
const HTK_DICE: &str = "htk-dice";
const WHAT: &str = "what";
const MAGNETISM: &str = "magnetism";
const SOLID_AIR: EffectKey = EffectKey::new("solid air");
/// As many as could crowd into a 2 m square.
const MOST_IN_A_SQUARE: usize = 4;

/// The types of energy that it does harm with.
const ELECTRICITY: &str = "electricity";
const HEAT: &str = "heat";
const COLD: &str = "cold";

pub const POWER: Power = Power {
    uses: &[
        FEAT,
        INVENTED_ATTACK,
        SHORT,
        DRAW_METAL,
        DEBRIS,
        AIR_SHIELD,
        SCORCH,
        FREEZE,
    ],
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: FIELD,
            most: 1,
        }],
        check: |power| {
            if is(power, "dimensional") {
                let hint = "Choose electric, magnetic, molecular, temperature or one of your own.";
                return Err(forbidden(RULE, "The dimensional field is withdrawn.", hint));
            }
            Ok(())
        },
        asks: &[Ask::one(FIELD, &[ELECTRIC, MAGNETIC, MOLECULAR, TEMPERATURE]).open()],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        // A leap goes up half as far as it goes along, which is one Frame's pace (GH-ENV-01).
        modify: |owner, power, stat, sum| {
            if stat == Stat::SafeJump && is(power, MAGNETIC) {
                sum.floor("a leap off metal", leap_off_metal(owner).pace.total());
            }
        },
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: |owner, power, forms| {
            forms.extend(is(power, MAGNETIC).then(|| repelled_metal(owner)))
        },
        needs_no_limbs: true,
        ..AttackHooks::NONE
    },
    movement: MovementHooks {
        // Pushing off from metal is Leaping at Grade 1 (GH-POW-field-magnetic).
        add_ways: |owner, power, ways| {
            ways.extend(is(power, MAGNETIC).then(|| leap_off_metal(owner)));
        },
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};

const FEAT: Use = Use {
    params: &[Param::Text { key: WHAT }],
    price: |_, _| Ok(Price::of(Frames::ONE)),
    perform: |cx, call| {
        if call.has(WHAT) {
            cx.remark(|_| Telling::detail([call.who], "feat", call.word(WHAT)));
        }
        Ok(())
    },
    ..Use::named(
        "field-feat",
        RULE,
        "Do a minor feat with the field, such as working a device",
    )
};

const INVENTED_ATTACK: Use = Use {
    targets: Targets::foes(1, 1),
    params: &[Param::Number {
        key: HTK_DICE,
        least: 0,
        most: DICE.cast_signed(),
        default: Some(0),
    }],
    known: |_, power, _| {
        [ELECTRIC, MAGNETIC, MOLECULAR, TEMPERATURE]
            .iter()
            .all(|field| !is(power, field))
    },
    perform: |cx, call| {
        let field = held::choices(&call.held, FIELD).next().unwrap_or_default();
        afflict(cx, call, &blow(call.number(HTK_DICE).unsigned_abs()), field)
    },
    ..Use::named(
        "field-attack",
        RULE,
        "Deal 2 dice, of HTC unless some are HTK",
    )
};

const SHORT: Use = Use {
    does: "shorts a source of electricity",
    targets: Targets::foes(1, 1),
    known: |_, power, _| is(power, ELECTRIC),
    perform: |cx, call| afflict(cx, call, &blow(1), ELECTRICITY),
    range: Some(20),
    ..Use::named(
        "short-circuit",
        "GH-POW-field-electric",
        "Short a source within 20 m: 1d6 HTC, 1d6 HTK",
    )
};

const DRAW_METAL: Use = Use {
    does: "draws loose metal in",
    targets: Targets::foes(1, 1),
    known: |_, power, _| is(power, MAGNETIC),
    perform: |cx, call| afflict(cx, call, &blow(0), ""),
    range: Some(20),
    ..Use::named(
        "draw-metal",
        "GH-POW-field-magnetic",
        "Pull up to 25 kg onto a foe within 20 m: 2d6 HTC",
    )
};

const DEBRIS: Use = Use {
    does: "brings debris down",
    targets: Targets::foes(1, 1),
    known: |_, power, _| is(power, MOLECULAR),
    perform: |cx, call| afflict(cx, call, &blow(0), ""),
    range: Some(6),
    ..Use::named(
        "debris",
        "GH-POW-field-molecular",
        "Drop debris on a foe within 6 m: 2d6 HTC",
    )
};

const AIR_SHIELD: Use = Use {
    does: "forms a shield of solid air",
    known: |_, power, _| is(power, MOLECULAR),
    price: |owner, call| match effects::find(owner.table, call.who, SOLID_AIR) {
        None => Ok(Price::of(Frames::ONE)),
        Some(_) => Err(forbidden(
            call.usage.rule,
            "The air is solid already.",
            "`status` shows it.",
        )),
    },
    perform: |cx, call| {
        let effect = Effect {
            source: call.who.0,
            power: KEY.to_owned(),
            modifiers: vec![modifier(SOLID_AIR.name(), Stat::DefenceClass, -1)],
            upkeep: Some(Upkeep::default()),
            ..SOLID_AIR.on(call.who)
        };
        effects::start(cx, effect);
        Ok(())
    },
    ..Use::named(
        "air-shield",
        "GH-POW-field-molecular",
        "Improve your Defence Class by 1",
    )
};

const SCORCH: Use = Use {
    does: "raises the temperature",
    targets: Targets::foes(1, MOST_IN_A_SQUARE),
    area: Some(Area::Square),
    known: |_, power, _| is(power, TEMPERATURE),
    perform: |cx, call| afflict(cx, call, &exposure(), HEAT),
    range: Some(20),
    ..Use::named(
        "scorch",
        "GH-POW-field-temperature",
        "Heat a 2 m square within 20 m: 2d6 HTC in full",
    )
};

const FREEZE: Use = Use {
    name: "freeze",
    summary: "Chill a 2 m square within 20 m: 2d6 HTC in full",
    does: "lowers the temperature",
    perform: |cx, call| afflict(cx, call, &exposure(), COLD),
    ..SCORCH
};

fn is(power: &HeldPower, field: &str) -> bool {
    held::choices(power, FIELD).any(|chosen| chosen == field)
}

/// Two dice that cut dividers as an Energy Attack does.
fn blow(htk_dice: u32) -> AttackForm {
    AttackForm {
        power: KEY.to_owned(),
        weapon_class: affliction::WEAPON_CLASS,
        half_frames: Frames::ACTION.halves(),
        htc: Some(d6(DICE - htk_dice, 0)),
        htk: Some(d6(htk_dice, 0)),
        modifiers: [Stat::HtcDivider, Stat::HtkDivider]
            .map(|stat| modifier(FIELD, stat, -2))
            .into(),
        ..AttackForm::default()
    }
}

/// Heat or cold, which only an Energy Immunity keeps out (GH-POW-field-temperature).
fn exposure() -> AttackForm {
    AttackForm {
        qualities: [Quality::IgnoresDividers, Quality::IgnoresForceFields]
            .map(i32::from)
            .into(),
        ..blow(0)
    }
}

/// It is Leaping at Grade 1 (GH-POW-field-magnetic).
fn leap_off_metal(owner: Stats) -> Way {
    let pace = pace_aloft(owner, MAGNETISM, 1);
    Way {
        step: Frames::ACTION,
        ..Way::new(MAGNETISM, "leaps off metal", KEY, pace).through(Medium::Leap, 2)
    }
}

/// The one attack of the power that must be aimed (GH-POW-field-magnetic).
fn repelled_metal(owner: Stats) -> AttackForm {
    AttackForm {
        name: "repelled-metal".to_owned(),
        attack_class: AttackClass::Hurled.into(),
        weapon_class: owner.get(Stat::WeaponClass),
        range: 20,
        ..blow(0)
    }
}

/// Rolls a form's damage once, and does it to each target. `energy` is its type, if it has one.
fn afflict(cx: &mut Decision, call: &Call, form: &AttackForm, energy: &str) -> Decided {
    let hits = affliction::roll(cx, call.who, form)?;
    // Heat and cold have no weight behind them.
    let impact = if is(&call.held, TEMPERATURE) {
        0
    } else {
        hits.htc
    };
    let in_the_square = measuring::caught(cx, call);
    if in_the_square.is_some() {
        cx.dice_depend_on_a_secret();
    }
    for victim in in_the_square.unwrap_or_else(|| call.targets.clone()) {
        let harm = Harm {
            impact,
            qualities: form.qualities.clone(),
            energy_type: energy.to_owned(),
            modifiers: form.modifiers.clone(),
            ..affliction::harm(call.who, victim, hits)
        };
        harm::begin(cx, harm);
    }
    Ok(())
}
