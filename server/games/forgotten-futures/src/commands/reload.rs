//! Reloading a gun (FF-FIGHT-16, FF-FIGHT-19).

use longbox_rules::verbs::{Arg, Asking, Candidate, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling, forbidden};

use super::args::{self, CHARACTER};
use crate::model::weapon::{Quirk, Weapon};
use crate::proto::{Acted, Reload};
use crate::rules::{actions, ammunition};
use crate::stats::ammunition::{capacity, fired, needs_reloading};
use crate::stats::{turns, weapons};
use crate::{Checking, Decision, ForgottenFutures};

pub const WEAPON: Arg = Arg::positional(
    "weapon",
    "WEAPON",
    "The gun; otherwise one that they have fired",
)
.one_from(fired_guns)
.phrase()
.optional();

pub const RELOAD: Verb = Verb {
    name: "reload",
    arguments: &[CHARACTER.parameter, WEAPON.parameter],
    flags: &[],
    summary: "Reload, as the round's action; a Mauser takes the whole round",
    example: "reload Fred big-handgun",
    reads: Reads::Command(|words| {
        Ok(Reload {
            character: words.text(&CHARACTER),
            weapon: words.text(&WEAPON),
        }
        .into())
    }),
};

fn fired_guns(asking: &Asking) -> Option<Vec<Candidate>> {
    let (table, who) = (asking.table()?, asking.subject?);
    let guns = weapons::all(table).filter(|weapon| needs_reloading(table, who, weapon));
    Some(guns.map(args::weapon_candidate).collect())
}

impl GameCommand<ForgottenFutures> for Reload {
    /// With what the gun holds.
    type Plan<'a> = (CharacterId, Weapon, i32);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let emptied = cx
            .game
            .character(who)
            .fired
            .keys()
            .next()
            .filter(|_| self.weapon.is_empty());
        let weapon = weapons::wielded(cx, who, emptied.unwrap_or(&self.weapon))?;
        let Some(capacity) = capacity(cx, &weapon).filter(|_| fired(cx, who, &weapon) > 0) else {
            let message = format!("{}'s {} needs no reloading.", cx.name(who), weapon.name);
            return Err(forbidden(
                "FF-FIGHT-16",
                message,
                "Only guns that have been fired do, with `setting ammunition on`.",
            ));
        };
        if weapon.has(Quirk::Recoils) && !turns::is_idle(cx, who) {
            let message = format!("Reloading a {} takes a whole round.", weapon.name);
            cx.unless_forced(forbidden("FF-FIGHT-19", message, "Do it in the next one."))?;
        }
        actions::require_action(cx, who, false)?;
        Ok((who, weapon, capacity))
    }

    fn apply(&self, (who, weapon, capacity): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let acted = Acted {
            character: who.0,
            feet: 0,
            whole_round: weapon.has(Quirk::Recoils),
        };
        cx.record(acted, |table| {
            Telling::headline(
                [who],
                format!("{} reloads their {}", table.name(who), weapon.name),
            )
        });
        ammunition::set_fired(cx, who, &weapon, 0, capacity);
        Ok(())
    }
}
