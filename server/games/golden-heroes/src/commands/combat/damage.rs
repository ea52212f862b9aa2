//! The `damage` command.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Reason, Refusal, Telling};

use crate::model::limits::MAX_HITS;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Damage, Hits};
use crate::rules::harm::injury;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who is hurt")
    .character()
    .phrase();
const HTC: Arg<i32> =
    Arg::flag("htc", "N", "Hits to Coma").between("HTC damage", 0, MAX_HITS as i64);
const HTK: Arg<i32> =
    Arg::flag("htk", "N", "Hits to Kill").between("HTK damage", 0, MAX_HITS as i64);

pub const DAMAGE: Verb = Verb {
    name: "damage",
    arguments: &[CHARACTER.parameter],
    flags: &[HTC.parameter, HTK.parameter],
    summary: "Take off exactly this much, past every protection",
    example: "damage Stalker --htc 8 --htk 2",
    reads: Reads::Command(|words| {
        let order = Damage {
            character: words.text(&CHARACTER),
            htc: words.value(&HTC)?,
            htk: words.value(&HTK)?,
        };
        // Before the name is looked up, or `damage Stalker 10` would be taken for a wrong name.
        if !words.has(&HTC) && !words.has(&HTK) {
            return Err(no_damage());
        }
        Ok(order.into())
    }),
};

fn no_damage() -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        "No damage is given.",
        "Give --htc N, --htk N or both.",
    )
}

impl GameCommand<GoldenHeroes> for Damage {
    type Plan<'a> = (CharacterId, Hits);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let damage = Hits {
            htc: HTC.checked(self.htc)?,
            htk: HTK.checked(self.htk)?,
        };
        if damage == Hits::default() {
            return Err(no_damage());
        }
        Ok((who, damage))
    }

    fn apply(&self, (who, damage): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| Telling::headline([who], format!("{} takes damage", table.name(who))));
        injury::wound(cx, who, damage, 0);
        Ok(())
    }
}
