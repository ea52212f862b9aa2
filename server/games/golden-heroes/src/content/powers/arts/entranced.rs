//! The Actions in which hypnosis takes hold, and neither party can do anything
//! (GH-POW-spell-hypnosis, GH-R50).

use longbox_rules::CharacterId;

use crate::forbidden;
use crate::model::Checking;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::proto::Effect;
use crate::rules::effects;
use crate::rules::time::{clock, slots};
use crate::stats::held;
use crate::stats::hooks::power::{Power, TimeHooks};
use crate::stats::time::Slots;

const KEY: EffectKey = EffectKey::new("entranced");

pub const ENTRANCED: Power = Power {
    bars: |owner, _| {
        // Outside a fight, Actions are not counted.
        owner.table.game.fight.as_ref().map(|_| {
            let message = format!("{} is deep in a trance.", owner.table.name(owner.who));
            let hint = "It is over when their turn next comes.";
            forbidden("GH-POW-spell-hypnosis", message, hint)
        })
    },
    time: TimeHooks {
        when_turn_comes: Some(|cx, who| effects::end_on(cx, who, KEY)),
        ..TimeHooks::NONE
    },
    ..Power::named(KEY.name())
};

/// Takes `time` from a character, who cannot even respond until it has passed.
pub fn begin(cx: &mut Checking, who: CharacterId, time: Frames) {
    slots::lose(cx, who, time, "in the trance");
    let Some(slots) = Slots::of(cx, who) else {
        return;
    };
    // The hypnotist's turn may outlast a short trance.
    if slots.this_turn() > Frames::NONE {
        return;
    }
    // In case the fight ends before their turn comes.
    let rounds = 1 + slots.owed().halves().div_ceil(Frames::ROUND.halves());
    let effect = Effect {
        ends_at: Some(clock::after(cx, rounds)),
        // The Frames that they owe already show it.
        memory: true,
        granted_powers: vec![held::held(KEY.name())],
        ..KEY.on(who)
    };
    effects::start(cx, effect);
}
