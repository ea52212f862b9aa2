//! The critical miss table (GH-STRIKE-04). Its results fall on the attacker.

use longbox_rules::verbs::Arg;
use longbox_rules::{Character, Decided, Reason, Refusal, Secrecy, Telling};

use super::{Entry, LABEL, Results, hindrances, openings};
use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::{Decision, Table, forms, tables};
use crate::proto::CriticalResult::{
    Backfire, DropWeapon, LeftOpen, Malfunction, PulledMuscle, Slip, Stumble, TooSlow, WildShot,
};
use crate::proto::{
    AttackDeclared, AttackForm, AttackStrayed, Effect, Harm, Hits, PoolCost, Quality, Stat,
};
use crate::rules::harm::{self, conditions};
use crate::rules::time::{clock, slots};
use crate::rules::{effects, pools};
use crate::stats::derive::Stats;
use crate::stats::time::Slots;
use crate::stats::{registry, sighting};

const VICTIM: Arg = Arg::positional("victim", "VICTIM", "Who is hit")
    .character()
    .optional();

pub const TABLE: Results = [
    Entry {
        apply: stumble,
        ..Entry::named(Stumble, "stumble", "The attacker loses their next Frame")
    },
    Entry {
        fits: |table, attack| !table.game.character(attack.attacker).is_down(),
        apply: |cx, attack, arguments| {
            conditions::knock_over(cx, attack.attacker);
            stumble(cx, attack, arguments)
        },
        ..Entry::named(
            Slip,
            "slip",
            "The attacker falls over and loses their next Frame",
        )
    },
    Entry {
        fits: |_, attack| wasted_energy(&attack.form).is_some() || can_jam(&attack.form),
        apply: malfunction,
        ..Entry::named(
            Malfunction,
            "malfunction",
            "A missile weapon jams, or a blast wastes one more die",
        )
    },
    Entry {
        fits: |table, attack| {
            table.game.fight.is_some() && !table.game.character(attack.target).is_down()
        },
        apply: |cx, attack, _| {
            openings::give(cx, attack.target, forms::time(&attack.form));
            Ok(())
        },
        ..Entry::named(
            TooSlow,
            "too-slow",
            "The target may act at once, for as long as the attack took",
        )
    },
    Entry {
        apply: |cx, attack, _| {
            openings::leave_open(cx, attack.attacker);
            Ok(())
        },
        ..Entry::named(
            LeftOpen,
            "left-open",
            "An attack that follows directly has +2 and allows no response",
        )
    },
    Entry {
        parameters: &[VICTIM.parameter],
        apply: go_wild,
        ..Entry::named(
            WildShot,
            "wild-shot",
            "The attack hits an ally or bystander within 2 m, or 4 m if ranged",
        )
    },
    Entry {
        apply: backfire,
        ..Entry::named(Backfire, "backfire", "The attacker takes 1d6 HTC")
    },
    Entry {
        fits: |table, attack| droppable(table, attack).is_some(),
        apply: |cx, attack, _| {
            if let Some(weapon) = droppable(cx, attack) {
                hindrances::drop_weapon(cx, attack.attacker, &weapon);
            }
            Ok(())
        },
        ..Entry::named(DropWeapon, "drop-weapon", "The attacker drops a weapon")
    },
    Entry {
        apply: pull_muscle,
        ..Entry::named(
            PulledMuscle,
            "pulled-muscle",
            "For 4 Frames the attacker has half movement and no leg or wing powers",
        )
    },
];

fn stumble(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    slots::lose(cx, attack.attacker, Frames::ONE, "lost, recovering");
    Ok(())
}

/// One more die, if the attack draws on a pool that a miss can waste.
fn wasted_energy(form: &AttackForm) -> Option<PoolCost> {
    let mut pools =
        (registry::POWERS.iter()).filter_map(|power| power.attack.pool_wasted_by_a_miss);
    let cost = form
        .cost
        .clone()
        .filter(|cost| pools.any(|pool| pool == cost.pool))?;
    Some(PoolCost { points: 1, ..cost })
}

/// Whatever is shot, and neither swung nor thrown.
fn can_jam(form: &AttackForm) -> bool {
    let by_hand = [Quality::Muscle, Quality::Concussive]
        .into_iter()
        .any(|quality| forms::has_quality(form, quality));
    hindrances::is_weapon(form) && form.range > 0 && !by_hand && !form.name.starts_with("thrown-")
}

fn malfunction(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    match wasted_energy(&attack.form) {
        Some(cost) => pools::spend(cx, attack.attacker, &cost),
        None => hindrances::jam(cx, attack.attacker, &attack.form.name),
    }
    Ok(())
}

/// Whether a wild shot might hit someone: any ally, or on a map an ally or a bystander who is near
/// the line of the attack. Someone hidden is not measured, since the offer is logged.
pub fn may_stray_to(table: &Table, attack: &AttackInFlight, victim: &Character) -> bool {
    let is_ally = !table.cast.are_opposed(attack.attacker, victim.id);
    match [attack.attacker, attack.target, victim.id].map(|who| table.board.place(who)) {
        [Some(from), Some(to), Some(at)] if !victim.hidden => {
            let within = if tables::is_melee(attack.form.attack_class()) {
                2
            } else {
                4
            };
            let metres = sighting::metres(at.nearest_on(from, to).distance(at));
            (is_ally || victim.bystander) && metres <= within
        }
        _ => is_ally,
    }
}

/// With nobody named, the victim is a bystander who has no sheet.
fn go_wild(cx: &mut Decision, attack: &AttackInFlight, arguments: &[String]) -> Decided {
    let Some(name) = arguments.first() else {
        cx.remark(|_| {
            Telling::detail(
                [attack.attacker],
                LABEL,
                "a bystander is hit, and is technically dead at worst",
            )
        });
        return Ok(());
    };
    let victim = cx.character(name)?;
    if attack.parties().contains(&victim) {
        let message = "A wild shot hits neither the attacker nor the target.";
        return Err(Refusal::new(
            Reason::BadUsage,
            message,
            "Name an ally or a bystander, or answer `void`.",
        )
        .rule("GH-STRIKE-04"));
    }
    let (id, parties) = (cx.game.next_id(), [attack.attacker, victim]);
    let declared = AttackDeclared {
        id,
        attacker: attack.attacker.0,
        target: victim.0,
        // The attack's modifiers include the form's own.
        form: Some(AttackForm {
            modifiers: Vec::new(),
            ..AttackForm::clone(&attack.form)
        }),
        modifiers: attack.modifiers.to_vec(),
        bonus_htk: attack.bonus_htk,
        ..AttackDeclared::default()
    };
    cx.record(declared, |table| {
        let text = format!(
            "{}'s {} hits {}",
            table.name(attack.attacker),
            attack.form.name,
            table.name(victim)
        );
        Telling::headline(parties, &text)
            .seen_by(Secrecy::Sheet(attack.attacker))
            .or_else(Secrecy::Open, text)
    });
    cx.record(AttackStrayed { attack: id }, |_| {
        Telling::bookkeeping(parties, "it needs no strike roll")
    });
    Ok(())
}

fn backfire(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let who = attack.attacker;
    let throw = cx.roll(who, "backfire", 1, 6)?;
    cx.remark(|_| Telling::detail([who], LABEL, format!("{throw} HTC")));
    let damage = Some(Hits {
        htc: throw.total(),
        htk: 0,
    });
    harm::begin(
        cx,
        Harm {
            victim: who.0,
            damage,
            ..Harm::default()
        },
    );
    Ok(())
}

/// The weapon that was used, or else the one in hand.
fn droppable(table: &Table, attack: &AttackInFlight) -> Option<String> {
    if hindrances::is_weapon(&attack.form) {
        return Some(attack.form.name.clone());
    }
    hindrances::weapon_in_hand(Stats::of(table, attack.attacker))
}

/// Four Frames on is the same place in the next Round. Outside a fight it is one Round.
fn pull_muscle(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let who = attack.attacker;
    let left = Slots::of(cx, who).map(|slots| slots.this_round().halves());
    let powers = Stats::of(cx, who).written_powers();
    let effect = Effect {
        halved: vec![Stat::Move.into()],
        disabled_powers: powers
            .filter(|(power, _)| power.movement.needs_legs_or_wings)
            .map(|(power, _)| power.key.to_owned())
            .collect(),
        ends_at: Some(clock::after(cx, if left.is_some() { 2 } else { 1 })),
        ends_with_half_frames_left: left,
        ..hindrances::PULLED_MUSCLE.on(who)
    };
    effects::start(cx, effect);
    Ok(())
}
