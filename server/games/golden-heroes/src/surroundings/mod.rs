//! What a fight happens among: objects, doors, walls, vehicles and heights.
//!
//! Objects are in plain sight, and so are their figures.

pub mod falls;
pub mod handling;
pub mod hazards;
pub mod missiles;
pub mod objects;
pub mod obstacles;
mod record;
pub mod smash;
pub mod vehicles;

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::{CharacterId, Decided, Sheet, Vitals};

pub use record::Surroundings;

use crate::attack::plan::Plan;
use crate::figures::Figures;
use crate::proto::{Attack, Handling, Stat};
use crate::time::{Frames, turn};
use crate::{Decision, Table, arsenal};

/// Settles what waits on nobody: a fall that is over, or a hold on something that cannot be kept.
pub fn carry_on(cx: &mut Decision) -> Decided {
    falls::land_those_due(cx)?;
    handling::loosen_failed_grips(cx);
    Ok(())
}

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    if let Some((object, handling)) = table.game.surroundings.handled_by(who) {
        let name = format!("{} {}", handling::doing(handling), object.name);
        vitals.condition(name, "");
    }
    if let Some(fall) = table.game.surroundings.falls.get(&who) {
        vitals.condition("falling", falls::describe(table, fall));
    }
}

pub fn sheet(owner: Figures, sheet: &mut Sheet) {
    sheet.section("Feats");
    handling::sheet(owner, sheet);
    // GH-ENV-08
    let vigour = owner.get(Stat::Vigour);
    let minutes = format!("{}-{}", vigour / 3, vigour / 2);
    sheet.derived("breath", "Breath (minutes)", minutes, "2-3 per 6 Vigour");
}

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
        let (key, figures) = (object.name.as_str(), objects::describe(object));
        if let Some(plan) = &blow {
            offer(&["smash", name, key], &figures, arsenal::time(&plan.form));
        }
        if handling::too_heavy_to_lift(Figures::of(table, who), object).is_none() {
            offer(&["lift", name, key], &figures, Frames::ONE);
        }
        if object.vehicle.is_some() {
            offer(&["drive", name, key], &figures, Frames::ONE);
        }
    }
    if let Some((object, handling)) = scene.handled_by(who) {
        if handling == Handling::Driving {
            offer(&["drive", name], &objects::describe(object), Frames::ONE);
        }
        choices.push(Choice {
            command: None,
            line: line::join(["put-down", name]),
            description: format!("Stop {} the {}", handling::doing(handling), object.name),
            cost: String::new(),
        });
    }
    choices
}
