//! Moving a scene's clock, and settling everything that falls due on it.

use longbox_rules::{Decided, SceneId, Secrecy, Telling};

use super::{doses, effects, hazards, projects, recovery, wounds};
use crate::proto::TimePassed;
use crate::stats::due::{self, Due};
use crate::{Checking, Decision, text};

/// The most that one command settles, which keeps its commit small.
const MOST_STEPS: usize = 300;

/// Moves this scene's clock on, as a fight does.
pub fn advance(cx: &mut Decision, seconds: u64) -> Decided {
    let moves_calendar = cx.scene() == SceneId::MAIN;
    if let Some(gone) = tick(cx, seconds, moves_calendar)? {
        cx.remark(|_| stopped("the clock", gone, "`wait` again"));
    }
    Ok(())
}

/// Lets time pass in every scene that the command reaches. If the first clock stops early, so do the rest.
pub fn pass(cx: &mut Decision, mut seconds: u64) -> Decided {
    let (mut is_first, mut behind) = (true, Vec::new());
    cx.pass_time(|cx, moves_calendar| {
        match tick(cx, seconds, moves_calendar)? {
            Some(gone) if is_first => {
                seconds = gone;
                cx.remark(|_| stopped("the clock", gone, "`wait` again"));
            }
            Some(gone) => behind.push((cx.scene(), gone)),
            None => {}
        }
        is_first = false;
        Ok(())
    })?;
    for (scene, gone) in behind {
        cx.remark(|table| {
            let clock = format!("the clock of {}", table.scenes.name(scene));
            stopped(&clock, gone, "`wait` with --scene").seen_by(Secrecy::HeadReferee)
        });
    }
    Ok(())
}

fn stopped(clock: &str, gone: u64, way_on: &str) -> Telling {
    let gone = text::time::describe(gone);
    Telling::footer(
        [],
        format!("So much happens that {clock} stops after {gone}; {way_on} for the rest."),
    )
}

/// Moves the clock on, stopping at each thing that falls due on the way. If there are too many, it gives
/// the seconds after which it stopped for good.
fn tick(cx: &mut Decision, seconds: u64, moves_calendar: bool) -> Decided<Option<u64>> {
    let start = cx.game.clock;
    let end = start.saturating_add(seconds);
    while let Some(time) = doses::next_due(cx).filter(|time| *time <= end && !cx.is_full()) {
        if !settle_until(cx, start, time, moves_calendar)? {
            return Ok(Some(cx.game.clock - start));
        }
        doses::give_due(cx)?;
    }
    let is_done = settle_until(cx, start, end, moves_calendar)?;
    Ok((!is_done).then(|| cx.game.clock - start))
}

/// Whether the clock got as far as `end`, in a wait that began at `start`.
fn settle_until(cx: &mut Decision, start: u64, end: u64, moves_calendar: bool) -> Decided<bool> {
    for _ in 0..MOST_STEPS {
        let Some((time, who, due)) = due::next(cx).filter(|(time, ..)| *time <= end) else {
            move_to(cx, end, moves_calendar);
            return Ok(true);
        };
        if cx.is_full() {
            break;
        }
        move_to(cx, time, moves_calendar);
        let elapsed = cx.game.clock - start;
        match due {
            Due::EffectEnds(name) => effects::end(cx, who, &name),
            Due::Exposure(kind) => hazards::endure(cx, who, &kind, elapsed)?,
            Due::ComesRound => wounds::come_round(cx, who, Some(elapsed)),
            Due::Recovery(wound) => recovery::recover(cx, who, wound, elapsed)?,
            Due::Project(title) => projects::work(cx, who, &title, elapsed)?,
        }
    }
    Ok(false)
}

fn move_to(cx: &mut Checking, after: u64, moves_calendar: bool) {
    let before = cx.game.clock;
    if after > before {
        cx.record(
            TimePassed {
                before,
                after,
                scene_only: !moves_calendar,
            },
            |_| Telling::bookkeeping([], format!("clock {before} → {after}")),
        );
    }
}
