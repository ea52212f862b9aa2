//! Attacks, from their declaration to the harm they do.

pub mod blast;
pub mod charge;
pub mod damage;
pub mod declare;
pub mod dodging;
pub mod land;
pub mod measuring;
pub mod plan;
pub mod price;
pub mod respond;
pub mod response_roll;
pub mod screen;
pub mod situation;
pub mod strike;
pub mod strike_roll;
pub mod surprise;

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::{Checking, Decision};
use crate::proto::AttackEnded;
use crate::rules::force_fields::blows;
use crate::rules::holds::{judo, rolls};
use crate::rules::movement::carrying;
use crate::rules::pipeline::{self, Stage};
use crate::rules::{criticals, harm, hero_points};

/// The course of an attack, which is also the order of its dice. A stage counts on those before
/// it: Hero Points follow the roll that they alter, and damage is rolled only once the response and
/// any critical have settled whether the blow connects.
const STAGES: &[Stage<AttackInFlight>] = &[
    screen::STAGE,
    // Judo is declared before the strike is rolled (GH-RESP-15).
    judo::STAGE,
    rolls::FIRST,
    strike::SUSTAINED,
    strike::STAGE,
    hero_points::stages::STRIKE,
    rolls::SECOND,
    // A blow that a field stops needs no response.
    blows::STAGE,
    respond::STAGE,
    criticals::ROLL,
    criticals::SETTLE,
    hero_points::stages::RESPONSE,
    dodging::CLOSE_CALL,
    rolls::POINTS,
    damage::STAGE,
    hero_points::stages::DAMAGE,
    land::STAGE,
];

/// Takes every attack as far as it can go, oldest first. Each one's harm is done before the next
/// is rolled.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let mut last = 0;
    while let Some(id) = cx.game.attacks.id_after(last) {
        if !screen::waits(cx, id) {
            pipeline::advance(cx, STAGES, id, |table, id| table.game.attacks.get(id))?;
        }
        harm::carry_on(cx)?;
        last = id;
    }
    Ok(())
}

/// Ends the attacks on someone who is leaving. Their own need nothing more from them, and go on.
pub fn call_off_against(cx: &mut Checking, who: CharacterId) {
    for attack in cx.game.attacks.against(who) {
        end(cx, &attack);
    }
}

/// Withdraws an attack's prompts. Those that are still due are opened again.
pub fn stop_asking(cx: &mut Checking, id: u32) {
    pipeline::stop_asking(cx, STAGES, id);
}

pub fn end(cx: &mut Checking, attack: &AttackInFlight) {
    stop_asking(cx, attack.id);
    cx.record(AttackEnded { attack: attack.id }, |_| {
        Telling::bookkeeping(attack.parties(), "the attack is over")
    });
    carrying::deliver(cx, attack);
}
