//! What a player may state of an attack, and the server cannot check.

use longbox_rules::{CharacterId, Claims};

use crate::Table;
use crate::model::attack::CIRCUMSTANCES;
use crate::model::weapon::Kind;
use crate::proto::Circumstance;
use crate::rules::attack::Measured;
use crate::stats::weapons;

/// Holding damage back is the attacker's own choice.
const CHOSEN: [Circumstance; 2] = [Circumstance::Limited, Circumstance::Minimal];

pub fn attack(table: &Table, attacker: CharacterId, measured: &Measured, claims: &mut Claims) {
    let plan = &measured.typed;
    let (manner, weapon) = (&plan.manner, &plan.weapon);
    let is_own = weapon.kind == Kind::Unarmed
        || (weapons::carried(table, attacker).iter()).any(|it| it.name == weapon.name);
    claims.helping(
        !is_own,
        format_args!("{}, which is not on the sheet", weapon.name),
    );
    claims.helping(manner.sticks > 1, format_args!("{} sticks", manner.sticks));
    for (circumstance, flag, amount) in CIRCUMSTANCES {
        let is_stated = manner.circumstances().any(|it| it == circumstance);
        claims.add(
            is_stated && !CHOSEN.contains(&circumstance),
            amount > 0,
            format_args!("{flag} ({amount:+})"),
        );
    }
    if let Some(feet) = manner.feet {
        let is_short = plan.has(Circumstance::ShortRange);
        claims.add(true, is_short, format_args!("a range of {feet} ft"));
    }
    claims.helping(measured.is_eased_by_hand, "not as the map has it");
    claims.modifier(manner.modifier, " to hit");

    // With a point for its centre, even the first who is named is an extra.
    let others = (plan.shots.len()).saturating_sub(manner.at.is_none().into());
    let is_measured = measured.centre.is_some()
        && (plan.shots.iter()).all(|shot| table.board.place(shot.target).is_some());
    claims.helping(
        weapon.is_area() && others > 0 && !is_measured,
        format_args!("{others} more in the blast"),
    );
    // Distance and shelter only lessen the harm, which helps when it is to a friend.
    let spares_a_friend =
        (plan.shots.iter()).any(|shot| !table.cast.are_opposed(attacker, shot.target));
    let distances = Vec::from_iter(manner.from_centre.iter().map(i32::to_string));
    claims.add(
        !distances.is_empty(),
        spares_a_friend,
        format_args!("{} ft from the centre", distances.join(", ")),
    );
    if let Some(shelter) = &plan.shelter {
        claims.add(
            true,
            spares_a_friend,
            format_args!("through {}", shelter.name),
        );
    }
}
