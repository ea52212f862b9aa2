//! The referee's harm, done with no roll.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, Telling};

use super::args::CHARACTER_PHRASE;
use crate::model::harm;
use crate::proto::{Harm, Inflict};
use crate::rules::wounds;
use crate::{Checking, Decision, ForgottenFutures};

const MAX_AT_ONCE: usize = 50;

const HARM: Arg<Vec<Harm>> = Arg::positional("harm", "HARM", "The harm, or several as in I+KO")
    .compound()
    .suggesting(harm::every_letter)
    .read_by(|_, word| harm::read_list(word));

pub const WOUND: Verb = Verb {
    name: "wound",
    arguments: &[CHARACTER_PHRASE.parameter, HARM.parameter],
    flags: &[],
    summary: "Do harm with no roll: B, F, I, C, KO or K, or several as in I+KO",
    example: "wound Fred I",
    reads: Reads::Command(|words| {
        Ok(Inflict {
            character: words.text(&CHARACTER_PHRASE),
            harms: harm::stored(&words.value(&HARM)?),
        }
        .into())
    }),
};

impl GameCommand<ForgottenFutures> for Inflict {
    type Plan<'a> = (CharacterId, Vec<Harm>);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let harms: Vec<Harm> = self
            .harms()
            .filter(|&harm| harm != Harm::Unspecified)
            .collect();
        Refusal::unless_within("The number of harms", harms.len(), 1, MAX_AT_ONCE)?;
        wounds::require_alive(cx, who)?;
        Ok((who, harms))
    }

    fn apply(&self, (who, harms): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| Telling::headline([who], format!("{} is harmed", table.name(who))));
        wounds::land(cx, who, &harms, None)
    }
}
