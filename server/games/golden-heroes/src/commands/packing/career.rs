//! The career in a character file: checking it, and keeping the referee's secrets out of a player's.

use std::collections::BTreeSet;

use longbox_rules::{Decided, Refusal, names};

use super::check_amount;
use crate::commands::career::projects::{MAX_PROJECTS, MAX_REWARDS};
use crate::model::career::RECENT;
use crate::model::ratings;
use crate::proto::{CareerRecord, ProjectRecord, Rating};
use crate::rules::career::dups;

/// What is spent gives away where forfeited DUPs went, and so does a project's progress.
pub fn leave_out_secrets(career: &mut CareerRecord) {
    (career.forfeited_dups, career.spent, career.reviewed) = (0, Vec::new(), Vec::new());
    for project in career.projects.iter_mut().filter(|it| !is_shown(it)) {
        (project.terms, project.progress) = (None, project.own_dups);
    }
}

/// Puts back what [`leave_out_secrets`] took, as this campaign has it.
pub fn keep_secrets(career: &mut CareerRecord, ours: CareerRecord) {
    career.forfeited_dups = ours.forfeited_dups;
    (career.spent, career.reviewed) = (ours.spent, ours.reviewed);
    for known in ours.projects {
        let is_same = |it: &&mut ProjectRecord| it.name == known.name && it.terms.is_none();
        if let Some(project) = career.projects.iter_mut().find(is_same) {
            project.progress += known.progress - known.own_dups;
            project.terms = known.terms;
        }
    }
}

fn is_shown(project: &ProjectRecord) -> bool {
    project.terms.as_ref().is_some_and(|terms| terms.shown)
}

pub fn check(career: &CareerRecord) -> Decided {
    for rated in &career.ratings {
        check_rating(rated.rating(), rated.value)?;
        if !rated.population.is_empty() {
            names::checked_keyword("population", &rated.population)?;
            check_rating(Rating::Practice, rated.value)?;
        }
    }
    if let Some(first) = career.first_power_use {
        check_rating(Rating::PowerUse, first)?;
    }
    Refusal::unless_within(
        "The number of recent scenarios",
        career.recent.len(),
        0,
        RECENT,
    )?;
    let unpaid = career.unpaid.unwrap_or_default();
    for nights in [unpaid.nights, unpaid.nights_absent] {
        check_amount("The number of unpaid nights", nights)?;
    }
    let spent = career.spent.iter().chain(&career.reviewed);
    let purses = [
        career.dups,
        career.forfeited_dups,
        unpaid.dups_used,
        unpaid.dups_missed,
    ];
    for amount in spent.map(|it| it.amount).chain(purses) {
        Refusal::unless_within("DUPs", amount, 0, i32::MAX)?;
    }
    check_amount("Hero Points", career.hero_points)?;
    check_amount("The neglect of contacts", career.neglect)?;
    check_projects(&career.projects)
}

fn check_rating(rating: Rating, value: f64) -> Decided {
    let scale = ratings::scale(rating);
    if scale.rating != rating || (value * 2.0).fract() != 0.0 {
        let message = "A rating lacks its name, or is not in wholes and halves.";
        return Err(Refusal::bad_value(message, "Mend it, or take it out."));
    }
    Refusal::unless_within(scale.label, value, scale.least, scale.most).map(drop)
}

/// Rewards are checked against the sheet when their project is finished.
fn check_projects(projects: &[ProjectRecord]) -> Decided {
    Refusal::unless_within("The number of projects", projects.len(), 0, MAX_PROJECTS)?;
    let mut taken = BTreeSet::from(dups::ACTIVITIES.map(names::key));
    for project in projects {
        if !taken.insert(names::key(&names::checked_name("project", &project.name)?)) {
            let message = format!("{} names two things.", names::shown(&project.name));
            return Err(Refusal::bad_value(
                message,
                "Call the project something else.",
            ));
        }
        names::optional_text("aim", &project.aim)?;
        Refusal::unless_within(
            "A project's own DUPs",
            project.own_dups,
            0,
            project.progress,
        )?;
        let terms = project.terms.clone().unwrap_or_default();
        Refusal::unless_within("A project's cost", terms.cost, 0, dups::MAX_DUPS)?;
        Refusal::unless_within("The number of rewards", terms.rewards.len(), 0, MAX_REWARDS)?;
        for level in [terms.least_material, terms.least_financial] {
            Refusal::unless_within("A level that a project needs", level, 0, 10)?;
        }
    }
    Ok(())
}
