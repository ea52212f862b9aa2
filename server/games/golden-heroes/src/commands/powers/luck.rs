//! The `luck` command (GH-POW-probability-luck).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Secrecy, Telling};

use crate::content::powers::probability_luck::{self, KEY, LUCK};
use crate::forbidden;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::TestLuck;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Whose luck")
    .character()
    .phrase();
const SECRET: Arg<bool> = Arg::switch("secret", "Tell no player of the roll");

pub const TEST_LUCK: Verb = Verb {
    name: LUCK,
    arguments: &[CHARACTER.parameter],
    flags: &[SECRET.parameter],
    summary: "Roll a lucky character's luck, against a trap or for a clue",
    example: "luck Domino --secret",
    reads: Reads::Command(|words| {
        let (character, secret) = (words.text(&CHARACTER), words.has(&SECRET));
        Ok(TestLuck { character, secret }.into())
    }),
};

impl GameCommand<GoldenHeroes> for TestLuck {
    type Plan<'a> = (CharacterId, i32);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let Some(percentage) = probability_luck::percentage(cx, who) else {
            let message = format!("{} has no luck at work.", cx.name(who));
            return Err(forbidden(
                "GH-POW-probability-luck",
                message,
                "`sheet` shows their powers.",
            ));
        };
        Ok((who, percentage))
    }

    fn apply(&self, (who, percentage): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let secrecy = if self.secret {
            Secrecy::Referee
        } else {
            Secrecy::Open
        };
        cx.remark(|table| {
            Telling::headline([who], format!("{}'s luck is tested", table.name(who)))
                .seen_by(secrecy)
        });
        let is_lucky = probability_luck::roll(cx, who, KEY, percentage, secrecy)?;
        cx.remark(|_| {
            let outcome = if is_lucky { "success" } else { "failure" };
            Telling::bookkeeping([who], outcome)
                .seen_by(secrecy)
                .outcome(outcome)
        });
        Ok(())
    }
}
