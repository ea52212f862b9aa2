//! One hero's spare days, projects and ratings (GH-CAMP-02, GH-CAMP-03, GH-HOUSE-01).

use longbox_rules::verbs::{Candidate, Verb, candidate};
use longbox_rules::{CharacterId, Input, Row, Step, Viewer, Worksheet, names};

use super::powers;
use crate::commands::career::args::{HERO, HERO_PHRASE};
use crate::commands::career::{dups, projects, rate};
use crate::model::career::{Career, Project};
use crate::model::stat_keys::STATS;
use crate::model::{Table, ratings};
use crate::proto::{Rating, Stat};
use crate::rules::career::dups::{ACTIVITIES, MAX_DUPS};
use crate::stats::derive::Stats;
use crate::stats::status::TOTALS;
use crate::stats::{arsenal, career, resources};
use crate::text;

/// The figures that a project is most often for.
const TRAINED: [Stat; 8] = [
    Stat::Ego,
    Stat::Strength,
    Stat::Dexterity,
    Stat::Vigour,
    Stat::Strike,
    Stat::Damage,
    Stat::Dodge,
    Stat::Parry,
];

pub fn prospects(table: &Table, who: CharacterId) -> Option<String> {
    let Career { dups, projects, .. } = career::of(table, who);
    let (dups, projects) = (
        text::projects::dups(*dups),
        names::counted(projects.len(), "project"),
    );
    career::develops(table, who).then(|| format!("{dups} to spend, and {projects}"))
}

pub fn write(table: &Table, _: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let (name, career) = (table.name(who), career::of(table, who));
    write_dups(name, career, page);
    let propose = (Step::of(&projects::PROPOSE, "Begin a project").with(&HERO, name))
        .asking(&projects::TITLE, Input::text("What it is called"))
        .asking(&projects::AIM, Input::text("What it is for").optional());
    let part = page.part("Projects");
    part.note(
        "A project is how a hero improves. DUPs go into it, and the referee says when it is done.",
    );
    for project in &career.projects {
        let step = |verb: &Verb, label| {
            Step::of(verb, label)
                .with(&HERO, name)
                .with(&projects::PROJECT, &project.name)
        };
        let [aim, terms] = project_rows(project);
        let drop = step(&projects::DROP, "Give up").warning("The DUPs that went into it are lost.");
        let finish = step(&projects::FINISH, "Finish").leading();
        let set = asking_terms(
            step(&projects::SET, "Set the terms"),
            Stats::of(table, who),
            project,
        );
        part.rows([aim.step(drop), terms.steps([finish, set])]);
    }
    part.step(propose);
    write_ratings(table, who, page);
}

fn write_dups(name: &str, career: &Career, page: &mut Worksheet) {
    let projects = career
        .projects
        .iter()
        .map(|it| candidate(&it.name, format!("Project: {}", it.name)));
    let uses = projects.chain(ACTIVITIES.map(|it| candidate(it, names::sentence(it))));
    let spend = (Step::of(&dups::ALLOCATE, "Spend DUPs").with(&HERO_PHRASE, name))
        .asking(&dups::TO, Input::one_of("On what", uses))
        .asking(
            &dups::SPENT,
            Input::number("How many", 1, career.dups).holding(1),
        )
        .asking(&dups::NOTE, Input::text("What they do").optional());
    let award = (Step::of(&dups::AWARD, "Give or take DUPs").with(&HERO_PHRASE, name))
        .asking(
            &dups::AWARDED,
            Input::number("How many; a minus takes away", -career.dups, MAX_DUPS).holding(1),
        )
        .asking(&dups::REASON, Input::text("Why").optional());
    // What the referee drew on in secret is among these.
    let spent = career
        .spent
        .iter()
        .map(|(on, days)| format!("{days} on {on}"));
    page.part("Spare days")
        .note("A DUP is a day to spend as the hero likes. More come as each scenario ends.")
        .row(Row::new("DUPs", career.dups))
        .row(
            Row::new(
                "Spent since the last review",
                Vec::from_iter(spent).join(", "),
            )
            .secret(),
        )
        .rows(forfeited(career))
        .steps([spend.leading(), award]);
}

/// GH-CAMP-12
pub fn forfeited(career: &Career) -> Option<Row> {
    (career.forfeited > 0).then(|| Row::new("Forfeited DUPs", career.forfeited).secret())
}

/// What the hero knows of a project, and then its terms.
pub fn project_rows(project: &Project) -> [Row; 2] {
    let spent = format!("{} spent", text::projects::dups(project.own_dups));
    let rewards = Vec::from_iter(
        project
            .terms
            .rewards
            .iter()
            .map(text::projects::reward_in_words),
    );
    let gives = match names::list(&rewards, "and").as_str() {
        "" => "No reward is set".to_owned(),
        rewards => format!("For {rewards}"),
    };
    let terms = Row {
        is_secret: !project.terms.shown,
        ..Row::new(
            format!("Terms of {}", project.name),
            text::projects::progress(project),
        )
    };
    [
        Row::new(&project.name, spent).meaning(&project.aim),
        terms.meaning(gives + &text::projects::needs(&project.terms)),
    ]
}

fn asking_terms(set: Step, owner: Stats, project: &Project) -> Step {
    let terms = &project.terms;
    let mut cost = Input::number("Cost in DUPs", 1, MAX_DUPS).optional();
    if terms.cost > 0 {
        cost = cost.holding(terms.cost);
    }
    let shown = Input::one_of(
        "The player sees the terms",
        [candidate("off", "No"), candidate("on", "Yes")],
    );
    set.asking(&projects::COST, cost)
        .asking(
            &projects::REWARD,
            Input::one_of("Reward", rewards(owner, &project.name)),
        )
        .asking(
            &projects::SHOWN,
            shown.holding(if terms.shown { "on" } else { "off" }),
        )
        .with_more()
}

/// The usual rewards (GH-HOUSE-03).
fn rewards(owner: Stats, project: &str) -> Vec<Candidate> {
    let mut all = vec![candidate("", "Leave it as it is")];
    for (_, key, label) in STATS.iter().filter(|row| TRAINED.contains(&row.0)) {
        all.extend([1, 2].map(|by| candidate(format!("{key}:+{by}"), format!("{label} +{by}"))));
    }
    for form in arsenal::of(owner).iter() {
        all.extend([("strike", 1), ("damage", 5)].map(|(roll, by)| {
            let label = format!("{}: {roll} +{by}", names::sentence(&form.name));
            candidate(format!("attack:{}:{roll}:+{by}", form.name), label)
        }));
    }
    let step_up = |scale: &ratings::Scale| {
        candidate(format!("{}:+1", scale.key), format!("{} +1", scale.label))
    };
    all.extend(ratings::ALL.iter().map(step_up));
    all.extend(powers::all("power:", "A Grade of "));
    all.push(candidate(
        format!("gadget:{project}"),
        format!("A gadget: {project}"),
    ));
    all.push(candidate(
        format!("text:{project}"),
        format!("A line on the sheet: {project}"),
    ));
    all
}

fn write_ratings(table: &Table, who: CharacterId, page: &mut Worksheet) {
    let (name, career) = (table.name(who), career::of(table, who));
    let row = |rating| rating_row(name, career, rating);
    for total in TOTALS.iter().filter(|_| career::has_career(table, who)) {
        let sum = total.of(career);
        page.part(format!("{} {sum}: {}", total.label, total.band(sum)))
            .folded()
            .rows(total.parts.map(row));
    }
    if resources::are_tracked(table).is_ok() {
        page.part("Resources")
            .folded()
            .rows(ratings::RESOURCES.map(row));
    }
}

fn rating_row(name: &str, career: &Career, rating: Rating) -> Row {
    let (scale, value) = (ratings::scale(rating), career.rating(rating));
    let steps = (scale.least as i32..=scale.most as i32).map(|step| {
        let said = format!("{step}: {}", text::ratings::meaning(rating, step.into()));
        candidate(step.to_string(), said.trim_end_matches([':', ' ']))
    });
    let change = (Step::of(&rate::RATE, "Save")
        .with(&HERO, name)
        .with(&rate::RATING, scale.key))
    .asking(
        &rate::VALUE,
        Input::one_of(scale.label, steps).holding(career.level(rating)),
    )
    .asking(
        &rate::REASON,
        Input::text("Why; only you see it").optional(),
    );
    Row::new(scale.label, value)
        .meaning(text::ratings::meaning(rating, value))
        .edited_by(change)
}
