//! The `project propose`, `project set`, `project finish` and `project drop` commands.

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::model::career::Project;
use crate::model::{Decision, Table, settings};
use crate::proto::{
    CloseProject, ProjectClosed, ProjectProposed, ProjectSet, ProposeProject, Rating, SetProject,
};
use crate::rules::career::{dups, projects, rewards};
use crate::stats::{career, status};
use crate::{forbidden, rules, text};

const MAX_PROJECTS: usize = 20;
const MAX_REWARDS: usize = 10;

pub const PROPOSE: Verb = Verb {
    name: "project propose",
    takes: "NAME PROJECT...",
    flags: &[Flag::value(
        "aim",
        "TEXT",
        "What the hero hopes to get out of it",
    )],
    summary: "Begin a project, which DUPs can then be allocated to",
    example: "project propose Stalker Weight training --aim \"lift a car\"",
    reads: Reads::Command(|words| {
        let order = ProposeProject {
            character: words.argument(0),
            name: words.rest(1),
            aim: words.text("aim"),
        };
        Ok(order.into())
    }),
};

#[rustfmt::skip]
pub const SET: Verb = Verb {
    name: "project set",
    takes: "NAME PROJECT...",
    flags: &[
        Flag::value("cost", "DUPS", "What it takes to finish"),
        Flag::value("reward", "REWARD...", "As in strength:+2, heroism:+1, power:flight, attack:fist:strike:+1, pool:energy:+3, refinement:flight:hover:2, gadget:WORDS or text:WORDS"),
        Flag::value("material", "LEVEL", "The least Material level to finish it"),
        Flag::value("financial", "LEVEL", "The least Financial level to finish it"),
        Flag::value("shown", "ON|OFF", "Let the player see its terms and its progress"),
    ],
    summary: "Set what a project costs and gives, out of the player's sight",
    example: "project set Stalker Weight training --cost 20 --reward strength:+1",
    reads: Reads::Command(|words| {
        let shown = words.has("shown").then(|| names::switch("--shown", &words.text("shown")));
        let order = SetProject {
            character: words.argument(0),
            name: words.rest(1),
            cost: words.number("cost")?,
            rewards: words.all("reward").iter().map(|text| rewards::read(text)).collect::<Decided<_>>()?,
            least_material: words.number("material")?,
            least_financial: words.number("financial")?,
            shown: shown.transpose()?,
        };
        Ok(order.into())
    }),
};

pub const FINISH: Verb = Verb {
    name: "project finish",
    takes: "NAME PROJECT...",
    flags: &[],
    summary: "Confirm a project that has reached its cost: the reward applies, and spare DUPs return",
    example: "project finish Stalker Weight training",
    reads: Reads::Command(|words| Ok(read_close(words, false).into())),
};

pub const DROP: Verb = Verb {
    name: "project drop",
    summary: "Give up a project, and the DUPs that went into it",
    example: "project drop Stalker Weight training",
    reads: Reads::Command(|words| Ok(read_close(words, true).into())),
    ..FINISH
};

fn read_close(words: &Words, dropped: bool) -> CloseProject {
    CloseProject {
        character: words.argument(0),
        name: words.rest(1),
        dropped,
    }
}

fn find(cx: &Decision, character: &str, name: &str) -> Decided<(CharacterId, Project)> {
    let who = rules::career::hero(cx, cx.character(character)?)?;
    let all = career::of(cx, who).projects.iter();
    let project = names::choose("project", name, all.map(|found| (&found.name, found)))?;
    Ok((who, project.clone()))
}

pub fn decide_propose(cx: &mut Decision, order: &ProposeProject) -> Decided {
    let who = rules::career::hero(cx, cx.character(&order.character)?)?;
    let (name, aim) = (
        names::checked_name("project", &order.name)?,
        names::optional_text("aim", &order.aim)?,
    );
    let running = &career::of(cx, who).projects;
    Refusal::unless_within("The number of projects", running.len() + 1, 1, MAX_PROJECTS)?;
    let clashes = |taken: &str| names::key(taken) == names::key(&name);
    if running.iter().any(|found| clashes(&found.name)) || dups::ACTIVITIES.into_iter().any(clashes)
    {
        let message = format!(
            "{} already names an activity or a project.",
            names::shown(&name)
        );
        return Err(Refusal::new(
            Reason::NameTaken,
            message,
            "Call it something else.",
        ));
    }
    let mut text = format!("{} begins a project: {name}", cx.name(who));
    if !aim.is_empty() {
        text = format!("{text} ({aim})");
    }
    let telling = Telling::headline([who], text).seen_by(Secrecy::Sheet(who));
    cx.record(
        ProjectProposed {
            character: who.0,
            name,
            aim,
        },
        telling,
    );
    Ok(())
}

pub fn decide_set(cx: &mut Decision, order: &SetProject) -> Decided {
    let (
        who,
        Project {
            name, mut terms, ..
        },
    ) = find(cx, &order.character, &order.name)?;
    for (what, given, place, least, most) in [
        ("The cost", order.cost, &mut terms.cost, 1, dups::MAX_DUPS),
        (
            "The Material level",
            order.least_material,
            &mut terms.least_material,
            0,
            10,
        ),
        (
            "The Financial level",
            order.least_financial,
            &mut terms.least_financial,
            0,
            10,
        ),
    ] {
        if let Some(given) = given {
            *place = Refusal::unless_within(what, given, least, most)?;
        }
    }
    Refusal::unless_within("The number of rewards", order.rewards.len(), 0, MAX_REWARDS)?;
    if !order.rewards.is_empty() {
        terms.rewards = rewards::checked(cx, who, &order.rewards)?;
    }
    terms.shown = order.shown.unwrap_or(terms.shown);
    let lead = format!("{}'s project {name}", cx.name(who));
    let telling = Telling::headline(
        [who],
        format!("{lead}: {}", text::projects::describe(&terms)),
    )
    .seen_by(projects::secrecy(who, &terms))
    .or_else(Secrecy::Sheet(who), format!("The referee considers {lead}"));
    cx.record(
        ProjectSet {
            character: who.0,
            name,
            terms: Some(terms),
        },
        telling,
    );
    Ok(())
}

pub fn decide_close(cx: &mut Decision, order: &CloseProject) -> Decided {
    let (who, project) = find(cx, &order.character, &order.name)?;
    let mut earned = Vec::new();
    if !order.dropped {
        cx.no_prompt_open()?;
        // The sheet may have changed since the terms were set.
        earned = rewards::checked(cx, who, &project.terms.rewards)?;
        for objection in objections(cx, who, &project)
            .into_iter()
            .chain(rewards::objections(cx, who, &earned))
        {
            cx.unless_forced(objection)?;
        }
    }
    let does = if order.dropped {
        "gives up"
    } else {
        "finishes"
    };
    let text = format!("{} {does} a project: {}", cx.name(who), project.name);
    let closed = ProjectClosed {
        character: who.0,
        name: project.name,
        dropped: order.dropped,
    };
    cx.record(
        closed,
        Telling::headline([who], text).seen_by(Secrecy::Sheet(who)),
    );
    if !order.dropped {
        rewards::grant(cx, who, &earned)?;
        let spare = (project.progress - project.terms.cost).min(project.own_dups);
        dups::award(cx, who, spare, "left over");
    }
    Ok(())
}

fn objections(table: &Table, who: CharacterId, project: &Project) -> Vec<Refusal> {
    let (terms, career) = (&project.terms, career::of(table, who));
    let mut objections = Vec::new();
    if terms.cost == 0 || terms.rewards.is_empty() {
        objections.push(forbidden(
            "GH-HOUSE-01",
            "The project lacks a cost or a reward.",
            "`project set` gives them.",
        ));
    } else if project.progress < terms.cost {
        let message = format!("The project has {}.", text::projects::progress(project));
        objections.push(forbidden(
            "GH-HOUSE-02",
            message,
            "`allocate` more to it first.",
        ));
    }
    for (what, least, level) in [
        (
            "Material",
            terms.least_material,
            career.level(Rating::Material),
        ),
        (
            "Financial",
            terms.least_financial,
            status::means(career).total(),
        ),
    ] {
        if level < least && table.settings.is_on(&settings::RESOURCES) {
            let message = format!(
                "The project needs {what} {least}, and {} has {level}.",
                table.name(who)
            );
            objections.push(forbidden(
                "GH-HOUSE-01",
                message,
                "If they have hired what it takes, --force it.",
            ));
        }
    }
    objections
}
