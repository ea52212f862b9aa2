//! The `slam` command (GH-DMG-05, GH-R13).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Telling};

use crate::commands::combat::attack::GAP;
use crate::forbidden;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Object, Obstacle, Slam};
use crate::rules::surroundings::{objects, obstacles};
use crate::stats::{candidates, surroundings};

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who has been pushed back").character();
const OBSTACLE: Arg = Arg::positional(
    "obstacle",
    "OBSTACLE",
    "What is behind them, such as wall or door:6",
)
.object(candidates::objects)
.phrase();

pub const SLAM: Verb = Verb {
    name: "slam",
    arguments: &[CHARACTER.parameter, OBSTACLE.parameter],
    flags: &[GAP.parameter],
    summary: "Say what someone has just been pushed back into. Dice: a new wall's HTK, HTC",
    example: "slam Ironclad wall --gap 2",
    reads: Reads::Command(|words| {
        let order = Slam {
            character: words.text(&CHARACTER),
            obstacle: words.text(&OBSTACLE),
            metres: words.value(&GAP)?,
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for Slam {
    /// Who meets what, and how many metres they were pushed.
    type Plan<'a> = (CharacterId, Object, i32);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let metres = GAP.checked(self.metres)?;
        objects::check_in_sight(cx, &self.obstacle)?;
        let object = surroundings::find(cx, &self.obstacle)?;
        let skid = cx.game.surroundings.skids.get(&who);
        let Some(&pushed) = skid.filter(|&&pushed| pushed >= metres.max(1)) else {
            let message = format!("{} has not just been pushed back that far.", cx.name(who));
            let hint = "Name the obstacle straight after the blow, or with `attack --into`.";
            return Err(forbidden("GH-DMG-05", message, hint));
        };
        Ok((who, object, pushed))
    }

    fn apply(&self, (who, object, pushed): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            let text = format!("{} is driven into the {}", table.name(who), object.name);
            Telling::headline([who], text)
        });
        let obstacle = Obstacle {
            object: Some(object),
            metres: self.metres,
        };
        obstacles::hit(cx, who, 0, obstacle, pushed).map(drop)
    }
}
