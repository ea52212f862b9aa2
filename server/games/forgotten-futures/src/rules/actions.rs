//! A character's action in a round, and holding back their attack (FF-FIGHT-01).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, forbidden};

use super::{bonus, wounds};
use crate::proto::{AttackDeclared, Passed};
use crate::stats::turns;
use crate::{Checking, Table};

/// Refuses a character who cannot now use an action, unless the referee forces it.
pub fn require_action(cx: &mut Checking, who: CharacterId, moving: bool) -> Decided {
    wounds::require_able(cx, who)?;
    if turns::has_action(cx, who, moving) {
        return Ok(());
    }
    if cx.is_standing_by(who) {
        return cx.unless_forced(cx.takes_no_turn(who));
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

/// Has a character make no attack, taking back any that is waiting.
pub fn pass(cx: &mut Checking, who: CharacterId) {
    take_back(cx, who, |table| {
        Telling::headline([who], format!("{} makes no attack", table.name(who)))
    });
}

/// Like [`pass`], in other words. The points that were staked on the attack are given back.
pub fn take_back(cx: &mut Checking, who: CharacterId, tell: impl FnOnce(&Table) -> Telling) {
    let waiting = cx.game.waiting_attack(who).cloned();
    cx.record(Passed { character: who.0 }, tell);
    let AttackDeclared {
        targets, manner, ..
    } = waiting.unwrap_or_default();
    let manner = manner.unwrap_or_default();
    bonus::give(cx, who, manner.bonus, "taken back");
    let first_target = targets.first().copied().map(CharacterId);
    if let Some(target) = first_target.filter(|&target| cx.cast.get(target).is_some()) {
        bonus::give(cx, target, manner.defence_bonus, "taken back");
    }
}
