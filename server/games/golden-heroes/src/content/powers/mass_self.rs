//! Mass Variation on oneself (GH-POW-mass-self).

use longbox_rules::{CharacterId, Decided};

use crate::model::sum::modifier;
use crate::model::{Decision, tables};
use crate::proto::{AttackForm, Effect, HeldPower, Stat};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{AttackHooks, Power, StatHooks};
use crate::stats::hooks::uses::{Call, Use};

const KEY: &str = "mass-self";
const RULE: &str = "GH-POW-mass-self";
const HEAVY: &str = "heavy";
const LIGHT: &str = "light";
const NORMAL: &str = "normal-mass";

pub const POWER: Power = Power {
    uses: &[
        change(
            HEAVY,
            "grows heavy",
            "Grow heavy: half the Frames, +10 melee damage, harder to push back",
        ),
        change(
            LIGHT,
            "grows light",
            "Grow light: the least melee damage, and easily pushed back",
        ),
        change(NORMAL, "returns to normal mass", "Return to normal mass"),
    ],
    stats: StatHooks {
        limit: |owner, _, stat, sum| {
            if stat == Stat::PushBackThreshold && mass(owner) == LIGHT {
                sum.cap(LIGHT, 10);
            }
        },
        sizes_heavier: |owner, _| i32::from(mass(owner) == HEAVY) - i32::from(mass(owner) == LIGHT),
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        enfeebles,
        strengthens: |owner, _, form| mass(owner) == HEAVY && tables::is_melee(form.attack_class()),
        ..AttackHooks::NONE
    },
    ..Power::named(KEY)
};

const fn change(name: &'static str, does: &'static str, summary: &'static str) -> Use {
    Use {
        does,
        known: |owner, _, usage| usage.name != mass(owner),
        perform,
        ..Use::named(name, RULE, summary)
    }
}

fn mass<'a>(owner: Stats<'a>) -> &'a str {
    let changed = owner.effects().find(|effect| effect.power == KEY);
    changed.map_or(NORMAL, |effect| &effect.name)
}

fn enfeebles(owner: Stats, _: &HeldPower, form: &AttackForm) -> bool {
    mass(owner) == LIGHT && tables::is_melee(form.attack_class())
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let who = call.who;
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.power == KEY
    });
    let mut effect = match call.usage.name {
        HEAVY => doubled(HEAVY, who),
        LIGHT => Effect {
            name: LIGHT.to_owned(),
            character: who.0,
            ..Effect::default()
        },
        _ => return Ok(()),
    };
    (effect.source, effect.power) = (who.0, KEY.to_owned());
    effects::start(cx, effect);
    Ok(())
}

/// What twice their mass does to someone.
pub fn doubled(name: &str, who: CharacterId) -> Effect {
    Effect {
        name: name.to_owned(),
        character: who.0,
        modifiers: vec![
            modifier(name, Stat::MeleeDamage, 10),
            modifier(name, Stat::PushBackThreshold, 5),
        ],
        halved: vec![Stat::Frames.into()],
        ..Effect::default()
    }
}
