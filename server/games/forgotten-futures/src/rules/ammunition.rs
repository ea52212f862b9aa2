//! Using ammunition, and recoil (FF-FIGHT-16, FF-FIGHT-18, FF-FIGHT-19).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, forbidden};

use crate::model::weapon::{Quirk, Weapon};
use crate::proto::{AmmunitionChanged, Recoiled};
use crate::stats::ammunition::{capacity, fired};
use crate::stats::check::Check;
use crate::stats::values;
use crate::{Checking, Decision, Table, text};

/// The BODY that it takes to stand up to a Mauser.
const STURDY: i32 = 4;

/// Why a character cannot now use so much of a weapon's ammunition.
pub fn objection(table: &Table, who: CharacterId, weapon: &Weapon, amount: i32) -> Option<Refusal> {
    let name = table.name(who);
    let recoiling = (table.game.fight.as_ref())
        .is_some_and(|fight| fight.recoiling.get(&who) == Some(&fight.round));
    if recoiling && weapon.has(Quirk::Recoils) {
        return Some(forbidden(
            "FF-FIGHT-19",
            format!("{name} is still reeling from the recoil."),
            "They can fire it again next round.",
        ));
    }
    (fired(table, who, weapon) + amount > capacity(table, weapon)?).then(|| {
        let message = format!(
            "{name}'s {} has {}.",
            weapon.name,
            text::weapons::ammunition_left(table, who, weapon)
        );
        Refusal::new(Reason::CannotAfford, message, "`reload` it.").rule("FF-FIGHT-16")
    })
}

pub fn spend(cx: &mut Checking, who: CharacterId, weapon: &Weapon, amount: i32) {
    if let Some(capacity) = capacity(cx, weapon) {
        set_fired(
            cx,
            who,
            weapon,
            (fired(cx, who, weapon) + amount).min(capacity),
            capacity,
        );
    }
}

/// Records how much of a weapon's `capacity` is used; 0 is a full load.
pub fn set_fired(cx: &mut Checking, who: CharacterId, weapon: &Weapon, after: i32, capacity: i32) {
    let changed = AmmunitionChanged {
        character: who.0,
        weapon: weapon.name.to_string(),
        before: fired(cx, who, weapon),
        after,
    };
    cx.record(changed, |_| {
        let left = text::weapons::ammunition(weapon, capacity - after);
        Telling::detail([who], "loaded", left).seen_by(Secrecy::Sheet(who))
    });
}

/// Has a weak firer roll to be able to fire again in the next round.
pub fn recoil(cx: &mut Decision, who: CharacterId, weapon: &Weapon) -> Decided {
    let Some(round) = cx
        .game
        .fight
        .as_ref()
        .map(|fight| fight.round.saturating_add(1))
    else {
        return Ok(());
    };
    let (body, effect) = (values::body(cx, who), weapon.effect(cx, who)?);
    if weapon.has(Quirk::Recoils) && body.total() < STURDY {
        let body = values::hampered(cx, who, body);
        let rolled = Check::new("recoil", who, &body, &effect).roll(cx)?;
        let steady = rolled.succeeded();
        rolled.tell(cx, false, |_| {
            if steady {
                "steady"
            } else {
                "cannot fire it next round"
            }
        });
        if !steady {
            cx.record(
                Recoiled {
                    character: who.0,
                    round,
                },
                |_| Telling::bookkeeping([who], "reeling"),
            );
        }
    }
    Ok(())
}
