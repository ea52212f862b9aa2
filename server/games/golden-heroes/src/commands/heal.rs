//! The `heal` command: hits put back with no roll.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Reason, Refusal, Telling, names};

use crate::forbidden;
use crate::model::limits::MAX_HITS;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Condition, Heal, Hits, Remedy};
use crate::rules::recovery::restore;

const PATIENTS: Arg = Arg::positional("character", "NAME", "Who is healed: names or groups")
    .group()
    .phrase();
const POINTS: Arg<i32> = Arg::positional("points", "POINTS", "So many of both kinds of hits")
    .between("The points", 0, MAX_HITS as i64)
    .optional();
const HTC: Arg<i32> =
    Arg::flag("htc", "N", "Hits to Coma, in place of POINTS").between("HTC", 0, MAX_HITS as i64);
const HTK: Arg<i32> =
    Arg::flag("htk", "N", "Hits to Kill, in place of POINTS").between("HTK", 0, MAX_HITS as i64);

pub const HEAL: Verb = Verb {
    name: "heal",
    arguments: &[PATIENTS.parameter, POINTS.parameter],
    flags: &[HTC.parameter, HTK.parameter],
    summary: "Give back so many HTC and HTK, up to full",
    example: "heal Stalker 5",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let mut characters = words.texts(&PATIENTS);
    let (mut htc, mut htk) = (words.value(&HTC)?, words.value(&HTK)?);
    // The names have taken every word, so with no flag the last is the points.
    if !words.has(&HTC) && !words.has(&HTK) {
        let last = characters.pop().filter(|_| !characters.is_empty());
        let points = names::number("The points", &last.ok_or_else(no_hits)?);
        htc = POINTS.checked(points.map_err(|no| POINTS.blame(no))?)?;
        htk = htc;
    }
    Ok(Heal {
        characters,
        htc,
        htk,
    }
    .into())
}

fn no_hits() -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        "No hits are given.",
        "Type `heal NAME 5`, or give --htc N or --htk N. `recover NAME` restores them all.",
    )
}

impl GameCommand<GoldenHeroes> for Heal {
    type Plan<'a> = (Vec<CharacterId>, Hits);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let patients = cx.victims(&self.characters.join(" "))?;
        let gain = Hits {
            htc: HTC.checked(self.htc)?,
            htk: HTK.checked(self.htk)?,
        };
        if gain == Hits::default() {
            return Err(no_hits());
        }
        for &who in &patients {
            if cx.game.character(who).is(Condition::Dead) {
                let message = format!("{} is dead.", cx.name(who));
                let hint = "Leave them out, or add --force to heal them all the same.";
                cx.unless_forced(forbidden("GH-INJ-08", message, hint))?;
            }
        }
        Ok((patients, gain))
    }

    fn apply(&self, (patients, gain): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in patients {
            cx.remark(|table| Telling::headline([who], format!("{} is healed", table.name(who))));
            restore(cx, who, Remedy::Healing, gain, "healing");
        }
        Ok(())
    }
}
