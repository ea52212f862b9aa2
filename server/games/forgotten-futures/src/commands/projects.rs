//! Starting and giving up routine projects, language practice and research (FF-TASK-10 to FF-TASK-12).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Asking, Candidate, Reads, Verb, Words, candidate};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, Telling, forbidden, names,
};

use super::args::{self, CHARACTER};
use super::subjects::LANGUAGE_NAME;
use crate::model::limits::MAX_VALUE;
use crate::model::skills;
use crate::model::time::TIME;
use crate::proto::project::Kind;
use crate::proto::{DropProject, Interval, Project, ProjectEnded, Routine, StartProject};
use crate::rules::{projects, wounds};
use crate::stats::skills::knows;
use crate::stats::values::Faculty;
use crate::{Checking, Decision, ForgottenFutures, Table};

pub const MAX_PROJECTS: usize = 10;
const MAX_DICE: u32 = 20;

pub const TITLE: Arg = Arg::positional("title", "TITLE", "What the work is called").phrase();
pub const UNDER_WAY: Arg = Arg::positional("title", "TITLE", "Which project")
    .one_from(under_way)
    .phrase();
pub const WITH: Arg = Arg::flag("with", "SKILL", "What is rolled")
    .compound()
    .suggesting(args::faculty_keys)
    .required();
pub const DIFFICULTY: Arg<i32> = Arg::flag("difficulty", "N", "Of the first roll")
    .between("The difficulty", 1, MAX_VALUE as i64)
    .required();
pub const EVERY: Arg<Interval> = Arg::flag(
    "every",
    "TIME",
    "Between rolls, as in \"1 week\" or \"1d6 months\"",
)
.compound()
.read_by(|_, word| read_interval(word))
.required();
pub const SUCCESSES: Arg<i32> = Arg::flag("successes", "N", "How many it takes")
    .between("The successes", 1, MAX_VALUE as i64)
    .required();
const DELAY: Arg<Interval> = Arg::flag(
    "delay",
    "TIME",
    "What each failure adds; one interval unless given",
)
.compound()
.read_by(|_, word| read_interval(word));
/// Its least is really the first difficulty, which the check holds it to.
pub const FINAL: Arg<i32> = Arg::flag("final", "N", "The last difficulty to beat")
    .between("The final difficulty", 1, MAX_VALUE as i64)
    .required();

pub const ROUTINE: Verb = Verb {
    name: "project start",
    arguments: &[CHARACTER.parameter, TITLE.parameter],
    flags: &[
        WITH.parameter,
        DIFFICULTY.parameter,
        EVERY.parameter,
        SUCCESSES.parameter,
        DELAY.parameter,
    ],
    summary: "Start routine work, which is rolled for as time passes",
    example: "project start Fred Monolith --with artist --difficulty 6 --successes 5 --every \"1 month\" --delay \"2 months\"",
    reads: Reads::Command(|words| {
        let routine = Routine {
            successes: words.required(&SUCCESSES)?,
            delay: words.get(&DELAY)?,
        };
        read(
            words,
            &TITLE,
            words.required(&WITH)?,
            Kind::Routine(routine),
        )
    }),
};

pub const PRACTISE: Verb = Verb {
    name: "practise",
    arguments: &[CHARACTER.parameter, LANGUAGE_NAME.parameter],
    flags: &[DIFFICULTY.parameter, EVERY.parameter],
    summary: "Start practising a language: a Linguist roll each period, 1 easier every time",
    example: "practise Fred Spanish --difficulty 8 --every \"1 week\"",
    reads: Reads::Command(|words| {
        read(
            words,
            &LANGUAGE_NAME,
            skills::LINGUIST.key.to_owned(),
            Kind::Practice(Default::default()),
        )
    }),
};

pub const RESEARCH: Verb = Verb {
    name: "research",
    arguments: &[CHARACTER.parameter, TITLE.parameter],
    flags: &[
        WITH.parameter,
        DIFFICULTY.parameter,
        EVERY.parameter,
        FINAL.parameter,
    ],
    summary: "Start research: each success makes the next roll 1 harder, until the last is beaten",
    example: "research Polkington Antigravity paint --with scientist --difficulty 5 --final 10 --every \"1d6 months\"",
    reads: Reads::Command(|words| {
        let last = words.required(&FINAL)?;
        read(
            words,
            &TITLE,
            words.required(&WITH)?,
            Kind::ResearchTo(last),
        )
    }),
};

pub const DROP: Verb = Verb {
    name: "project drop",
    arguments: &[CHARACTER.parameter, UNDER_WAY.parameter],
    flags: &[],
    summary: "Give up a project, practice or research",
    example: "project drop Fred Monolith",
    reads: Reads::Command(|words| {
        Ok(DropProject {
            character: words.text(&CHARACTER),
            title: words.text(&UNDER_WAY),
        }
        .into())
    }),
};

fn under_way(asking: &Asking) -> Option<Vec<Candidate>> {
    let table: &Table = asking.table()?;
    let titles = table.game.character(asking.subject?).projects.keys();
    Some(titles.map(|title| candidate(title, "")).collect())
}

fn read(words: &Words, title: &Arg, with: String, kind: Kind) -> Decided<Action> {
    let project = Project {
        title: words.text(title),
        with,
        difficulty: words.required(&DIFFICULTY)?,
        every: Some(words.required(&EVERY)?),
        kind: Some(kind),
    };
    Ok(StartProject {
        character: words.text(&CHARACTER),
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

/// Checks and tidies all of a project that does not depend on whose it is.
pub fn check_terms(project: &mut Project) -> Decided {
    project.title = names::checked_name("project", &project.title)?;
    DIFFICULTY.checked(project.difficulty)?;
    check_interval(project.every)?;
    match project.kind {
        Some(Kind::Routine(Routine { successes, delay })) => {
            SUCCESSES.checked(successes)?;
            check_interval(delay.or(project.every))
        }
        Some(Kind::ResearchTo(last)) => {
            Refusal::unless_within("The final difficulty", last, project.difficulty, MAX_VALUE)
                .map(drop)
        }
        Some(Kind::Practice(_)) => {
            skills::LINGUIST.key.clone_into(&mut project.with);
            Ok(())
        }
        None => Err(Refusal::bad_value(
            "The project is of no kind.",
            "Make it routine, practice or research.",
        )),
    }
}

impl GameCommand<ForgottenFutures> for StartProject {
    type Plan<'a> = (CharacterId, Project);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (who, mut project) = (
            cx.character(&self.character)?,
            self.project.clone().unwrap_or_default(),
        );
        check_terms(&mut project)?;
        let (name, character) = (cx.name(who), cx.game.character(who));
        if matches!(project.kind, Some(Kind::Practice(_)))
            && knows(&character.sheet.languages, &project.title)
        {
            return Err(forbidden(
                "FF-TASK-11",
                format!("{name} speaks {} already.", project.title),
                "Name another language.",
            ));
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
        wounds::require_able(cx, who)?;
        Ok((who, project))
    }

    fn apply(&self, (who, project): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            Telling::headline(
                [who],
                format!("{} sets to work on {}", table.name(who), project.title),
            )
        });
        projects::schedule(cx, who, project.every, &project)
    }
}

impl GameCommand<ForgottenFutures> for DropProject {
    type Plan<'a> = (CharacterId, String);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let running = cx
            .game
            .character(who)
            .projects
            .keys()
            .map(|title| (title, title.clone()));
        let title = names::pick("project", &self.title, running)?;
        Ok((who, title))
    }

    fn apply(&self, (who, title): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let ended = ProjectEnded {
            character: who.0,
            title: title.clone(),
            finished: false,
        };
        cx.record(ended, |table| {
            Telling::headline([who], format!("{} gives up {title}", table.name(who)))
        });
        Ok(())
    }
}
