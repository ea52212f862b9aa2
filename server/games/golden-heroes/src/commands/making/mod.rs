//! The `hero` commands, and the steps that they offer.

pub mod approval;
pub mod describe;
pub mod start;
pub mod steps;
pub mod verbs;

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::{CharacterId, names};

use crate::model::Table;
use crate::rules::making::Maker;
use crate::rules::making::guide::Open;

pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let Ok(maker) = Maker::of(table, who) else {
        return Vec::new();
    };
    let steps = [
        maker.picking(),
        maker.choosing(),
        maker.rolling(),
        maker.improving(),
        maker.finishing(),
    ];
    let choice = |found: Open| {
        let (verb, rest) = found.words.split_at(1);
        Choice {
            command: None,
            line: line::join([&["hero", verb[0], table.name(who)], rest].concat()),
            description: found.description,
            cost: if found.rolls > 0 {
                names::counted(found.rolls, "roll")
            } else {
                String::new()
            },
        }
    };
    steps.into_iter().flatten().map(choice).collect()
}
