//! The `damage` command.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Reason, Refusal, Telling};

use crate::model::Decision;
use crate::model::limits::MAX_HITS;
use crate::proto::{Damage, Hits};
use crate::rules::harm::injury;

pub const DAMAGE: Verb = Verb {
    name: "damage",
    takes: "NAME...",
    flags: &[
        Flag::value("htc", "N", "Hits to Coma"),
        Flag::value("htk", "N", "Hits to Kill"),
    ],
    summary: "Take off exactly this much, past every protection",
    example: "damage Stalker --htc 8 --htk 2",
    reads: Reads::Command(|words| {
        let order = Damage {
            character: words.rest(0),
            htc: words.number("htc")?.unwrap_or(0),
            htk: words.number("htk")?.unwrap_or(0),
        };
        // Before the name is looked up, or `damage Stalker 10` would be taken for a wrong name.
        if !words.has("htc") && !words.has("htk") {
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

pub fn decide_damage(cx: &mut Decision, order: &Damage) -> Decided {
    let who = cx.character(&order.character)?;
    let damage = Hits {
        htc: Refusal::unless_within("HTC damage", order.htc, 0, MAX_HITS)?,
        htk: Refusal::unless_within("HTK damage", order.htk, 0, MAX_HITS)?,
    };
    if damage == Hits::default() {
        return Err(no_damage());
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} takes damage", cx.name(who)),
    ));
    injury::wound(cx, who, damage, 0);
    Ok(())
}
