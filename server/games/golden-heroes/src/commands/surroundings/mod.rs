//! Objects, vehicles and falls.

pub mod falls;
pub mod handling;
pub mod hazards;
pub mod objects;
pub mod obstacles;
pub mod smash;
pub mod vehicles;

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::CharacterId;

use crate::model::frames::Frames;
use crate::model::{Table, forms};
use crate::proto::{Attack, Handling};
use crate::rules::surroundings;
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::loads;

/// What a character who may act can do with the objects in the scene.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let (name, scene) = (table.name(who), &table.game.surroundings);
    let mut choices = Vec::new();
    let mut offer = |words: &[&str], description: &str, time: Frames| {
        if turn::objection(table, who, time).is_none() {
            choices.push(Choice {
                command: None,
                line: line::join(words.iter().copied()),
                description: description.to_owned(),
                cost: turn::with_rising(table, who, time).to_string(),
            });
        }
    };
    let usual = Attack::default();
    let blow = Plan::against_a_thing(table, who, &usual).ok();
    let blow = blow.filter(|plan| plan.objections.is_empty());
    for object in scene.objects().filter(|found| scene.is_free(found)) {
        let (key, figures) = (
            object.name.as_str(),
            surroundings::objects::describe(object),
        );
        if let Some(plan) = &blow {
            offer(&["smash", name, key], &figures, forms::time(&plan.form));
        }
        if surroundings::handling::too_heavy_to_lift(Stats::of(table, who), object).is_none() {
            offer(&["lift", name, key], &figures, Frames::ONE);
        }
        if object.vehicle.is_some() {
            offer(&["drive", name, key], &figures, Frames::ONE);
        }
    }
    if let Some((object, handling)) = scene.handled_by(who) {
        if handling == Handling::Driving {
            offer(
                &["drive", name],
                &surroundings::objects::describe(object),
                Frames::ONE,
            );
        }
        choices.push(Choice {
            command: None,
            line: line::join(["put-down", name]),
            description: format!("Stop {} the {}", loads::doing(handling), object.name),
            cost: String::new(),
        });
    }
    choices
}
