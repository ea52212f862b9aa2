//! What a character can do now with the objects in the scene.

use longbox_rules::verbs::{Choice, Verb};
use longbox_rules::{CharacterId, Piece};

use super::handling::{CHARACTER, HANDLER, LIFT, OBJECT, PUT_DOWN};
use super::smash::SMASH;
use super::vehicles::{DRIVE, SPEED, VEHICLE};
use crate::model::frames::Frames;
use crate::model::{Table, forms};
use crate::proto::{Attack, Handling, Object};
use crate::rules::surroundings::handling;
use crate::rules::time::turn;
use crate::rules::{able, reach};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
use crate::stats::loads;
use crate::stats::sighting::Spot;
use crate::text::objects;

/// For a character who may act.
pub fn of(table: &Table, who: CharacterId) -> Vec<Choice> {
    let (name, scene) = (table.name(who), &table.game.surroundings);
    let mut choices = Vec::new();
    let mut offer = |choice: Choice, time: Frames| {
        if turn::objection(table, who, Deed::Handle, time).is_none() {
            choices.push(choice.costing(turn::with_rising(table, who, time)));
        }
    };
    let about = |verb: &Verb, object: &Object| {
        Choice::of(verb, objects::describe(object)).with(&CHARACTER, name)
    };
    let usual = Attack::default();
    for object in scene.objects().filter(|found| scene.is_free(found)) {
        let piece = Piece::Object(object.id);
        let blow = Plan::measured(table, who, Spot::Piece(piece), &usual).ok();
        let blow = blow.filter(|plan| {
            plan.objections.is_empty() && able::can(table, who, Deed::Attack(&plan.form))
        });
        if let Some(plan) = &blow {
            offer(
                about(&SMASH, object).with(&OBJECT, &object.name),
                forms::time(&plan.form),
            );
        }
        if handling::too_heavy_to_lift(Stats::of(table, who), object).is_none()
            && reach::allows(table, who, piece)
        {
            offer(
                about(&LIFT, object).with(&OBJECT, &object.name),
                Frames::ONE,
            );
        }
        if object.vehicle.is_some() && reach::allows(table, who, piece) {
            let drive = about(&DRIVE, object).with(&VEHICLE, &object.name);
            offer(drive.leaving_open(&SPEED), Frames::ONE);
        }
    }
    if let Some((object, handling)) = scene.handled_by(who) {
        if handling == Handling::Driving {
            offer(about(&DRIVE, object).leaving_open(&SPEED), Frames::ONE);
        }
        let description = format!("Stop {} the {}", loads::doing(handling), object.name);
        choices.push(Choice::of(&PUT_DOWN, description).with(&HANDLER, name));
    }
    choices
}
