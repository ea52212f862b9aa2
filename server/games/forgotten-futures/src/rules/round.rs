//! A round of a fight. Everyone declares, then the attacks are rolled in that order, and then all their
//! wounds land together (FF-FIGHT-01, FF-R16).

use longbox_rules::{CharacterId, Decided, Telling, forbidden};

use super::attack::resolve;
use super::{actions, clock, wounds};
use crate::model::time::ROUND;
use crate::proto::{AttackBegan, FightEnded, HarmHeld, RoundBegan};
use crate::stats::turns;
use crate::{Checking, Decision, text};

pub fn begin(cx: &mut Checking) {
    let last = cx.game.fight.as_ref().map_or(0, |fight| fight.round);
    let round = last.saturating_add(1);
    cx.record(RoundBegan { round }, |_| text::round::began(round));
}

/// The referee's `next` ends the round. A player's only says that their characters do not attack.
pub fn next(cx: &mut Decision) -> Decided {
    if !cx.author().referee {
        for who in cx.cast.ids() {
            if cx.author().acts_for(who) && turns::may_declare(cx, who) {
                actions::pass(cx, who);
            }
        }
        return Ok(());
    }
    for declared in cx.game.fight.clone().unwrap_or_default().declared {
        if cx.is_full() {
            let left = cx
                .game
                .fight
                .as_ref()
                .map_or(0, |fight| fight.declared.len());
            cx.remark(|_| text::round::goes_on(left));
            return Ok(());
        }
        let attacker = CharacterId(declared.attacker);
        cx.record(
            AttackBegan {
                attacker: attacker.0,
            },
            |_| Telling::bookkeeping([attacker], "their attack is rolled"),
        );
        resolve::waiting(cx, &declared)?;
    }
    if end_round(cx, "next")? {
        begin(cx);
    }
    Ok(())
}

/// Lands the round's wounds. If the commit has no room for them all, it says to give `line` again, and
/// returns false.
fn end_round(cx: &mut Decision, line: &str) -> Decided<bool> {
    let fight = cx.game.fight.clone().unwrap_or_default();
    cx.remark(|_| text::round::ends(fight.round, !fight.held.is_empty()));
    for (landed, held) in (0..).zip(&fight.held) {
        if landed > 0 && cx.is_full() {
            cx.record(
                HarmHeld {
                    landed,
                    ..HarmHeld::default()
                },
                |_| {
                    Telling::footer(
                        [],
                        format!("More wounds are still to land: `{line}` again."),
                    )
                },
            );
            return Ok(false);
        }
        wounds::land(
            cx,
            CharacterId(held.character),
            &Vec::from_iter(held.harms()),
            None,
        )?;
    }
    // Wounds land before the clock moves, so that they are timed from the round they were dealt in.
    clock::advance(cx, ROUND)?;
    Ok(true)
}

pub fn end_fight(cx: &mut Decision) -> Decided {
    let fight = cx.game.fight.clone().unwrap_or_default();
    if !fight.declared.is_empty() {
        cx.unless_forced(forbidden(
            "FF-FIGHT-01",
            "Attacks have been declared and not rolled.",
            "`next` rolls them, and `pass NAME` takes one back.",
        ))?;
    }
    if !fight.held.is_empty() && !end_round(cx, "fight end")? {
        return Ok(());
    }
    cx.record(FightEnded {}, |_| Telling::headline([], "The fight ends"));
    Ok(())
}
