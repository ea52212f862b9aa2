//! Ammunition, reloading and recoil (FF-FIGHT-16, FF-FIGHT-18, FF-FIGHT-19).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, forbidden, names};

use super::deeds;
use crate::check::Check;
use crate::proto::{Acted, AmmunitionChanged, Recoiled, Reload};
use crate::weapons::{self, Kind, Quirk, Weapon};
use crate::{Decision, Table, settings, values};

const USUAL_SHOTS: i32 = 6;
/// An automatic weapon holds 3 bursts or 20 shots, so it is counted in sixtieths.
const BELT: i32 = 60;
pub const BURST: i32 = BELT / 3;
pub const SINGLE_SHOT: i32 = BELT / 20;
/// The BODY that it takes to stand up to a Mauser.
const STURDY: i32 = 4;

pub const RELOAD: Verb = Verb {
    name: "reload",
    takes: "NAME [WEAPON...]",
    flags: &[],
    summary: "Reload, as the round's action; a Mauser takes the whole round",
    example: "reload Fred big-handgun",
    reads: Reads::Command(|words| {
        Ok(Reload {
            character: words.argument(0),
            weapon: words.rest(1),
        }
        .into())
    }),
};

/// What a weapon holds, if the campaign counts and it is a gun.
fn capacity(table: &Table, weapon: &Weapon) -> Option<i32> {
    let own = weapon.quirk(|quirk| {
        if let Quirk::Shots(shots) = quirk {
            Some(shots)
        } else {
            None
        }
    });
    match weapon.kind {
        _ if !table.settings.is_on(&settings::AMMUNITION) => None,
        _ if weapon.is_automatic() => Some(BELT),
        Kind::Handgun | Kind::Shotgun | Kind::Rifle => Some(own.unwrap_or(USUAL_SHOTS)),
        _ => None,
    }
}

fn fired(table: &Table, who: CharacterId, weapon: &Weapon) -> i32 {
    table
        .game
        .character(who)
        .fired
        .get(&*weapon.name)
        .copied()
        .unwrap_or(0)
}

pub fn needs_reloading(table: &Table, who: CharacterId, weapon: &Weapon) -> bool {
    capacity(table, weapon).is_some() && fired(table, who, weapon) > 0
}

fn in_words(weapon: &Weapon, left: i32) -> String {
    match weapon.kind {
        Kind::Gatling => names::counted(left / BURST, "burst"),
        _ if weapon.is_automatic() => format!(
            "{} or {}",
            names::counted(left / BURST, "burst"),
            names::counted(left / SINGLE_SHOT, "shot")
        ),
        _ => names::counted(left, "shot"),
    }
}

/// `4 shots left`; empty if it is not counted.
pub fn describe(table: &Table, who: CharacterId, weapon: &Weapon) -> String {
    let left = capacity(table, weapon).map(|capacity| capacity - fired(table, who, weapon));
    left.map_or(String::new(), |left| {
        format!("{} left", in_words(weapon, left))
    })
}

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
            describe(table, who, weapon)
        );
        Refusal::new(Reason::CannotAfford, message, "`reload` it.").rule("FF-FIGHT-16")
    })
}

pub fn spend(cx: &mut Decision, who: CharacterId, weapon: &Weapon, amount: i32) {
    if let Some(capacity) = capacity(cx, weapon) {
        set(
            cx,
            who,
            weapon,
            (fired(cx, who, weapon) + amount).min(capacity),
            capacity,
        );
    }
}

fn set(cx: &mut Decision, who: CharacterId, weapon: &Weapon, after: i32, capacity: i32) {
    let telling = Telling::detail([who], "loaded", in_words(weapon, capacity - after))
        .seen_by(Secrecy::Sheet(who));
    let changed = AmmunitionChanged {
        character: who.0,
        weapon: weapon.name.to_string(),
        before: fired(cx, who, weapon),
        after,
    };
    cx.record(changed, telling);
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
        rolled.tell(
            cx,
            if steady {
                "steady"
            } else {
                "cannot fire it next round"
            },
            false,
        );
        if !steady {
            cx.record(
                Recoiled {
                    character: who.0,
                    round,
                },
                Telling::bookkeeping([who], "reeling"),
            );
        }
    }
    Ok(())
}

pub fn decide_reload(cx: &mut Decision, order: &Reload) -> Decided {
    let who = cx.character(&order.character)?;
    let emptied = cx
        .game
        .character(who)
        .fired
        .keys()
        .next()
        .filter(|_| order.weapon.is_empty());
    let weapon = weapons::wielded(cx, who, emptied.unwrap_or(&order.weapon))?;
    let Some(capacity) = capacity(cx, &weapon).filter(|_| fired(cx, who, &weapon) > 0) else {
        let message = format!("{}'s {} needs no reloading.", cx.name(who), weapon.name);
        return Err(forbidden(
            "FF-FIGHT-16",
            message,
            "Only guns that have been fired do, with `setting ammunition on`.",
        ));
    };
    let whole_round = weapon.has(Quirk::Recoils);
    let turn = cx
        .game
        .fight
        .as_ref()
        .map(|fight| fight.turn(who))
        .unwrap_or_default();
    if whole_round && (turn.attacked || turn.actions > 0) {
        let message = format!("Reloading a {} takes a whole round.", weapon.name);
        cx.unless_forced(forbidden("FF-FIGHT-19", message, "Do it in the next one."))?;
    }
    let telling = Telling::headline(
        [who],
        format!("{} reloads their {}", cx.name(who), weapon.name),
    );
    deeds::spend(
        cx,
        Acted {
            character: who.0,
            feet: 0,
            whole_round,
        },
        telling,
    )?;
    set(cx, who, &weapon, 0, capacity);
    Ok(())
}
