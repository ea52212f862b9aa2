//! The campaign's clock, which counts Rounds of six seconds (FA-INIT-01, FA-R12).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Telling, Timescale};

use crate::figures::Figures;
use crate::proto::{TimePassed, Wait};
use crate::{Decision, Table, effects, health};

const MINUTE: u64 = 10;
const DAY: u64 = 24 * 60 * MINUTE;

pub const TIME: Timescale = Timescale {
    units: &[
        ("week", 7 * DAY),
        ("day", DAY),
        ("hour", 60 * MINUTE),
        ("minute", MINUTE),
        ("Round", 1),
    ],
    bare: 1,
    longest: 366 * DAY,
};

pub const WAIT: Verb = Verb {
    name: "wait",
    takes: "[COUNT] [UNIT]",
    flags: &[],
    summary: "Let Rounds, hours or days go by: the knocked out roll to wake, and each day heals",
    example: "wait 1 day",
    reads: Reads::Command(|words| {
        Ok(Wait {
            rounds: TIME.read_arguments(words)?,
        }
        .into())
    }),
};

pub fn decide_wait(cx: &mut Decision, order: &Wait) -> Decided {
    let rounds = TIME.checked(order.rounds.into())?.into();
    cx.no_fight_is_running()?;
    cx.no_prompt_open()?;
    cx.remark(Telling::headline(
        [],
        format!("Time passes: {}", TIME.describe(rounds)),
    ));
    advance(cx, rounds)
}

/// Moves the clock on, stopping for each roll to wake. Everyone heals as a day ends.
pub fn advance(cx: &mut Decision, rounds: u64) -> Decided {
    let start = cx.game.clock;
    let mut end = start.saturating_add(rounds);
    while let Some((time, who)) = next_to_stir(cx).filter(|(time, _)| *time <= end) {
        if cx.is_full() {
            end = cx.game.clock.max(start.saturating_add(1));
            let text = format!(
                "So many stir that the clock stops after {}; the rest roll when it next moves.",
                TIME.describe(end - start)
            );
            cx.remark(Telling::footer([], text));
            break;
        }
        move_to(cx, time);
        health::stir(cx, who)?;
    }
    move_to(cx, end);
    effects::end_those(cx, |effect| effect.ends_at.is_some_and(|time| time <= end));
    let days = i32::try_from(end / DAY - start / DAY).unwrap_or(i32::MAX);
    for who in cx.roster.ids() {
        health::heal_for_days(cx, who, days)?;
    }
    Ok(())
}

fn move_to(cx: &mut Decision, after: u64) {
    let before = cx.game.clock;
    if after > before {
        cx.record(
            TimePassed { before, after },
            Telling::bookkeeping([], format!("clock {before} → {after}")),
        );
    }
}

fn next_to_stir(table: &Table) -> Option<(u64, CharacterId)> {
    let everyone = table.roster.ids().into_iter();
    everyone
        .filter_map(|who| Some((health::next_stirs(Figures::of(table, who).ok()?)?, who)))
        .min()
}
