//! Being pushed back into something solid, and perhaps through it (GH-DMG-05, GH-R13).

use longbox_rules::{CharacterId, Decided, Refusal};

use super::objects;
use crate::model::harm::HarmInFlight;
use crate::model::sizes::Size;
use crate::model::{Decision, Table, settings};
use crate::proto::{Hits, Object, Obstacle, ObstacleHit, Stat};
use crate::rules::harm::injury;
use crate::rules::pipeline::Stage;
use crate::rules::touch;
use crate::stats::derive::Stats;
use crate::stats::{missiles, surroundings};
use crate::text;

pub const MAX_GAP: i32 = 100_000;
/// Each full lot of this many HTK slows the victim by the campaign's number of metres.
const HTK_PER_STEP: i32 = 4;

pub const STAGE: Stage<HarmInFlight> = Stage {
    due: |table, harm| reached(table, harm).is_some(),
    run: |cx, harm| match reached(cx, harm) {
        Some((obstacle, pushed)) => hit(cx, harm.victim, harm.id, obstacle, pushed).map(drop),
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
    let object = Some(surroundings::find(table, word)?);
    Ok(Some(Obstacle { object, metres }))
}

/// The obstacle as it now stands and the metres of push-back, if they are enough to reach it.
pub fn reached(table: &Table, harm: &HarmInFlight) -> Option<(Obstacle, i32)> {
    let (mut obstacle, pushed) = (harm.obstacle.clone()?, harm.pushed_back?);
    if let Some(object) = obstacle.object.as_mut().filter(|object| object.id != 0) {
        object.clone_from(table.game.surroundings.object(object.id)?);
    }
    (pushed >= obstacle.metres && touch::is_tangible(table, harm.victim))
        .then_some((obstacle, pushed))
}

/// Returns the metres that the victim goes on beyond it.
pub fn hit(
    cx: &mut Decision,
    who: CharacterId,
    harm: u32,
    obstacle: Obstacle,
    pushed: i32,
) -> Decided<i32> {
    let object = objects::completed(cx, obstacle.object.unwrap_or_default())?;
    let left = pushed - obstacle.metres;
    let lost = object.htk / HTK_PER_STEP * cx.settings.number(&settings::OBSTACLE_METRES);
    let metres_beyond = (left - lost).max(0);
    let hit = ObstacleHit {
        character: who.0,
        harm,
        obstacle: Some(Obstacle {
            object: Some(object.clone()),
            metres: obstacle.metres,
        }),
        metres_beyond,
    };
    cx.record(hit, |_| {
        text::objects::obstacle_hit(who, &object, left, lost)
    });
    if metres_beyond > 0 {
        objects::damage(cx, object.id, hole(&object));
    }
    if touch::can_be_bruised(cx, who) {
        bruise(cx, who)?;
    }
    Ok(metres_beyond)
}

/// Has the victim of a push-back hit something that nobody goes through.
pub fn stop_dead(cx: &mut Decision, who: CharacterId) -> Decided {
    if touch::can_be_bruised(cx, who) {
        bruise(cx, who)?;
    }
    Ok(())
}

/// The HTK that going through takes off: all of them, or in something large those of a part the
/// size of a person (GH-R79).
fn hole(object: &Object) -> i32 {
    if missiles::is_large(object) {
        Size::PERSON.htk()
    } else {
        object.htk
    }
}

/// The further die of HTC meets the victim's own divider, and no other protection (GH-R13).
fn bruise(cx: &mut Decision, who: CharacterId) -> Decided {
    let throw = cx.roll(who, "obstacle", 1, 6)?;
    let by = Stats::of(cx, who).get(Stat::HtcDivider).max(1);
    let htc = throw.total() / by;
    cx.remark(|_| text::objects::impact(who, &throw, by));
    injury::wound(cx, who, Hits { htc, htk: 0 }, 0);
    Ok(())
}
