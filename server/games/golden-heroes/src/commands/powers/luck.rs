//! The `luck` command (GH-POW-probability-luck).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Secrecy, Telling};

use crate::content::powers::probability_luck::{self, KEY, LUCK};
use crate::forbidden;
use crate::model::Decision;
use crate::proto::TestLuck;

pub const TEST_LUCK: Verb = Verb {
    name: LUCK,
    takes: "NAME...",
    flags: &[Flag::switch("secret", "Tell no player of the roll")],
    summary: "Roll a lucky character's luck, against a trap or for a clue",
    example: "luck Domino --secret",
    reads: Reads::Command(|words| {
        Ok(TestLuck {
            character: words.rest(0),
            secret: words.has("secret"),
        }
        .into())
    }),
};

pub fn decide_test(cx: &mut Decision, order: &TestLuck) -> Decided {
    let who = cx.character(&order.character)?;
    let Some(percentage) = probability_luck::percentage(cx, who) else {
        let message = format!("{} has no luck at work.", cx.name(who));
        return Err(forbidden(
            "GH-POW-probability-luck",
            message,
            "`sheet` shows their powers.",
        ));
    };
    let secrecy = if order.secret {
        Secrecy::Referee
    } else {
        Secrecy::Open
    };
    cx.remark(
        Telling::headline([who], format!("{}'s luck is tested", cx.name(who))).seen_by(secrecy),
    );
    let outcome = if probability_luck::roll(cx, who, KEY, percentage, secrecy)? {
        "success"
    } else {
        "failure"
    };
    cx.remark(
        Telling::bookkeeping([who], outcome)
            .seen_by(secrecy)
            .outcome(outcome),
    );
    Ok(())
}
