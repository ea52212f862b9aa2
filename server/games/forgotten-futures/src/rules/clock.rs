//! Moving the campaign's clock, and settling everything that falls due on it.

use longbox_rules::{Decided, Telling};

use super::{doses, effects, hazards, projects, recovery, wounds};
use crate::proto::TimePassed;
use crate::stats::due::{self, Due};
use crate::{Checking, Decision, text};

/// The most that one command settles, which keeps its commit small.
const MOST_STEPS: usize = 300;

/// Moves the clock on, stopping at each thing that falls due on the way.
pub fn advance(cx: &mut Decision, seconds: u64) -> Decided {
    let start = cx.game.clock;
    let end = start.saturating_add(seconds);
    while let Some(time) = doses::next_due(cx).filter(|time| *time <= end && !cx.is_full()) {
        if !settle_until(cx, start, time)? {
            return Ok(());
        }
        doses::give_due(cx)?;
    }
    settle_until(cx, start, end).map(drop)
}

/// Whether the clock got as far as `end`, in a wait that began at `start`.
fn settle_until(cx: &mut Decision, start: u64, end: u64) -> Decided<bool> {
    for _ in 0..MOST_STEPS {
        let Some((time, who, due)) = due::next(cx).filter(|(time, ..)| *time <= end) else {
            move_to(cx, end);
            return Ok(true);
        };
        if cx.is_full() {
            break;
        }
        move_to(cx, time);
        let elapsed = cx.game.clock - start;
        match due {
            Due::EffectEnds(name) => effects::end(cx, who, &name),
            Due::Exposure(kind) => hazards::endure(cx, who, &kind, elapsed)?,
            Due::ComesRound => wounds::come_round(cx, who, Some(elapsed)),
            Due::Recovery(wound) => recovery::recover(cx, who, wound, elapsed)?,
            Due::Project(title) => projects::work(cx, who, &title, elapsed)?,
        }
    }
    cx.remark(|table| {
        let gone = text::time::describe(table.game.clock - start);
        let text = format!(
            "So much happens that the clock stops after {gone}; `wait` again for the rest."
        );
        Telling::footer([], text)
    });
    Ok(false)
}

fn move_to(cx: &mut Checking, after: u64) {
    let before = cx.game.clock;
    if after > before {
        cx.record(TimePassed { before, after }, |_| {
            Telling::bookkeeping([], format!("clock {before} → {after}"))
        });
    }
}
