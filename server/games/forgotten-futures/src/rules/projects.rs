//! Work that takes time: routine projects, language practice and research (FF-TASK-10 to FF-TASK-12).

use longbox_rules::{CharacterId, Decided, Telling};

use super::sheet;
use crate::model::limits::MAX_ENTRIES;
use crate::proto::project::Kind;
use crate::proto::{Interval, Project, ProjectEnded, ProjectScheduled};
use crate::stats::check::Check;
use crate::stats::values::{self, Faculty};
use crate::{Decision, stats, text};

/// Sets a project's next roll for one `interval` from now.
pub fn schedule(
    cx: &mut Decision,
    who: CharacterId,
    interval: Option<Interval>,
    project: &Project,
) -> Decided {
    let Interval {
        count,
        rolled,
        unit_seconds,
    } = interval.unwrap_or_default();
    let throw = rolled.then(|| cx.roll(who, "time", count, 6)).transpose()?;
    let count = throw
        .as_ref()
        .map_or(count, |throw| throw.total().unsigned_abs());
    let seconds = (u64::from(count) * u64::from(unit_seconds)).max(1);
    let due = cx.game.clock.saturating_add(seconds);
    let scheduled = ProjectScheduled {
        character: who.0,
        project: Some(project.clone()),
        due,
    };
    cx.record(scheduled, |table| {
        text::projects::scheduled(table, who, project, due, throw.as_ref())
    });
    Ok(())
}

/// Makes the roll that has fallen due.
pub fn work(cx: &mut Decision, who: CharacterId, title: &str, elapsed: u64) -> Decided {
    let running = cx.game.character(who).projects.get(title);
    let mut project = running
        .and_then(|found| found.project.clone())
        .unwrap_or_default();
    let (mut interval, is_able) = (project.every, stats::wounds::is_able(cx, who));
    cx.remark(|table| text::projects::falls_due(table, who, title, elapsed, is_able));
    if !is_able {
        return schedule(cx, who, interval, &project);
    }
    let value = values::hampered(
        cx,
        who,
        Faculty::read(&project.with)?.value_or_base(cx, who),
    );
    let succeeded = Check::new("task", who, &value, &values::difficulty(project.difficulty))
        .settle(cx, ["success", "failure"])?;
    let finished = match (&mut project.kind, succeeded) {
        (Some(Kind::Routine(routine)), true) => {
            routine.successes -= 1;
            routine.successes <= 0
        }
        (Some(Kind::Routine(routine)), false) => {
            interval = routine.delay.or(interval);
            false
        }
        (Some(Kind::ResearchTo(last)), true) => {
            project.difficulty += 1;
            project.difficulty > *last
        }
        (Some(Kind::Practice(_)), false) => {
            project.difficulty = (project.difficulty - 1).max(1);
            false
        }
        (_, succeeded) => succeeded,
    };
    if !finished {
        return schedule(cx, who, interval, &project);
    }
    let ended = ProjectEnded {
        character: who.0,
        title: title.to_owned(),
        finished,
    };
    cx.record(ended, |_| Telling::detail([who], "project", "finished"));
    let known = &cx.game.sheet_of(who).languages;
    if matches!(project.kind, Some(Kind::Practice(_)))
        && !stats::skills::knows(known, title)
        && known.len() < MAX_ENTRIES
    {
        let fluent = sheet::with_language(cx, who, title)?;
        sheet::record(cx, who, fluent, |table| {
            Telling::detail([who], table.name(who), format!("speaks {title}"))
        });
    }
    Ok(())
}
