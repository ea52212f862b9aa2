//! An attack: `plan` and `circumstances` work it out and find what is wrong with it, and `resolve` rolls it.
//! On a map, `measured` fills in the range and the cover, and `blast` finds who is caught.

mod blast;
mod circumstances;
mod measured;
mod plan;
pub mod resolve;

use longbox_rules::{CharacterId, Reason, Refusal};

pub use measured::Measured;
pub use plan::AttackPlan;

use super::{ammunition, wounds};
use crate::Table;

/// Every rule that an attack would break as things stand. A `free` one needs no turn.
pub fn objections(
    table: &Table,
    attacker: CharacterId,
    attack: &Measured,
    free: bool,
) -> Vec<Refusal> {
    let (plan, turn) = (&attack.typed, table.game.turn(attacker));
    let busy = (!free && (turn.attacked || turn.whole_round)).then(|| {
        let what = if turn.attacked { "has made their attack for" } else { "is busy for all of" };
        let message = format!("{} {what} this round.", table.name(attacker));
        let hint = "The referee's `next` starts another; `pass` takes back an attack that has not been rolled.";
        Refusal::new(Reason::NotYourTurn, message, hint).rule("FF-FIGHT-01")
    });
    let unloaded = ammunition::objection(table, attacker, &plan.weapon, plan.ammunition);
    // Only the first is shown, so they go from the most basic to the least.
    let unable = wounds::why_unable(table, attacker).into_iter();
    unable
        .chain((table.is_standing_by(attacker)).then(|| table.takes_no_turn(attacker)))
        .chain(busy)
        .chain(plan.objections.iter().cloned())
        .chain(attack.obstacles().cloned())
        .chain(unloaded)
        .collect()
}
