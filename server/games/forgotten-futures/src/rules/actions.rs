//! A character's action in a round, and holding back their attack (FF-FIGHT-01).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, forbidden};

use super::wounds;
use crate::Checking;
use crate::proto::Passed;
use crate::stats::turns;

/// Refuses a character who cannot now use an action, unless the referee forces it.
pub fn require_action(cx: &mut Checking, who: CharacterId, moving: bool) -> Decided {
    wounds::require_able(cx, who)?;
    if turns::has_action(cx, who, moving) {
        return Ok(());
    }
    if turns::has_action(cx, who, false) && cx.game.turn(who).stands_still {
        let message = format!("{} is standing still for their attack.", cx.name(who));
        let hint = "`pass` takes back an attack that has not been rolled.";
        return cx.unless_forced(forbidden("FF-R25", message, hint));
    }
    let message = format!("{} has moved or acted enough for this round.", cx.name(who));
    let hint = "The referee's `next` starts another.";
    cx.unless_forced(Refusal::new(Reason::NotYourTurn, message, hint).rule("FF-FIGHT-01"))
}

pub fn pass(cx: &mut Checking, who: CharacterId) {
    cx.record(Passed { character: who.0 }, |table| {
        Telling::headline([who], format!("{} makes no attack", table.name(who)))
    });
}
