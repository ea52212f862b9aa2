//! What the round so far says about the circumstances of a hit roll (FF-FIGHT-04, FF-R25).

use longbox_rules::CharacterId;

use crate::Table;
use crate::proto::Circumstance;

/// Whether a circumstance is known to hold, or known not to. `None` leaves it to whoever declares the
/// attack (FF-R15). A blast has no `target`.
pub fn known(
    table: &Table,
    circumstance: Circumstance,
    attacker: CharacterId,
    target: Option<CharacterId>,
) -> Option<bool> {
    let own = table.game.turn(attacker);
    match circumstance {
        Circumstance::Still => own.moved.then_some(false),
        Circumstance::Dodging => own.dodging.then_some(true),
        _ => known_of_target(table, circumstance, target?),
    }
}

fn known_of_target(table: &Table, circumstance: Circumstance, target: CharacterId) -> Option<bool> {
    let (health, turn) = (
        &table.game.character(target).health,
        table.game.turn(target),
    );
    let is_down = health.dead || health.is_unconscious();
    match circumstance {
        Circumstance::Immobile if is_down => Some(true),
        Circumstance::TargetDodging if is_down => Some(false),
        _ if is_down => None,
        Circumstance::Immobile => (turn.moved || turn.dodging).then_some(false),
        Circumstance::Running => turn.ran.then_some(true),
        Circumstance::TargetDodging => turn.dodging.then_some(true),
        _ => None,
    }
}
