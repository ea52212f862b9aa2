//! The `project propose`, `project set`, `project finish` and `project drop` commands.

use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, Secrecy, Telling, names,
};

use super::args::{self, HERO};
use crate::model::career::Project;
use crate::model::{Checking, Decision, GoldenHeroes, Table, settings};
use crate::proto::{
    CloseProject, ProjectClosed, ProjectProposed, ProjectSet, ProposeProject, Rating, Reward,
    SetProject,
};
use crate::rules::career::{dups, projects, rewards};
use crate::stats::{career, status};
use crate::{forbidden, rules, text};

pub const MAX_PROJECTS: usize = 20;
pub const MAX_REWARDS: usize = 10;

pub const TITLE: Arg = Arg::positional("project", "PROJECT", "What it is called").phrase();
pub const PROJECT: Arg = Arg::positional("project", "PROJECT", "Which project")
    .one_from(args::projects)
    .phrase();
pub const AIM: Arg = Arg::flag("aim", "TEXT", "What the hero hopes to get out of it");
pub const COST: Arg<i32> = Arg::flag("cost", "DUPS", "What it takes to finish").between(
    "The cost",
    1,
    dups::MAX_DUPS as i64,
);
pub const REWARD: Arg<Reward> = Arg::flag(
    "reward",
    "REWARD",
    "As in strength:+2, heroism:+1, power:flight, attack:fist:strike:+1, pool:energy:+3, \
     refinement:flight:hover:2, gadget:WORDS or text:WORDS",
)
.compound()
.read_by(|_, word| super::rewards::read(word))
.repeated();
const MATERIAL: Arg<i32> = Arg::flag("material", "LEVEL", "The least Material level to finish it")
    .between("The Material level", 0, 10);
const FINANCIAL: Arg<i32> = Arg::flag(
    "financial",
    "LEVEL",
    "The least Financial level to finish it",
)
.between("The Financial level", 0, 10);
pub const SHOWN: Arg<bool> = Arg::flag(
    "shown",
    "ON|OFF",
    "Let the player see its terms and its progress",
)
.one_of(|| vec!["on", "off"])
.read_by(|_, word| names::switch("--shown", word));

pub const PROPOSE: Verb = Verb {
    name: "project propose",
    arguments: &[HERO.parameter, TITLE.parameter],
    flags: &[AIM.parameter],
    summary: "Begin a project, which DUPs can then be allocated to",
    example: "project propose Stalker Weight training --aim \"lift a car\"",
    reads: Reads::Command(|words| {
        let order = ProposeProject {
            character: words.text(&HERO),
            name: words.text(&TITLE),
            aim: words.text(&AIM),
        };
        Ok(order.into())
    }),
};

pub const SET: Verb = Verb {
    name: "project set",
    arguments: &[HERO.parameter, PROJECT.parameter],
    flags: &[
        COST.parameter,
        REWARD.parameter,
        MATERIAL.parameter,
        FINANCIAL.parameter,
        SHOWN.parameter,
    ],
    summary: "Set what a project costs and gives, out of the player's sight",
    example: "project set Stalker Weight training --cost 20 --reward strength:+1",
    reads: Reads::Command(|words| {
        let order = SetProject {
            character: words.text(&HERO),
            name: words.text(&PROJECT),
            cost: words.get(&COST)?,
            rewards: words.all(&REWARD)?,
            least_material: words.get(&MATERIAL)?,
            least_financial: words.get(&FINANCIAL)?,
            shown: words.get(&SHOWN)?,
        };
        Ok(order.into())
    }),
};

pub const FINISH: Verb = Verb {
    name: "project finish",
    arguments: &[HERO.parameter, PROJECT.parameter],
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
        character: words.text(&HERO),
        name: words.text(&PROJECT),
        dropped,
    }
}

fn find(cx: &Checking, character: &str, name: &str) -> Decided<(CharacterId, Project)> {
    let who = rules::career::developing(cx, cx.character(character)?)?;
    let all = career::of(cx, who).projects.iter();
    let project = names::pick("project", name, all.map(|found| (&found.name, found)))?;
    Ok((who, project.clone()))
}

impl GameCommand<GoldenHeroes> for ProposeProject {
    type Plan<'a> = ProjectProposed;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<ProjectProposed> {
        let who = rules::career::developing(cx, cx.character(&self.character)?)?;
        let (name, aim) = (
            names::checked_name("project", &self.name)?,
            names::optional_text("aim", &self.aim)?,
        );
        let running = &career::of(cx, who).projects;
        Refusal::unless_within("The number of projects", running.len() + 1, 1, MAX_PROJECTS)?;
        let clashes = |taken: &str| names::key(taken) == names::key(&name);
        if running.iter().any(|found| clashes(&found.name))
            || dups::ACTIVITIES.into_iter().any(clashes)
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
        Ok(ProjectProposed {
            character: who.0,
            name,
            aim,
        })
    }

    fn apply(&self, proposed: ProjectProposed, cx: &mut Decision) -> Decided {
        let who = CharacterId(proposed.character);
        cx.record(proposed.clone(), |table| {
            let lead = format!("{} begins a project: {}", table.name(who), proposed.name);
            let text = match proposed.aim.as_str() {
                "" => lead,
                aim => format!("{lead} ({aim})"),
            };
            Telling::headline([who], text).seen_by(Secrecy::Sheet(who))
        });
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for SetProject {
    type Plan<'a> = (CharacterId, Project);

    fn check(&self, cx: &mut Checking) -> Decided<(CharacterId, Project)> {
        let (who, mut project) = find(cx, &self.character, &self.name)?;
        let terms = &mut project.terms;
        for (arg, given, place) in [
            (COST, self.cost, &mut terms.cost),
            (MATERIAL, self.least_material, &mut terms.least_material),
            (FINANCIAL, self.least_financial, &mut terms.least_financial),
        ] {
            if let Some(given) = given {
                *place = arg.checked(given)?;
            }
        }
        Refusal::unless_within("The number of rewards", self.rewards.len(), 0, MAX_REWARDS)?;
        if !self.rewards.is_empty() {
            terms.rewards = rewards::checked(cx, who, &self.rewards)?;
        }
        terms.shown = self.shown.unwrap_or(terms.shown);
        Ok((who, project))
    }

    fn apply(&self, (who, project): (CharacterId, Project), cx: &mut Decision) -> Decided {
        let Project { name, terms, .. } = project;
        let set = ProjectSet {
            character: who.0,
            name: name.clone(),
            terms: Some(terms.clone()),
        };
        cx.record(set, |table| {
            let lead = format!("{}'s project {name}", table.name(who));
            let text = format!("{lead}: {}", text::projects::in_words(&terms));
            Telling::headline([who], text)
                .seen_by(projects::secrecy(who, &terms))
                .or_else(Secrecy::Sheet(who), format!("The referee considers {lead}"))
        });
        Ok(())
    }
}

pub struct Closing {
    who: CharacterId,
    project: Project,
    earned: Vec<Reward>,
}

impl GameCommand<GoldenHeroes> for CloseProject {
    type Plan<'a> = Closing;

    fn issuer(&self) -> Issuer<'_> {
        if self.dropped {
            Issuer::PlayerOf(&self.character)
        } else {
            Issuer::Referee
        }
    }

    fn check(&self, cx: &mut Checking) -> Decided<Closing> {
        let (who, project) = find(cx, &self.character, &self.name)?;
        let mut earned = Vec::new();
        if !self.dropped {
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
        Ok(Closing {
            who,
            project,
            earned,
        })
    }

    fn apply(&self, plan: Closing, cx: &mut Decision) -> Decided {
        let Closing {
            who,
            project,
            earned,
        } = plan;
        let closed = ProjectClosed {
            character: who.0,
            name: project.name.clone(),
            dropped: self.dropped,
        };
        cx.record(closed, |table| {
            let does = if self.dropped { "gives up" } else { "finishes" };
            let text = format!("{} {does} a project: {}", table.name(who), project.name);
            Telling::headline([who], text).seen_by(Secrecy::Sheet(who))
        });
        if !self.dropped {
            rewards::grant(cx, who, &earned)?;
            let spare = (project.progress - project.terms.cost).min(project.own_dups);
            dups::award(cx, who, spare, "left over");
        }
        Ok(())
    }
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
