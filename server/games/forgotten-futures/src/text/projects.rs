//! How projects are getting on.

use longbox_rules::{CharacterId, Secrecy, Sheet, Telling, Throw, names};

use super::time;
use crate::Table;
use crate::proto::project::Kind;
use crate::proto::{Project, ProjectScheduled};

/// `difficulty 5, 6 successes to go`.
pub fn progress(project: &Project) -> String {
    let successes = match project.kind {
        Some(Kind::Routine(routine)) => routine.successes,
        Some(Kind::ResearchTo(last)) => last - project.difficulty + 1,
        _ => 1,
    };
    format!(
        "difficulty {}, {successes} {} to go",
        project.difficulty,
        if successes == 1 {
            "success"
        } else {
            "successes"
        }
    )
}

/// `throw` is the roll for how long it takes, if there was one.
pub fn scheduled(
    table: &Table,
    who: CharacterId,
    project: &Project,
    due: u64,
    throw: Option<&Throw>,
) -> Telling {
    let dice = throw.map_or(String::new(), |throw| format!(" ({throw})"));
    let text = format!(
        "{}; next roll {}{dice}",
        progress(project),
        time::when(table, due)
    );
    Telling::detail([who], "project", text).seen_by(Secrecy::Sheet(who))
}

pub fn falls_due(
    table: &Table,
    who: CharacterId,
    title: &str,
    elapsed: u64,
    is_able: bool,
) -> Telling {
    let does = if is_able {
        "works"
    } else {
        "is in no state to work"
    };
    Telling::headline(
        [who],
        format!(
            "{}, {} {does} on {title}",
            time::after(elapsed),
            table.name(who)
        ),
    )
}

pub fn show(table: &Table, who: CharacterId, page: &mut Sheet) {
    let running = &table.game.character(who).projects;
    page.section("Projects");
    page.field(
        "projects",
        "Under way",
        Vec::from_iter(running.keys().map(String::as_str)).join(", "),
    );
    for (title, ProjectScheduled { project, due, .. }) in running {
        let progress = project.as_ref().map(progress).unwrap_or_default();
        page.field(&format!("project-{}", names::key(title)), title, {
            // Exact, because scripts read it with `get`.
            let wait = time::describe(due.saturating_sub(table.game.clock));
            format!("{progress}; next roll in {wait}")
        });
    }
}
