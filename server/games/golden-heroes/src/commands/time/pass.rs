//! The `pass` command.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Reason, Refusal};

use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{Pass, RoundPart};
use crate::rules::criticals::openings;
use crate::rules::time::turn;

pub const PASS: Verb = Verb {
    name: "pass",
    takes: "[NAME...]",
    flags: &[Flag::switch(
        "side",
        "Everyone on the side whose turn it is",
    )],
    summary: "End one character's turn; the odd Frame of a lead is held for later",
    example: "pass Stalker",
    reads: Reads::Command(|words| {
        let character = words.rest(0);
        Ok(Pass {
            character,
            whole_side: words.has("side"),
        }
        .into())
    }),
};

fn pass_side(cx: &mut Decision) -> Decided {
    cx.fight_is_running()?;
    cx.no_prompt_open()?;
    let Some(fight) = cx
        .game
        .fight
        .clone()
        .filter(|fight| fight.part != RoundPart::Over)
    else {
        return Err(Refusal::new(
            Reason::NotYourTurn,
            "The Round is over.",
            "`next` rolls initiative for another.",
        ));
    };
    for who in turn::running_order(cx, &fight) {
        if turn::can_act(cx, who, fight.part) {
            turn::pass(cx, who);
        }
    }
    Ok(())
}

pub fn decide_pass(cx: &mut Decision, order: &Pass) -> Decided {
    if order.whole_side {
        return pass_side(cx);
    }
    let who = cx.character(&order.character)?;
    cx.fight_is_running()?;
    cx.no_prompt_open()?;
    // Passing needs no time, not even to get up.
    if let Some(objection) =
        turn::objection(cx, who, Frames::NONE).filter(|found| found.reason != Reason::CannotAfford)
    {
        return Err(objection);
    }
    if !openings::decline(cx, who) {
        turn::pass(cx, who);
    }
    Ok(())
}
