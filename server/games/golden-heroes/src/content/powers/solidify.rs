//! Solidify (GH-POW-solidify): nothing can hurt its owner, who cannot stir.

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::{Decision, Table};
use crate::proto::{Effect, HeldPower, Stat};
use crate::rules::effects;
use crate::rules::time::clock;
use crate::rules::uses::switch;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{DefenceHooks, Power, TimeHooks};
use crate::stats::hooks::touch::{Proof, Touch};
use crate::stats::hooks::uses::Switch;
use crate::text::time;

const KEY: &str = "solidify";
const RULE: &str = "GH-POW-solidify";
const RIGID: EffectKey = EffectKey::new("rigid");
/// Runs from solidifying until it can be done again.
const SPENT: EffectKey = EffectKey::new("cannot resolidify");
const WAIT: u32 = 5;

pub const POWER: Power = Power {
    switch: Some(Switch {
        objection,
        switched,
        ..Switch::showing("solid")
    }),
    bars,
    defence: DefenceHooks {
        proof: |_, _, touch| {
            matches!(touch, Touch::Harm(_)).then_some(Proof {
                cause: "solid",
                working: "nothing gets through",
            })
        },
        ..DefenceHooks::NONE
    },
    time: TimeHooks {
        after_time_passes: Some(tick),
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

fn objection(owner: Stats, _: &HeldPower, on: bool) -> Option<Refusal> {
    let (_, spent) = effects::find(owner.table, owner.who, SPENT).filter(|_| on)?;
    let when = time::describe(owner.table, spent.ends_at?);
    let message = format!("{} can solidify again {when}.", owner.table.name(owner.who));
    Some(forbidden(RULE, message, "Wait until then."))
}

fn switched(cx: &mut Decision, who: CharacterId, on: bool) -> Decided {
    let was_rigid = effects::find(cx, who, RIGID).is_some();
    if !on && !was_rigid {
        // It ran its course, and the wait was counted from there.
        return Ok(());
    }
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.power == KEY
    });
    let rounds = if on {
        Stats::of(cx, who).get(Stat::Ego).unsigned_abs()
    } else {
        1
    };
    let lasting = |table: &Table, key: EffectKey, rounds| Effect {
        power: KEY.to_owned(),
        ends_at: Some(clock::after(table, rounds)),
        unseen: true,
        ..key.on(who)
    };
    if on {
        let rigid = Effect {
            zeroed: vec![Stat::Move.into()],
            ..lasting(cx, RIGID, rounds)
        };
        effects::start(cx, rigid);
    }
    let spent = lasting(cx, SPENT, rounds + WAIT);
    effects::start(cx, spent);
    Ok(())
}

/// Concentration lasts for Ego Rounds, and no longer than consciousness.
fn tick(cx: &mut Decision, who: CharacterId, _: &HeldPower, _: u32) -> Decided {
    if effects::find(cx, who, RIGID).is_some() && !cx.game.character(who).is_down() {
        return Ok(());
    }
    switch::set(cx, who, &POWER, false, |table| {
        let text = format!("{} is solid no longer", table.name(who));
        Telling::headline([who], &text).or_else(Secrecy::Open, text)
    })
}

/// The will is still free (GH-R47).
fn bars(_: Stats, deed: Deed) -> Option<Refusal> {
    let rule = match deed {
        Deed::Switch(KEY) => return None,
        // As for anyone else whose Move is 0.
        Deed::Move => "GH-TIME-05",
        _ => RULE,
    };
    deed.moves_the_body().then(|| {
        let message = "Someone solid cannot move a muscle.";
        forbidden(rule, message, "Switch solidify off first.")
    })
}
