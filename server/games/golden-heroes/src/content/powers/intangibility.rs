//! Intangibility (GH-POW-intangibility): next to no harm, and at Grade 2 none, with an attack made
//! by turning solid inside a victim.

use longbox_rules::{CharacterId, Decided, Refusal};

use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::effect_key::EffectKey;
use crate::model::forms::d6;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision, Table};
use crate::proto::{
    AttackClass, AttackForm, Effect, HeldPower, Layer, Quality, ResponseResult, Stat, Term, Upkeep,
};
use crate::rules::hero_points::trials;
use crate::rules::risk::Risk;
use crate::rules::time::clock;
use crate::rules::{effects, touch};
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Plan, Protection};
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, MakingHooks, MovementHooks, Power, StatHooks,
};
use crate::stats::hooks::touch::{Proof, Touch};
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::uses::Switch;

const KEY: &str = "intangibility";
const RULE: &str = "GH-POW-intangibility";
const DIVIDER: i32 = 11;

/// The attack, and the one that keeps it up.
const RESOLIDIFY: &str = "resolidify";
const SUSTAIN: &str = "sustain";
const MOST_DICE: u32 = 3;
/// For each Action that the attack is sustained.
const PERCENT_TANGIBLE: i32 = 20;

/// The effect on the victim, while the attack can be sustained.
const INVADED: EffectKey = EffectKey::new("invaded");
/// The effect on an attacker who can be hurt.
const TANGIBLE: EffectKey = EffectKey::new("tangible");
/// What is remembered of the attacker.
const ACTIONS: EffectKey = EffectKey::new("Actions sustained");

const TANGIBILITY: Risk = Risk {
    name: "tangibility",
    befalls: "can be struck",
    spares: "stays intangible",
};

pub const POWER: Power = Power {
    top_grade: 2,
    plain_effects: &[TANGIBLE],
    switch: Some(Switch {
        switched: |cx, who, _| {
            withdraw(cx, who);
            Ok(())
        },
        ..Switch::showing("intangible")
    }),
    bars,
    stats: StatHooks {
        limit: |owner, _, stat, sum| {
            if matches!(stat, Stat::HtcDivider | Stat::HtkDivider) && !is_tangible(owner) {
                sum.floor("intangible", DIVIDER);
            }
        },
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: arm,
        before_own_attack: aim,
        after_own_attack: Some(attacked),
        after_own_hit: landed,
        takes_a_hand: |_| true,
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        proof,
        protection: Some(Protection {
            layer: Layer::Immunity,
            apply: let_go_if_struck,
        }),
        ..DefenceHooks::NONE
    },
    movement: MovementHooks {
        after_own_move: |cx, moved| {
            withdraw(cx, CharacterId(moved.character));
            Ok(())
        },
        ..MovementHooks::NONE
    },
    making: MakingHooks::COSTUME,
    ..Power::named(KEY)
};

fn is_tangible(owner: Stats) -> bool {
    effects::find(owner.table, owner.who, TANGIBLE).is_some()
}

/// At Grade 1, what reduces dividers or ignores them still hurts (GH-R27).
fn proof(owner: Stats, held: &HeldPower, touch: Touch) -> Option<Proof> {
    let hurts = held.grade < 2 && matches!(touch, Touch::Harm(blow) if blow.pierces);
    (!hurts && !is_tangible(owner)).then_some(Proof {
        cause: "intangible",
        working: "it passes through",
    })
}

fn let_go_if_struck(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if touch::proof_against(cx, harm).is_none() {
        let_go(cx, harm.victim);
    }
    Ok(())
}

/// GH-R48
fn bars(owner: Stats, deed: Deed) -> Option<Refusal> {
    let is_its_own = matches!(deed, Deed::Attack(form) if form.power == KEY);
    (deed.takes_a_hand() && !is_its_own && !is_tangible(owner)).then(|| {
        let message = "Intangible hands and weapons touch nothing.";
        forbidden(RULE, message, "Switch intangibility off first.")
    })
}

fn victim_of(table: &Table, who: CharacterId) -> Option<CharacterId> {
    let mut all = table.game.effects.values();
    let invaded = all.find(|effect| {
        effect.power == KEY && stats::effects::is(effect, INVADED) && effect.source == who.0
    });
    invaded.map(|effect| CharacterId(effect.character))
}

fn arm(owner: Stats, held: &HeldPower, forms: &mut Vec<AttackForm>) {
    if held.grade < 2 {
        return;
    }
    let mut form = AttackForm {
        name: RESOLIDIFY.to_owned(),
        power: KEY.to_owned(),
        attack_class: AttackClass::Melee.into(),
        weapon_class: owner.get(Stat::WeaponClass),
        half_frames: Frames::ONE.halves(),
        htc: Some(d6(1, 0)),
        qualities: vec![Quality::ChosenDice.into(), Quality::DodgeOnly.into()],
        against_defence_class: Some(6),
        ..AttackForm::default()
    };
    forms.push(form.clone());
    if victim_of(owner.table, owner.who).is_some() {
        SUSTAIN.clone_into(&mut form.name);
        form.half_frames = Frames::ACTION.halves();
        form.push_qualities(Quality::Sustained);
        forms.push(form);
    }
}

/// Loads the dice that were declared, or three of HTC.
fn aim(owner: Stats, _: &HeldPower, plan: &mut Plan) {
    if plan.form.power != KEY {
        return;
    }
    let (htc, htk) = match (plan.order.htc_dice, plan.order.htk_dice) {
        (None, None) => (MOST_DICE, 0),
        (htc, htk) => (htc.unwrap_or(0), htk.unwrap_or(0)),
    };
    (plan.form.htc, plan.form.htk) = (Some(d6(htc, 0)), Some(d6(htk, 0)));
    if htc.min(htk) > 0 || !(1..=MOST_DICE).contains(&(htc + htk)) {
        let message = format!("It does 1 to {MOST_DICE} dice, of one kind.");
        plan.objections
            .push(forbidden(RULE, message, "Give --htc-dice or --htk-dice."));
    }
    if plan.form.name == SUSTAIN && victim_of(owner.table, owner.who) != Some(plan.target) {
        let message = "The attack is being sustained on someone else.";
        plan.objections.push(forbidden(
            RULE,
            message,
            "Strike afresh, `--with resolidify`.",
        ));
    }
}

/// Any attack lets go of the victim. One that lands takes hold again.
fn attacked(cx: &mut Checking, _: &HeldPower, plan: &Plan) {
    match plan.form.name.as_str() {
        RESOLIDIFY => withdraw(cx, plan.attacker),
        _ => let_go(cx, plan.attacker),
    }
}

fn landed(cx: &mut Decision, attack: &AttackInFlight, _: &HarmInFlight) -> Decided {
    let who = attack.attacker;
    if attack.result == ResponseResult::Glancing || cx.cast.get(who).is_none() {
        return Ok(());
    }
    let invaded = Effect {
        source: who.0,
        power: KEY.to_owned(),
        ends_at: Some(clock::after(cx, 2)),
        upkeep: Some(Upkeep::default()),
        stationary: true,
        ..INVADED.on(attack.target)
    };
    effects::start(cx, invaded);
    if attack.form.name == SUSTAIN {
        risk_tangibility(cx, who)?;
    }
    Ok(())
}

/// GH-X18
fn risk_tangibility(cx: &mut Decision, who: CharacterId) -> Decided {
    let amount = 1 + effects::find(cx, who, ACTIONS)
        .map_or(0, |(_, kept)| effects::number(kept, ACTIONS.name()));
    effects::remember(
        cx,
        who,
        ACTIONS,
        vec![Term {
            name: ACTIONS.to_string(),
            amount,
        }],
        None,
    );
    if is_tangible(Stats::of(cx, who)) {
        return Ok(());
    }
    let roll = TANGIBILITY.percent(cx, who, PERCENT_TANGIBLE * amount)?;
    trials::settle(cx, &TRIAL, roll)
}

pub const TRIAL: Trial = Trial::waiting("intangibility", |cx, roll| {
    if !roll.succeeds() {
        effects::start(cx, TANGIBLE.on(roll.who()));
    }
    Ok(())
});

fn let_go(cx: &mut Checking, who: CharacterId) {
    effects::end_those(cx, |effect| {
        effect.power == KEY && stats::effects::is(effect, INVADED) && effect.source == who.0
    });
}

/// Lets go, and is fully intangible again.
fn withdraw(cx: &mut Checking, who: CharacterId) {
    let_go(cx, who);
    effects::end_those(cx, |effect| {
        effect.character == who.0
            && [TANGIBLE, ACTIONS]
                .iter()
                .any(|&key| stats::effects::is(effect, key))
    });
}
