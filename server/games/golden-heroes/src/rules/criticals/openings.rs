//! The chances that a critical miss gives away. They lapse as soon as anyone does something else.

use longbox_rules::{CharacterId, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, Table};
use crate::proto::{Effect, Stat};
use crate::rules::effects;
use crate::rules::time::{clock, turn};
use crate::stats::hooks::attack::Plan;
use crate::stats::time::Slots;

const OPENING: EffectKey = EffectKey::new("has an opening");
const LEFT_OPEN: EffectKey = EffectKey::new("left open");

/// Lets a character use `time` of their coming Frames at once.
pub fn give(cx: &mut Checking, who: CharacterId, time: Frames) {
    let effect = Effect {
        fleeting: true,
        half_frames_at_once: time.halves(),
        ends_at: Some(clock::after(cx, 1)),
        ..OPENING.on(who)
    };
    effects::start(cx, effect);
}

/// The next attack may be the first of the next Round.
pub fn leave_open(cx: &mut Checking, who: CharacterId) {
    let ends_at = Some(clock::after(
        cx,
        if cx.game.fight.is_some() { 2 } else { 1 },
    ));
    effects::start(
        cx,
        Effect {
            fleeting: true,
            ends_at,
            ..LEFT_OPEN.on(who)
        },
    );
}

/// Makes the most of a target who has left themselves open.
pub fn exploit(table: &Table, plan: &mut Plan) {
    if effects::find(table, plan.target, LEFT_OPEN).is_some() {
        plan.modifiers
            .push(modifier(LEFT_OPEN.name(), Stat::Strike, 2));
        plan.bars_response = true;
    }
}

pub fn is_exploited_by(attack: &AttackInFlight) -> bool {
    (attack.modifiers.iter()).any(|found| found.name == LEFT_OPEN.name())
}

/// Whether an opening lets a character do something that takes `time`, whoever's turn it is.
pub fn covers(table: &Table, who: CharacterId, time: Frames) -> bool {
    let needed = || turn::with_rising(table, who, time);
    effects::find(table, who, OPENING)
        .is_some_and(|(_, opening)| needed().halves() <= opening.half_frames_at_once)
        && Slots::of(table, who).is_some_and(|slots| needed() <= slots.credit())
}

/// Ends every fleeting effect, now that `who` has spent `time`, but for the rest of their own opening.
pub fn lapse(cx: &mut Checking, who: CharacterId, time: Frames) {
    for id in effects::ids(cx, |effect| effect.fleeting) {
        let Some(effect) = cx.game.effects.get(&id) else {
            continue;
        };
        let left = Frames::from_halves(effect.half_frames_at_once) - time;
        if effect.character == who.0 && left > Frames::NONE {
            let tell =
                |_: &Table| Telling::bookkeeping([who], format!("{left} of the opening left"));
            effects::change(cx, id, tell, |opening| {
                opening.half_frames_at_once = left.halves()
            });
        } else {
            effects::end(cx, id);
        }
    }
}

/// Gives up a character's opening, and says whether they had one.
pub fn decline(cx: &mut Checking, who: CharacterId) -> bool {
    let id = effects::find(cx, who, OPENING).map(|(id, _)| id);
    id.inspect(|&id| effects::end(cx, id)).is_some()
}
