//! `heal`: wounds cleared with no roll.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, Telling, forbidden, names};

use super::args::VICTIMS;
use crate::model::limits::MAX_ENTRIES;
use crate::model::{Character, harm};
use crate::proto::{Harm, Heal};
use crate::rules::wounds;
use crate::{Checking, Decision, ForgottenFutures};

const WHAT: Arg = Arg::positional(
    "wounds",
    "WOUNDS",
    "How many, worst first; or which, as in I or F+KO",
)
.compound()
.suggesting(harm::every_letter);

pub const HEAL: Verb = Verb {
    name: "heal",
    arguments: &[VICTIMS.parameter, WHAT.parameter],
    flags: &[],
    summary: "Clear so many wounds with no roll, worst first, or those named, as in I+KO",
    example: "heal Fred 2",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let (what, characters) = (words.text(&WHAT), words.texts(&VICTIMS));
    let (count, harms) = match what.starts_with(char::is_alphabetic) {
        true => (0, harm::stored(&harm::read_list(&what)?)),
        false => (names::number("The number of wounds", &what)?, Vec::new()),
    };
    Ok(Heal {
        characters,
        count,
        harms,
    }
    .into())
}

/// What an order would clear of one character's harms.
fn curable(order: &Heal, patient: &Character) -> Vec<Harm> {
    let health = &patient.health;
    let knockout = health.knocked_out_until.map(|_| Harm::Knockout);
    let mut suffered = Vec::from_iter(health.marked().rev().chain(knockout));
    if order.harms.is_empty() {
        suffered.truncate(order.count as usize);
        return suffered;
    }
    let named = order.harms().filter_map(|harm| {
        let place = suffered.iter().position(|&found| found == harm)?;
        Some(suffered.remove(place))
    });
    named.collect()
}

impl GameCommand<ForgottenFutures> for Heal {
    type Plan<'a> = Vec<(CharacterId, Vec<Harm>)>;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let mut patients = cx.victims(&self.characters.join(" "))?;
        let count = self.harms.len().max(self.count as usize);
        Refusal::unless_within("The number of wounds", count, 1, MAX_ENTRIES)?;
        wounds::keep_the_living(cx, &mut patients)?;
        let cures = (patients.into_iter()).map(|who| (who, curable(self, cx.game.character(who))));
        let cures = Vec::from_iter(cures.filter(|(_, harms)| !harms.is_empty()));
        if cures.is_empty() {
            let message = "Nobody named has any such wound.";
            return Err(forbidden(
                "FF-WOUND-01",
                message,
                "`status` shows who is hurt.",
            ));
        }
        Ok(cures)
    }

    fn apply(&self, cures: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for (who, harms) in cures {
            cx.remark(|table| Telling::headline([who], format!("{} is healed", table.name(who))));
            for harm in harms {
                let mut marked = cx.game.character(who).health.wounds.iter();
                match marked.find(|wound| wound.harm() == harm).cloned() {
                    Some(wound) => wounds::clear(cx, who, &wound, "heals"),
                    None => wounds::come_round(cx, who, None),
                }
            }
        }
        Ok(())
    }
}
