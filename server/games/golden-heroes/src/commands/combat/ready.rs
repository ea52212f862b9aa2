//! The `ready` command.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Secrecy, Telling, names};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::Ready;
use crate::rules::criticals::hindrances::{self, RULE};
use crate::rules::effects;
use crate::rules::time::turn;

pub const READY: Verb = Verb {
    name: "ready",
    takes: "NAME [WEAPON]",
    flags: &[],
    summary: "Pick up a dropped weapon for 1 Frame, or clear a jammed one for 2",
    example: "ready Fencer sword",
    reads: Reads::Command(|words| {
        Ok(Ready {
            character: words.argument(0),
            weapon: words.argument(1),
        }
        .into())
    }),
};

pub fn decide_ready(cx: &mut Decision, order: &Ready) -> Decided {
    let who = cx.character(&order.character)?;
    let wanted = names::key(&order.weapon);
    let found =
        hindrances::unready(cx, who).find(|(_, weapon)| wanted.is_empty() || weapon.name == wanted);
    let Some((id, weapon)) = found.map(|(id, weapon)| (id, weapon.clone())) else {
        let message = format!("{} has no such weapon dropped or jammed.", cx.name(who));
        return Err(forbidden(
            RULE,
            message,
            "`options` lists what they can do.",
        ));
    };
    let when = turn::exert(cx, who, Frames::from_halves(weapon.half_frames))?;
    let text = format!("{} readies the {}", cx.name(who), weapon.name);
    let telling = Telling::headline([who], format!("{text}{when}")).seen_by(Secrecy::Sheet(who));
    cx.remark(telling.or_else(Secrecy::Open, text));
    effects::end(cx, id);
    Ok(())
}

/// Each weapon that there is time to ready.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let choices = hindrances::unready(table, who).filter_map(|(_, weapon)| {
        let time = Frames::from_halves(weapon.half_frames);
        turn::objection(table, who, time).is_none().then(|| Choice {
            command: None,
            line: line::join(["ready", table.name(who), &weapon.name]),
            description: "Make the weapon fit to use".to_owned(),
            cost: turn::with_rising(table, who, time).to_string(),
        })
    });
    choices.collect()
}
