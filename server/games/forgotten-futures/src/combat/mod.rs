//! A fight. Everyone declares, then the attacks are rolled in that order, and then all their wounds
//! land together (FF-FIGHT-01, FF-R16).

pub mod ammunition;
pub mod attack;
pub mod deeds;
mod plan;
mod record;
mod resolve;

use std::collections::BTreeSet;

use longbox_rules::{CharacterId, Decided, Place, Telling, TurnOrder, forbidden, names};

pub use record::Fight;

use crate::proto::{AttackBegan, FightEnded, HarmHeld, RoundBegan};
use crate::{Decision, Table, clock, wounds};

pub fn begin_round(cx: &mut Decision) -> Decided {
    let round = cx
        .game
        .fight
        .as_ref()
        .map_or(0, |fight| fight.round)
        .saturating_add(1);
    let told_as = if round == 1 {
        Telling::headline
    } else {
        Telling::footer
    };
    let text = format!("Round {round}: everyone declares, and `next` rolls the attacks");
    cx.record(
        RoundBegan { round },
        told_as([], if round == 1 { text } else { text + "." }),
    );
    Ok(())
}

/// The referee's `next` ends the round. A player's only says that their characters do not attack.
pub fn next(cx: &mut Decision) -> Decided {
    if !cx.author().referee {
        for who in undeclared(cx) {
            if cx.author().acts_for(who) {
                deeds::pass(cx, who);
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
            let text = format!(
                "The round goes on: `next` rolls {} more.",
                names::counted(left, "attack")
            );
            cx.remark(Telling::footer([], text));
            return Ok(());
        }
        let attacker = CharacterId(declared.attacker);
        cx.record(
            AttackBegan {
                attacker: attacker.0,
            },
            Telling::bookkeeping([attacker], "their attack is rolled"),
        );
        resolve::declared(cx, &declared)?;
    }
    if end_round(cx, "next")? {
        begin_round(cx)?;
    }
    Ok(())
}

/// Lands the round's wounds. If the commit has no room for them all, it says to give `line` again, and
/// returns false.
fn end_round(cx: &mut Decision, line: &str) -> Decided<bool> {
    let fight = cx.game.fight.clone().unwrap_or_default();
    let text = match fight.held.as_slice() {
        [] => format!("Round {} ends", fight.round),
        _ => format!("Round {} ends, and wounds land", fight.round),
    };
    cx.remark(Telling::headline([], text));
    for (landed, held) in (0..).zip(&fight.held) {
        if landed > 0 && cx.is_full() {
            let text = format!("More wounds are still to land: `{line}` again.");
            cx.record(
                HarmHeld {
                    landed,
                    ..HarmHeld::default()
                },
                Telling::footer([], text),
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
    clock::advance(cx, clock::ROUND)?;
    Ok(true)
}

pub fn end(cx: &mut Decision) -> Decided {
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
    cx.record(FightEnded {}, Telling::headline([], "The fight ends"));
    Ok(())
}

/// Those who could still say whom they attack.
fn undeclared(table: &Table) -> Vec<CharacterId> {
    let everyone = table.roster.iter().map(|found| found.id);
    everyone.filter(|&who| may_declare(table, who)).collect()
}

pub fn may_declare(table: &Table, who: CharacterId) -> bool {
    let turn = table.game.fight.as_ref().map(|fight| fight.turn(who));
    turn.is_some_and(|turn| !turn.attacked && !turn.passed && !turn.whole_round)
        && wounds::unable(table, who).is_none()
}

pub fn order(table: &Table) -> TurnOrder {
    let Some(fight) = &table.game.fight else {
        let phase = match table.game.clock {
            0 => String::new(),
            clock => format!("day {}", clock / clock::DAY + 1),
        };
        return TurnOrder {
            phase,
            ..TurnOrder::default()
        };
    };
    let in_play = table
        .roster
        .iter()
        .filter(|found| table.game.character(found.id).draft.is_none());
    let declarers = BTreeSet::from_iter(fight.declared.iter().map(|declared| declared.attacker));
    let places = in_play.map(|found| {
        let (who, turn) = (found.id, fight.turn(found.id));
        let waiting = declarers.contains(&who.0);
        let notes = [
            (turn.actions > 0, "has acted"),
            (turn.dodging, "dodging"),
            (waiting, "attack declared"),
            (turn.attacked && !waiting, "has attacked"),
            (turn.passed, "no attack"),
        ];
        let notes: Vec<&str> = notes
            .into_iter()
            .filter_map(|(holds, note)| holds.then_some(note))
            .collect();
        Place {
            character: who,
            acting: may_declare(table, who),
            note: notes.join(", "),
        }
    });
    TurnOrder {
        round: fight.round,
        phase: "declarations".to_owned(),
        places: places.collect(),
        effects: Vec::new(),
    }
}
