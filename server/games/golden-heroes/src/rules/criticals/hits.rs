//! The critical hit table (GH-STRIKE-04). Its results fall on the victim.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::{Entry, LABEL, Results, hindrances};
use crate::model::Decision;
use crate::model::attack::AttackInFlight;
use crate::model::critical::{HURT_HANDS, SCRAMBLED};
use crate::model::frames::Frames;
use crate::model::noted_roll::NotedRoll;
use crate::model::sum::modifier;
use crate::proto::CriticalResult::{
    FastAttack, HandHit, LegHit, NerveHit, OffBalance, PowerAttack, Reeling, Scramble, TornCostume,
};
use crate::proto::{AttackModified, DamageAdded, Effect, Stat, Term};
use crate::rules::effects;
use crate::rules::hero_points::trials;
use crate::rules::time::{clock, slots};
use crate::stats::derive::Stats;
use crate::stats::hooks::trial::Trial;
use crate::stats::movement::{self, LAMED};

/// What a critical hit can take off the Push-back Threshold.
pub const OFF_BALANCE: i32 = 15;

pub const TABLE: Results = [
    Entry {
        lasting: Some(|cx, victim| {
            hindrances::tear_costume(cx, victim);
            Ok(())
        }),
        ..Entry::named(
            TornCostume,
            "torn-costume",
            "The victim loses a mask, minor kit or some costume",
        )
    },
    Entry {
        apply: |cx, attack, _| {
            modify(
                cx,
                attack,
                "fast attack",
                &[(Stat::Dodge, -2), (Stat::Parry, -4)],
            )
        },
        ..Entry::named(
            FastAttack,
            "fast-attack",
            "The blow is dodged at -2 and parried at -4",
        )
    },
    Entry {
        apply: |cx, attack, _| {
            modify(
                cx,
                attack,
                "power attack",
                &[(Stat::HtcDivider, -2), (Stat::HtkDivider, -2)],
            )
        },
        ..Entry::named(
            PowerAttack,
            "power-attack",
            "Both dividers are 2 lower against the blow",
        )
    },
    Entry {
        lasting: Some(lame),
        ..Entry::named(
            LegHit,
            "leg-hit",
            "The victim's fastest movement is halved for 1d6 Rounds",
        )
    },
    Entry {
        lasting: Some(hurt_hand),
        ..Entry::named(
            HandHit,
            "hand-hit",
            "One of the victim's hands is useless for 1d6 Rounds",
        )
    },
    Entry {
        apply: hit_nerve,
        ..Entry::named(NerveHit, "nerve-hit", "The blow does 1d6 more HTC")
    },
    Entry {
        apply: |cx, attack, _| {
            modify(
                cx,
                attack,
                "off balance",
                &[(Stat::PushBackThreshold, -OFF_BALANCE)],
            )
        },
        ..Entry::named(
            OffBalance,
            "off-balance",
            "The Push-back Threshold is 15 lower against the blow",
        )
    },
    Entry {
        lasting: Some(|cx, victim| {
            slots::lose(cx, victim, Frames::ONE, "lost, reeling");
            Ok(())
        }),
        ..Entry::named(Reeling, "reeling", "The victim loses their next Frame")
    },
    Entry {
        lasting: Some(scramble),
        ..Entry::named(
            Scramble,
            "scramble",
            "One of the victim's powers fails for 1d6 Rounds",
        )
    },
];

fn modify(
    cx: &mut Decision,
    attack: &AttackInFlight,
    name: &str,
    changes: &[(Stat, i32)],
) -> Decided {
    let modifiers = changes
        .iter()
        .map(|&(stat, amount)| modifier(name, stat, amount));
    let modified = AttackModified {
        attack: attack.id,
        modifiers: modifiers.collect(),
    };
    cx.record(modified, |_| Telling::bookkeeping(attack.parties(), name));
    Ok(())
}

fn hit_nerve(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let throw = cx.roll(attack.attacker, "extra HTC", 1, 6)?;
    let added = DamageAdded {
        attack: attack.id,
        htc: throw.total(),
    };
    cx.record(added, |_| {
        Telling::detail(attack.parties(), LABEL, format!("{throw} more HTC"))
    });
    Ok(())
}

fn start_for_d6_rounds(cx: &mut Decision, effect: Effect) -> Decided {
    let victim = CharacterId(effect.character);
    let throw = cx.roll(victim, "Rounds", 1, 6)?;
    cx.remark(|_| Telling::detail([victim], LABEL, format!("{throw} Rounds")));
    let ends_at = Some(clock::after(cx, throw.total().unsigned_abs()));
    effects::start(cx, Effect { ends_at, ..effect });
    Ok(())
}

fn lame(cx: &mut Decision, victim: CharacterId) -> Decided {
    let way = Term {
        name: movement::fastest(Stats::of(cx, victim)).to_owned(),
        amount: 1,
    };
    let effect = Effect {
        numbers: vec![way],
        ..LAMED.on(victim)
    };
    start_for_d6_rounds(cx, effect)
}

/// A d6 picks the hand, and 1 to 3 is the one that holds a weapon.
fn hurt_hand(cx: &mut Decision, victim: CharacterId) -> Decided {
    let throw = cx.roll(victim, "which hand", 1, 6)?;
    let main_hand = throw.total() <= 3;
    let hand = HURT_HANDS[usize::from(!main_hand)];
    cx.remark(|_| Telling::detail([victim], LABEL, format!("{throw} for the hand")));
    start_for_d6_rounds(cx, hand.on(victim))?;

    let owner = Stats::of(cx, victim);
    let dexterity = owner.get(Stat::Dexterity);
    if !main_hand || hindrances::weapon_in_hand(owner).is_none() {
        return Ok(());
    }
    let face = cx.roll(victim, "grip", 1, 20)?.total();
    let keeps = face < dexterity;
    let verdict = if keeps { "holds on" } else { "lets go" };
    cx.remark(|_| {
        Telling::detail(
            [victim],
            "grip",
            format!("{face}, needs under {dexterity}: {verdict}"),
        )
        .seen_by(Secrecy::Sheet(victim))
        .or_else(Secrecy::Open, format!("{face}: {verdict}"))
    });
    trials::settle(cx, &GRIP, NotedRoll::low(victim, face, dexterity - 1))
}

pub const GRIP: Trial = Trial::waiting("grip", |cx, roll| {
    let weapon = hindrances::weapon_in_hand(Stats::of(cx, roll.who()));
    if let Some(weapon) = weapon.filter(|_| !roll.succeeds()) {
        hindrances::drop_weapon(cx, roll.who(), &weapon);
    }
    Ok(())
});

/// The die has a side for each power that is not already disabled, so only the victim's side sees it.
fn scramble(cx: &mut Decision, victim: CharacterId) -> Decided {
    let powers: Vec<&str> = Stats::of(cx, victim)
        .own_powers()
        .map(|(power, _)| power.key)
        .collect();
    let place = match u32::try_from(powers.len()) {
        Ok(sides @ 2..) => {
            cx.roll_seen_by(Secrecy::Sheet(victim), victim, "which power", 1, sides)?
                .total()
                .unsigned_abs()
                - 1
        }
        _ => 0,
    };
    let Some(&power) = powers.get(place as usize) else {
        return Ok(());
    };
    let effect = Effect {
        disabled_powers: vec![power.to_owned()],
        ..SCRAMBLED.on(victim)
    };
    start_for_d6_rounds(cx, effect)
}
