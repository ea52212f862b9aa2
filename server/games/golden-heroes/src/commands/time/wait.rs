//! The `wait` command.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Telling};

use crate::model::{Decision, span};
use crate::proto::Wait;
use crate::rules::time::clock;

pub const WAIT: Verb = Verb {
    name: "wait",
    takes: "[COUNT] [UNIT]",
    flags: &[],
    summary: "Let Rounds, minutes, hours, days or weeks go by outside a fight, with everyone at rest",
    example: "wait 3 hours",
    reads: Reads::Command(|words| {
        Ok(Wait {
            rounds: span::TIME.read_arguments(words)?,
        }
        .into())
    }),
};

pub fn decide_wait(cx: &mut Decision, order: &Wait) -> Decided {
    let rounds = span::TIME.checked(order.rounds.into())?;
    cx.no_fight_is_running()?;
    cx.no_prompt_open()?;
    let text = format!("Time passes: {}", span::TIME.describe(rounds.into()));
    cx.remark(Telling::headline([], text));
    clock::advance(cx, rounds)
}
