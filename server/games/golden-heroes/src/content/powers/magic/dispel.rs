//! Dispelling (GH-POW-spell-dispel): one's own spells at will, and another's by a Magic Attack.

use std::sync::Arc;

use longbox_rules::{CharacterId, Decided, names};

use super::SCHOOL;
use crate::content::powers::arts;
use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Casting, Contest, Effect};
use crate::rules::{contest, effects};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Stakes;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-spell-dispel";
const KEY: &str = "dispel";
const SPELL: &str = "spell";

pub const CAST: Use = Use {
    does: "casts a dispel",
    targets: Targets::friends(0, 1),
    params: &[Param::Text { key: SPELL }],
    price,
    price_in_vain: Some(|_| Ok(Price::of(Frames::ACTION))),
    perform,
    ..Use::named(
        KEY,
        RULE,
        "Undo the newest spell on someone; your own, for nothing",
    )
};

pub const STAKES: Stakes = Stakes {
    won: |cx, contest| {
        undo(cx, contest.declared.effect);
        Ok(())
    },
    ..Stakes::named(KEY)
};

/// A running spell.
struct Spell {
    effect: u32,
    caster: CharacterId,
    casting: Casting,
}

/// The newest spell on the target that fits. One that cannot be seen must be named, so that nobody
/// learns of it from `options`.
fn find(table: &Table, call: &Call) -> Option<Spell> {
    let wanted = names::key(call.word(SPELL));
    let fits = |(&id, effect): (&u32, &Arc<Effect>)| {
        let (caster, casting) = (CharacterId(effect.source), effect.casting.clone()?);
        let is_own = caster == call.who;
        let is_meant = match wanted.as_str() {
            "" => is_own || !effect.unseen,
            name => name == casting.art || name == names::key(&effect.name),
        };
        let can_be_undone = is_own || casting.art != "astral";
        (effect.character == call.target().0
            && effect.power == SCHOOL.key
            && is_meant
            && can_be_undone)
            .then_some(Spell {
                effect: id,
                caster,
                casting,
            })
    };
    table.game.effects.iter().rev().find_map(fits)
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let Some(Spell {
        caster, casting, ..
    }) = find(owner.table, call)
    else {
        let message = format!(
            "{} is under no such spell that can be dispelled.",
            owner.table.name(call.target())
        );
        return Err(forbidden(
            RULE,
            message,
            "Name its bearer, or for an illusion its caster, and `spell=`.",
        ));
    };
    if caster == call.who {
        return Ok(Price::of(Frames::NONE));
    }
    let mut price = SCHOOL.price(casting.points);
    if !arts::knows(&call.held, &casting.art) {
        let message = format!("{} does not know that spell.", owner.table.name(call.who));
        price.objections.push(forbidden(
            RULE,
            message,
            "Only a mage who knows a spell can dispel it.",
        ));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    match find(cx, call) {
        // A caster who has left the table puts up no fight.
        Some(spell) if spell.caster == call.who || cx.cast.get(spell.caster).is_none() => {
            undo(cx, spell.effect)
        }
        Some(spell) => {
            let attack = contest::magic(cx, call.who, spell.caster, KEY);
            contest::begin(
                cx,
                Contest {
                    effect: spell.effect,
                    ..attack
                },
            );
        }
        None => {}
    }
    Ok(())
}

/// Ends an effect, and all others of the same casting.
fn undo(cx: &mut Checking, id: u32) {
    let casting_of = |effect: &Effect| effect.casting.as_ref().map(|casting| casting.first_effect);
    if let Some(casting) = cx
        .game
        .effects
        .get(&id)
        .and_then(|effect| casting_of(effect))
    {
        effects::end_those(cx, |effect| casting_of(effect) == Some(casting));
    }
}
