//! The rounds of a fight, and where everyone stands in one.

use std::collections::BTreeSet;

use longbox_rules::{Place, Telling, TurnOrder, names};

use crate::Table;
use crate::model::time::DAY;
use crate::stats::turns::may_declare;

/// The first round is the command's headline. A later one follows the end of the last.
pub fn began(round: u32) -> Telling {
    let text = format!("Round {round}: everyone declares, and `next` rolls the attacks");
    if round == 1 {
        Telling::headline([], text)
    } else {
        Telling::footer([], text + ".")
    }
}

pub fn goes_on(attacks_left: usize) -> Telling {
    let left = names::counted(attacks_left, "attack");
    Telling::footer([], format!("The round goes on: `next` rolls {left} more."))
}

pub fn ends(round: u32, wounds_land: bool) -> Telling {
    let wounds = if wounds_land { ", and wounds land" } else { "" };
    Telling::headline([], format!("Round {round} ends{wounds}"))
}

pub fn order(table: &Table) -> TurnOrder {
    let Some(fight) = &table.game.fight else {
        let phase = match table.game.calendar {
            0 => String::new(),
            seconds => format!("day {}", seconds / DAY + 1),
        };
        return TurnOrder {
            phase,
            ..TurnOrder::default()
        };
    };
    let in_play = table
        .cast
        .iter()
        .filter(|found| !found.bystander && table.game.character(found.id).draft.is_none());
    let declarers = BTreeSet::from_iter(fight.declared.iter().map(|declared| declared.attacker));
    let places = in_play.map(|found| {
        let (who, turn) = (found.id, fight.turn(found.id));
        let waiting = declarers.contains(&who.0);
        let notes = [
            (turn.moved && !turn.ran, "has moved"),
            (turn.ran, "running"),
            (turn.actions > u32::from(turn.moved), "has acted"),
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
