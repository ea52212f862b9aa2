//! The `slam` command (GH-DMG-05, GH-R13).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Refusal, Telling};

use crate::forbidden;
use crate::model::Decision;
use crate::proto::{Obstacle, Slam};
use crate::rules::surroundings::obstacles::{self, GAP, MAX_GAP};
use crate::stats::surroundings;

pub const SLAM: Verb = Verb {
    name: "slam",
    takes: "NAME OBSTACLE...",
    flags: &[GAP],
    summary: "Say what someone has just been pushed back into. Dice: a new wall's HTK, HTC",
    example: "slam Ironclad wall --gap 2",
    reads: Reads::Command(|words| {
        let order = Slam {
            character: words.argument(0),
            obstacle: words.rest(1),
            metres: words.number("gap")?.unwrap_or(0),
        };
        Ok(order.into())
    }),
};

pub fn decide_slam(cx: &mut Decision, order: &Slam) -> Decided {
    let who = cx.character(&order.character)?;
    let metres = Refusal::unless_within("The gap", order.metres, 0, MAX_GAP)?;
    let object = surroundings::find(cx, &order.obstacle)?;
    let (name, skid) = (cx.name(who), cx.game.surroundings.skids.get(&who));
    let Some(&pushed) = skid.filter(|&&pushed| pushed >= metres.max(1)) else {
        let message = format!("{name} has not just been pushed back that far.");
        let hint = "Name the obstacle straight after the blow, or with `attack --into`.";
        return Err(forbidden("GH-DMG-05", message, hint));
    };
    let text = format!("{name} is driven into the {}", object.name);
    cx.remark(Telling::headline([who], text));
    let object = Some(object);
    obstacles::hit(cx, who, 0, Obstacle { object, metres }, pushed)
}
