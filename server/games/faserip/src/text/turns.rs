//! Initiative, the order of play and the clock.

use longbox_rules::{CharacterId, Place, Secrecy, Telling, TurnOrder};

use super::detail;
use crate::Table;
use crate::model::time::TIME;

/// `sides` is that of the die, if one was rolled.
pub fn initiative(table: &Table, who: CharacterId, number: u32, sides: Option<u32>) -> Telling {
    let text = format!("initiative {number}");
    let die = sides
        .map(|sides| format!(" on a d{sides}"))
        .unwrap_or_default();
    detail(table, who, format!("{text}{die}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text)
        .outcome(number)
}

pub fn tie(table: &Table, who: CharacterId, other: CharacterId) -> Telling {
    let text = format!("tied with {}", table.name(other));
    Telling::detail([who, other], table.name(who), text)
}

pub fn clock_stopped(rounds: u64) -> Telling {
    let text = format!(
        "So many stir that the clock stops after {}; the rest roll when it next moves.",
        TIME.describe(rounds)
    );
    Telling::footer([], text)
}

pub fn order(table: &Table) -> TurnOrder {
    let Some(fight) = &table.game.fight else {
        return TurnOrder::default();
    };
    let fighters = fight
        .numbers()
        .filter(|&(who, _)| !table.cast.is_bystander(who));
    let places = fighters.map(|(who, number)| {
        let acting = fight.turn == Some(who);
        let note = match &fight.used {
            used if acting && used.planned > 1 => format!(
                "initiative {number}; {} of {} actions taken",
                used.taken, used.planned
            ),
            _ => format!("initiative {number}"),
        };
        Place {
            character: who,
            acting,
            note,
        }
    });
    TurnOrder {
        round: fight.round,
        phase: match fight.gathering {
            Some(_) => "gathering initiative".to_owned(),
            None => String::new(),
        },
        places: places.collect(),
        ..TurnOrder::default()
    }
}
