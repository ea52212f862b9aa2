//! Being pushed back into something solid, and perhaps through it (GH-DMG-05, GH-R13).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling};

use super::objects;
use crate::figures::Figures;
use crate::flight::Stage;
use crate::harm::{HarmInFlight, injury};
use crate::proto::{Hits, Obstacle, ObstacleHit, Slam, Stat};
use crate::{Decision, Table, forbidden, settings};

const MAX_GAP: i32 = 100_000;
/// Each full lot of this many HTK slows the victim by the campaign's number of metres.
const HTK_PER_STEP: i32 = 4;

pub const GAP: Flag = Flag::value(
    "gap",
    "METRES",
    "How far behind the obstacle is; 0 if left out",
);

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

pub const STAGE: Stage<HarmInFlight> = Stage {
    due: |table, harm| reached(table, harm).is_some(),
    run: |cx, harm| match reached(cx, harm) {
        Some((obstacle, pushed)) => hit(cx, harm.victim, harm.id, obstacle, pushed),
        None => Ok(()),
    },
    asks: None,
};

/// The obstacle that `word` names or describes; none if it is empty.
pub fn named(table: &Table, word: &str, metres: i32) -> Decided<Option<Obstacle>> {
    let metres = Refusal::unless_within("The gap", metres, 0, MAX_GAP)?;
    if word.is_empty() {
        return Ok(None);
    }
    let object = Some(objects::find(table, word)?);
    Ok(Some(Obstacle { object, metres }))
}

/// The obstacle as it now stands and the metres of push-back, if they are enough to reach it.
fn reached(table: &Table, harm: &HarmInFlight) -> Option<(Obstacle, i32)> {
    let (mut obstacle, pushed) = (harm.obstacle.clone()?, harm.pushed_back?);
    if let Some(object) = obstacle.object.as_mut().filter(|object| object.id != 0) {
        object.clone_from(table.game.surroundings.object(object.id)?);
    }
    (pushed >= obstacle.metres).then_some((obstacle, pushed))
}

pub fn decide_slam(cx: &mut Decision, order: &Slam) -> Decided {
    let who = cx.character(&order.character)?;
    let metres = Refusal::unless_within("The gap", order.metres, 0, MAX_GAP)?;
    let object = objects::find(cx, &order.obstacle)?;
    let (name, skid) = (cx.name(who), cx.game.surroundings.skids.get(&who));
    let Some(&pushed) = skid.filter(|&&pushed| pushed >= metres.max(1)) else {
        let message = format!("{name} has not just been pushed back that far.");
        let hint = "Name the obstacle straight after the blow, or with `attack --into`.";
        return Err(forbidden("GH-DMG-05", message, hint));
    };
    let text = format!("{name} is driven into the {}", object.name);
    cx.remark(Telling::headline([who], text));
    let object = Some(object);
    hit(cx, who, 0, Obstacle { object, metres }, pushed)
}

fn hit(cx: &mut Decision, who: CharacterId, harm: u32, obstacle: Obstacle, pushed: i32) -> Decided {
    let object = objects::completed(cx, obstacle.object.unwrap_or_default())?;
    let left = pushed - obstacle.metres;
    let lost = object.htk / HTK_PER_STEP * cx.settings.number(&settings::OBSTACLE_METRES);
    let metres_beyond = (left - lost).max(0);
    let verdict = match metres_beyond {
        0 => "stopped".to_owned(),
        metres => format!("through it, and {metres} m beyond"),
    };
    let (id, htk) = (object.id, object.htk);
    let text = format!(
        "hits the {} with {left} m to go; its {htk} HTK take off {lost} m: {verdict}",
        object.name
    );
    let hit = ObstacleHit {
        character: who.0,
        harm,
        obstacle: Some(Obstacle {
            object: Some(object),
            metres: obstacle.metres,
        }),
        metres_beyond,
    };
    cx.record(hit, Telling::detail([who], "obstacle", text));
    if metres_beyond > 0 {
        objects::damage(cx, id, htk);
    }
    bruise(cx, who)
}

/// The further die of HTC meets the victim's own divider, and no other protection (GH-R13).
fn bruise(cx: &mut Decision, who: CharacterId) -> Decided {
    let throw = cx.roll(who, "obstacle", 1, 6)?;
    let by = Figures::of(cx, who).get(Stat::HtcDivider).max(1);
    let htc = throw.total() / by;
    let text = match by {
        1 => format!("{throw} = {htc} HTC"),
        _ => format!("{throw} ÷ {by} = {htc} HTC"),
    };
    let telling = Telling::detail([who], "impact", text)
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, format!("{throw} for HTC"));
    cx.remark(telling);
    injury::wound(cx, who, Hits { htc, htk: 0 }, 0);
    Ok(())
}
