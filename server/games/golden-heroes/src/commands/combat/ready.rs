//! The `ready` command.

use longbox_rules::verbs::{Arg, Asking, Candidate, Choice, Reads, Verb, candidate};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, names};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::Ready;
use crate::rules::criticals::hindrances::{self, RULE};
use crate::rules::effects;
use crate::rules::time::turn;
use crate::stats::candidates;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::text::time;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Whose weapon it is").character();
const WEAPON: Arg = Arg::positional("weapon", "WEAPON", "Which; the first if left out")
    .one_from(unready_weapons)
    .optional();

fn unready_weapons(asking: &Asking) -> Option<Vec<Candidate>> {
    let owner = candidates::subject(asking)?;
    let weapons = hindrances::unready(owner.table, owner.who);
    Some(
        weapons
            .map(|(_, weapon)| candidate(&weapon.name, ""))
            .collect(),
    )
}

pub const READY: Verb = Verb {
    name: "ready",
    arguments: &[CHARACTER.parameter, WEAPON.parameter],
    flags: &[],
    summary: "Pick up a dropped weapon for 1 Frame, or clear a jammed one for 2",
    example: "ready Fencer sword",
    reads: Reads::Command(|words| {
        Ok(Ready {
            character: words.text(&CHARACTER),
            weapon: words.text(&WEAPON),
        }
        .into())
    }),
};

impl GameCommand<GoldenHeroes> for Ready {
    type Plan<'a> = (CharacterId, u32, String, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let wanted = names::key(&self.weapon);
        let found = hindrances::unready(cx, who)
            .find(|(_, weapon)| wanted.is_empty() || weapon.name == wanted);
        let Some((id, weapon)) = found.map(|(id, weapon)| (id, weapon.clone())) else {
            let message = format!("{} has no such weapon dropped or jammed.", cx.name(who));
            return Err(forbidden(
                RULE,
                message,
                "`options` lists what they can do.",
            ));
        };
        let when = turn::act(
            cx,
            who,
            Deed::Handle,
            Frames::from_halves(weapon.half_frames),
        )?;
        Ok((who, id, weapon.name, when))
    }

    fn apply(&self, (who, effect, weapon, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            let text = format!("{} readies the {weapon}", table.name(who));
            time::deed(who, &[], text, when)
        });
        effects::end(cx, effect);
        Ok(())
    }
}

/// Each weapon that there is time to ready.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let choices = hindrances::unready(table, who).filter_map(|(_, weapon)| {
        let time = Frames::from_halves(weapon.half_frames);
        turn::objection(table, who, Deed::Handle, time)
            .is_none()
            .then(|| {
                Choice::of(&READY, "Make the weapon fit to use")
                    .with(&CHARACTER, table.name(who))
                    .with(&WEAPON, &weapon.name)
                    .costing(turn::with_rising(table, who, time))
            })
    });
    choices.collect()
}
