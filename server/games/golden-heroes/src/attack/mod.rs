//! Attacks, from their declaration to the harm they do.

mod approach;
pub mod charge;
pub mod coup;
pub mod damage;
pub mod declare;
mod land;
pub mod plan;
mod record;
pub mod respond;
mod screen;
mod situation;
pub mod strike;
mod surprise;
pub mod volley;

use longbox_rules::{CharacterId, Decided, Telling};

pub use approach::Approaches;
pub use record::{AttackInFlight, Attacks};

use crate::flight::{self, Stage};
use crate::proto::AttackEnded;
use crate::responses::dodge;
use crate::{Decision, criticals, force_fields, harm, hero_points, holds};

/// The course of an attack, which is also the order of its dice.
const STAGES: &[Stage<AttackInFlight>] = &[
    screen::STAGE,
    holds::judo::STAGE,
    holds::rolls::FIRST,
    strike::SUSTAINED,
    strike::STAGE,
    hero_points::STRIKE,
    holds::rolls::SECOND,
    force_fields::STAGE,
    respond::STAGE,
    criticals::ROLL,
    criticals::SETTLE,
    hero_points::RESPONSE,
    dodge::CLOSE_CALL,
    holds::rolls::POINTS,
    damage::STAGE,
    hero_points::DAMAGE,
    land::STAGE,
];

/// Takes every attack as far as it can go, oldest first. Each one's harm is done before the next
/// is rolled.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let mut last = 0;
    while let Some(id) = cx.game.attacks.id_after(last) {
        if !screen::waits(cx, id) {
            flight::advance(cx, STAGES, id, |table, id| table.game.attacks.get(id))?;
        }
        harm::carry_on(cx)?;
        last = id;
    }
    Ok(())
}

/// Ends the attacks on someone who is leaving. Their own need nothing more from them, and go on.
pub fn call_off_against(cx: &mut Decision, who: CharacterId) {
    for attack in cx.game.attacks.against(who) {
        end(cx, &attack);
    }
}

pub fn end(cx: &mut Decision, attack: &AttackInFlight) {
    flight::stop_asking(cx, STAGES, attack.id);
    let telling = Telling::bookkeeping(attack.parties(), "the attack is over");
    cx.record(AttackEnded { attack: attack.id }, telling);
}
