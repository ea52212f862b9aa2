//! The `hero` commands, and the steps that they offer.

pub mod approval;
pub mod args;
pub mod describe;
pub mod start;
pub mod steps;
pub mod verbs;

use longbox_rules::verbs::Choice;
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
    let steps = steps.into_iter().flatten();
    steps.map(|open| choice(table.name(who), open)).collect()
}

pub fn choice(hero: &str, open: Open) -> Choice {
    let choice = verbs::choice(hero, &open.step, open.description);
    match open.rolls {
        0 => choice,
        rolls => choice.costing(names::counted(rolls, "roll")),
    }
}
