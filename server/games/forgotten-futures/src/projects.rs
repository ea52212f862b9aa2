//! Work that takes time: routine projects, language practice and research (FF-TASK-10 to FF-TASK-12).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, Reason, Refusal, Secrecy, Sheet, Telling, forbidden, names,
};

use crate::check::{self, Check};
use crate::clock::{self, TIME};
use crate::proto::project::Kind;
use crate::proto::{
    DropProject, Interval, Project, ProjectEnded, ProjectScheduled, Routine, StartProject,
};
use crate::values::{self, Faculty, MAX_VALUE};
use crate::{Decision, Table, sheet, skills, subjects, wounds};

const MAX_PROJECTS: usize = 10;
const MAX_DICE: u32 = 20;

const WITH: Flag = Flag::value("with", "SKILL", "What is rolled");
const DIFFICULTY: Flag = Flag::value("difficulty", "N", "Of the first roll");
const EVERY: Flag = Flag::value(
    "every",
    "TIME",
    "Between rolls, as in \"1 week\" or \"1d6 months\"",
);

pub const ROUTINE: Verb = Verb {
    name: "project start",
    takes: "NAME TITLE...",
    flags: &[
        WITH,
        DIFFICULTY,
        EVERY,
        Flag::value("successes", "N", "How many it takes"),
        Flag::value(
            "delay",
            "TIME",
            "What each failure adds; one interval unless given",
        ),
    ],
    summary: "Start routine work, which is rolled for as time passes",
    example: "project start Fred Monolith --with artist --difficulty 6 --successes 5 --every \"1 month\" --delay \"2 months\"",
    reads: Reads::Command(|words| {
        let successes = names::number("--successes", &words.required("successes")?)?;
        let delay = words
            .has("delay")
            .then(|| read_interval(&words.text("delay")))
            .transpose()?;
        read(
            words,
            words.required("with")?,
            Kind::Routine(Routine { successes, delay }),
        )
    }),
};

pub const PRACTISE: Verb = Verb {
    name: "practise",
    takes: "NAME LANGUAGE...",
    flags: &[DIFFICULTY, EVERY],
    summary: "Start practising a language: a Linguist roll each period, 1 easier every time",
    example: "practise Fred Spanish --difficulty 8 --every \"1 week\"",
    reads: Reads::Command(|words| {
        read(
            words,
            skills::LINGUIST.key.to_owned(),
            Kind::Practice(Default::default()),
        )
    }),
};

pub const RESEARCH: Verb = Verb {
    name: "research",
    takes: "NAME TITLE...",
    flags: &[
        WITH,
        DIFFICULTY,
        EVERY,
        Flag::value("final", "N", "The last difficulty to beat"),
    ],
    summary: "Start research: each success makes the next roll 1 harder, until the last is beaten",
    example: "research Polkington Antigravity paint --with scientist --difficulty 5 --final 10 --every \"1d6 months\"",
    reads: Reads::Command(|words| {
        let last = names::number("--final", &words.required("final")?)?;
        read(words, words.required("with")?, Kind::ResearchTo(last))
    }),
};

pub const DROP: Verb = Verb {
    name: "project drop",
    takes: "NAME TITLE...",
    flags: &[],
    summary: "Give up a project, practice or research",
    example: "project drop Fred Monolith",
    reads: Reads::Command(|words| {
        Ok(DropProject {
            character: words.argument(0),
            title: words.rest(1),
        }
        .into())
    }),
};

fn read(words: &Words, with: String, kind: Kind) -> Decided<Action> {
    let project = Project {
        title: words.rest(1),
        with,
        difficulty: names::number("--difficulty", &words.required("difficulty")?)?,
        every: Some(read_interval(&words.required("every")?)?),
        kind: Some(kind),
    };
    Ok(StartProject {
        character: words.argument(0),
        project: Some(project),
    }
    .into())
}

/// Reads `2 months`, `month` or `1d6 months`.
fn read_interval(text: &str) -> Decided<Interval> {
    let text = names::fold(text);
    let (count, unit) = text.split_once(' ').unwrap_or(("1", &text));
    let (count, rolled) = match count.strip_suffix("d6") {
        Some("") => ("1", true),
        Some(dice) => (dice, true),
        None => (count, false),
    };
    Ok(Interval {
        count: names::number("The time", count)?,
        rolled,
        unit_seconds: TIME.checked(TIME.unit(unit)?)?,
    })
}

fn check_interval(interval: Option<Interval>) -> Decided {
    let Interval {
        count,
        rolled,
        unit_seconds: unit,
    } = interval.unwrap_or_default();
    if rolled {
        Refusal::unless_within("The number of dice", count, 1, MAX_DICE)?;
    }
    TIME.checked(u64::from(count) * u64::from(unit) * if rolled { 6 } else { 1 })
        .map(drop)
}

pub fn decide_start(cx: &mut Decision, order: &StartProject) -> Decided {
    let (who, mut project) = (
        cx.character(&order.character)?,
        order.project.clone().unwrap_or_default(),
    );
    project.title = names::checked_name("project", &project.title)?;
    Refusal::unless_within("The difficulty", project.difficulty, 1, MAX_VALUE)?;
    check_interval(project.every)?;
    let (name, character) = (cx.name(who), cx.game.character(who));
    match project.kind {
        Some(Kind::Routine(Routine { successes, delay })) => {
            Refusal::unless_within("The successes", successes, 1, MAX_VALUE)?;
            check_interval(delay.or(project.every))?;
        }
        Some(Kind::ResearchTo(last)) => drop(Refusal::unless_within(
            "The final difficulty",
            last,
            project.difficulty,
            MAX_VALUE,
        )?),
        Some(Kind::Practice(_)) if subjects::knows(&character.sheet.languages, &project.title) => {
            return Err(forbidden(
                "FF-TASK-11",
                format!("{name} speaks {} already.", project.title),
                "Name another language.",
            ));
        }
        Some(Kind::Practice(_)) => skills::LINGUIST.key.clone_into(&mut project.with),
        None => {
            return Err(Refusal::bad_value(
                "The project is of no kind.",
                "Make it routine, practice or research.",
            ));
        }
    }
    Faculty::read(&project.with)?.trained(cx, who)?;
    project.with = names::key(&project.with);
    Refusal::unless_within(
        "The number of projects",
        character.projects.len() + 1,
        1,
        MAX_PROJECTS,
    )?;
    if character
        .projects
        .keys()
        .any(|title| names::key(title) == names::key(&project.title))
    {
        let message = format!("{name} is already at work on {}.", project.title);
        return Err(Refusal::new(
            Reason::NameTaken,
            message,
            "`project drop` gives that up.",
        ));
    }
    wounds::able(cx, who)?;
    cx.remark(Telling::headline(
        [who],
        format!("{} sets to work on {}", cx.name(who), project.title),
    ));
    schedule(cx, who, project.every, project)
}

pub fn decide_drop(cx: &mut Decision, order: &DropProject) -> Decided {
    let who = cx.character(&order.character)?;
    let running = cx
        .game
        .character(who)
        .projects
        .keys()
        .map(|title| (title, title.clone()));
    let title = names::choose("project", &order.title, running)?;
    let telling = Telling::headline([who], format!("{} gives up {title}", cx.name(who)));
    cx.record(
        ProjectEnded {
            character: who.0,
            title,
            finished: false,
        },
        telling,
    );
    Ok(())
}

/// Sets a project's next roll for one `interval` from now.
fn schedule(
    cx: &mut Decision,
    who: CharacterId,
    interval: Option<Interval>,
    project: Project,
) -> Decided {
    let Interval {
        mut count,
        rolled,
        unit_seconds: unit,
    } = interval.unwrap_or_default();
    let mut dice = String::new();
    if rolled {
        let throw = cx.roll(who, "time", count, 6)?;
        (count, dice) = (throw.total().unsigned_abs(), format!(" ({throw})"));
    }
    let due = cx
        .game
        .clock
        .saturating_add((u64::from(count) * u64::from(unit)).max(1));
    let text = format!(
        "{}; next roll {}{dice}",
        standing(&project),
        clock::when(cx, due)
    );
    let telling = Telling::detail([who], "project", text).seen_by(Secrecy::Sheet(who));
    cx.record(
        ProjectScheduled {
            character: who.0,
            project: Some(project),
            due,
        },
        telling,
    );
    Ok(())
}

/// `difficulty 5, 6 successes to go`.
fn standing(project: &Project) -> String {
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

/// Makes the roll that has fallen due.
pub fn work(cx: &mut Decision, who: CharacterId, title: &str, after: &str) -> Decided {
    let running = cx.game.character(who).projects.get(title);
    let mut project = running
        .and_then(|found| found.project.clone())
        .unwrap_or_default();
    let (name, mut interval) = (cx.name(who).to_owned(), project.every);
    if wounds::unable(cx, who).is_some() {
        cx.remark(Telling::headline(
            [who],
            format!("{after}, {name} is in no state to work on {title}"),
        ));
        return schedule(cx, who, interval, project);
    }
    cx.remark(Telling::headline(
        [who],
        format!("{after}, {name} works on {title}"),
    ));
    let value = values::hampered(
        cx,
        who,
        Faculty::read(&project.with)?.value_or_base(cx, who),
    );
    let succeeded = Check::new("task", who, &value, &check::difficulty(project.difficulty))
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
        return schedule(cx, who, interval, project);
    }
    let ended = ProjectEnded {
        character: who.0,
        title: title.to_owned(),
        finished,
    };
    cx.record(ended, Telling::detail([who], "project", "finished"));
    let known = &cx.game.sheet_of(who).languages;
    if matches!(project.kind, Some(Kind::Practice(_)))
        && !subjects::knows(known, title)
        && known.len() < sheet::MAX_ENTRIES
    {
        subjects::add_language(cx, who, title)?;
    }
    Ok(())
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
        let standing = project.as_ref().map(standing).unwrap_or_default();
        page.field(
            &format!("project-{}", names::key(title)),
            title,
            format!("{standing}; next roll {}", clock::when(table, *due)),
        );
    }
}
