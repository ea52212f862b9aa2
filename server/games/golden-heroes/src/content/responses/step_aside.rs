//! Moving out from under something that was seen to fall (GH-ENV-02).

use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::{Table, forms};
use crate::proto::Quality;
use crate::rules::movement;
use crate::rules::surroundings::hazards;
use crate::stats::derive::Stats;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};

/// It needs no attempt of its own, since any response avoids what is seen in time.
pub const STEP_ASIDE: Response = Response {
    name: "step-aside",
    summary: "Move out from under something that has 20 m still to fall",
    does: "steps aside",
    evades: true,
    applies: has_time,
    check: |table, attack, _| {
        if !has_time(table, attack) {
            let message = "Only something with 20 m still to fall can be stepped away from.";
            return Err(forbidden("GH-ENV-02", message, SEE_OPTIONS));
        }
        movement::stuck(Stats::of(table, attack.target)).map_or(Ok(()), Err)
    },
    describe: |_, _| "Move out of the way".to_owned(),
    time: |_| hazards::STEPPING_ASIDE,
    ..TAKE
};

fn has_time(_: &Table, attack: &AttackInFlight) -> bool {
    forms::has_quality(&attack.form, Quality::SeenComing)
}
