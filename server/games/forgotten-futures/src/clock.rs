//! The campaign's clock, which counts seconds, and everything that falls due on it.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Telling, Timescale};

use crate::proto::{TimePassed, Wait};
use crate::{Decision, Table, effects, hazards, projects, wounds};

/// A house default (FF-R16).
pub const ROUND: u64 = 5;
pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;
const MONTH: u64 = 30 * DAY;

/// For reading a length of time.
pub const TIME: Timescale = Timescale {
    units: &[
        ("year", 12 * MONTH),
        ("month", MONTH),
        ("week", 7 * DAY),
        ("day", DAY),
        ("hour", HOUR),
        ("minute", MINUTE),
        ("round", ROUND),
        ("second", 1),
    ],
    bare: ROUND,
    longest: 120 * MONTH,
};

/// For telling one, where weeks and rounds would only muddle it.
const TOLD: Timescale = Timescale {
    units: &[
        ("month", MONTH),
        ("day", DAY),
        ("hour", HOUR),
        ("minute", MINUTE),
        ("second", 1),
    ],
    ..TIME
};

/// The most that one command settles, which keeps its commit small.
const MOST_STEPS: usize = 300;

pub const WAIT: Verb = Verb {
    name: "wait",
    takes: "[COUNT] [UNIT]",
    flags: &[],
    summary: "Let rounds, minutes, days or months go by: hazards rise, wounds heal and projects are rolled for",
    example: "wait 3 weeks",
    reads: Reads::Command(|words| {
        Ok(Wait {
            seconds: TIME.read_arguments(words)?,
        }
        .into())
    }),
};

/// Something that the clock is to bring about for a character.
pub enum Due {
    EffectEnds(String),
    Exposure(String),
    ComesRound,
    Recovery(u32),
    Project(String),
}

pub fn describe(seconds: u64) -> String {
    TOLD.describe(seconds)
}

/// A time to come: `in 7 days`.
pub fn when(table: &Table, time: u64) -> String {
    format!("in {}", describe(time.saturating_sub(table.game.clock)))
}

pub fn decide_wait(cx: &mut Decision, order: &Wait) -> Decided {
    let seconds = TIME.checked(order.seconds.into())?.into();
    cx.no_fight_is_running()?;
    cx.remark(Telling::headline(
        [],
        format!("Time passes: {}", describe(seconds)),
    ));
    advance(cx, seconds)
}

/// Moves the clock on, stopping at each thing that falls due on the way.
pub fn advance(cx: &mut Decision, seconds: u64) -> Decided {
    let start = cx.game.clock;
    let end = start.saturating_add(seconds);
    for _ in 0..MOST_STEPS {
        let Some((time, who, due)) = next_due(cx).filter(|(time, ..)| *time <= end) else {
            move_to(cx, end);
            return Ok(());
        };
        if cx.is_full() {
            break;
        }
        move_to(cx, time);
        let after = format!("After {}", describe(cx.game.clock - start));
        match due {
            Due::EffectEnds(name) => effects::end(cx, who, &name),
            Due::Exposure(kind) => hazards::endure(cx, who, &kind, &after)?,
            Due::ComesRound => wounds::come_round(cx, who, &after),
            Due::Recovery(wound) => wounds::care::recover(cx, who, wound, &after)?,
            Due::Project(title) => projects::work(cx, who, &title, &after)?,
        }
    }
    let text = format!(
        "So much happens that the clock stops after {}; `wait` again for the rest.",
        describe(cx.game.clock - start)
    );
    cx.remark(Telling::footer([], text));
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

/// The earliest of all that is due; of several at once, that of whoever was added first.
fn next_due(table: &Table) -> Option<(u64, CharacterId, Due)> {
    let everyone = table
        .roster
        .iter()
        .map(|found| (found.id, table.game.character(found.id)));
    let living = everyone.filter(|(_, character)| !character.health.dead);
    let all = living.flat_map(|(who, character)| {
        let effects = (character.effects.values())
            .filter_map(|it| Some((it.ends_at?, Due::EffectEnds(it.name.clone()))));
        let exposures =
            (character.exposures.values()).map(|it| (it.due, Due::Exposure(it.kind.clone())));
        let waking = character
            .health
            .knocked_out_until
            .map(|time| (time, Due::ComesRound));
        let wounds = (character.health.wounds.iter())
            .filter_map(|it| Some((wounds::care::due(table, it)?, Due::Recovery(it.id))));
        let projects =
            (character.projects.iter()).map(|(title, it)| (it.due, Due::Project(title.clone())));
        let own = effects
            .chain(exposures)
            .chain(waking)
            .chain(wounds)
            .chain(projects);
        own.map(move |(time, due)| (time, who, due))
    });
    all.min_by_key(|(time, ..)| *time)
}
