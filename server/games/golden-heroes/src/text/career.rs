//! What a sheet shows of a hero's career.

use longbox_rules::{CharacterId, Sheet, names};

use crate::model::career::Career;
use crate::model::{Table, ratings};
use crate::proto::Rating;
use crate::stats::status::{self, PUBLIC, TOTALS, Total};
use crate::stats::{career, resources};
use crate::text::projects;
use crate::text::ratings::meaning;

pub fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
    let career = career::of(table, who);
    if !career::has_career(table, who) {
        if career::develops(table, who) {
            show_dups(career, sheet);
            show_projects(career, sheet);
            show_resources(table, who, sheet);
        }
        return;
    }
    show_dups(career, sheet);
    sheet.secret("forfeited-dups", "Forfeited DUPs", career.forfeited);
    sheet.field("hero-points", "Hero Points", career.hero_points);
    sheet.field(
        "bounty-hunter",
        "Bounty hunter",
        names::yes_or_no(career.bounty_hunter),
    );
    show_projects(career, sheet);
    for total in TOTALS {
        show_total(career, &total, sheet);
        for part in total.parts {
            show_rating(career, part, sheet);
        }
    }
    sheet.section("Away from home");
    for (population, practice) in &career.practice_abroad {
        let status = status::public_status(career, population);
        sheet.field(
            &format!("practice-{population}"),
            &format!("Practice ({population})"),
            practice,
        );
        let label = format!("{} ({population})", PUBLIC.label);
        sheet.derived(
            &format!("{}-{population}", PUBLIC.key),
            &label,
            status,
            PUBLIC.band(status),
        );
    }
    show_resources(table, who, sheet);
}

pub fn charted(table: &Table, who: CharacterId, sheet: &mut Sheet) {
    if career::has_career(table, who) {
        let career = career::of(table, who);
        show_dups(career, sheet);
        for total in TOTALS {
            show_total(career, &total, sheet);
        }
    }
}

fn show_dups(career: &Career, sheet: &mut Sheet) {
    sheet.section("Campaign");
    sheet.field("dups", "DUPs", career.dups);
    sheet.chart();
}

fn show_total(career: &Career, total: &Total, sheet: &mut Sheet) {
    sheet.section(total.label);
    let sum = total.of(career);
    sheet.derived(total.key, "Total", sum, total.band(sum));
    sheet.chart();
}

fn show_rating(career: &Career, rating: Rating, sheet: &mut Sheet) {
    let (scale, value) = (ratings::scale(rating), career.rating(rating));
    sheet.derived(scale.key, scale.label, value, meaning(rating, value));
}

fn show_projects(career: &Career, sheet: &mut Sheet) {
    let running: Vec<&str> = career
        .projects
        .iter()
        .map(|found| found.name.as_str())
        .collect();
    sheet.list("projects", "Projects", running);
    for project in &career.projects {
        let key = format!("project-{}", names::key(&project.name));
        let state = format!(
            "{} ({})",
            projects::progress(project),
            projects::describe(&project.terms)
        );
        let show = if project.terms.shown {
            Sheet::field
        } else {
            Sheet::secret
        };
        show(sheet, &key, &project.name, state);
    }
}

fn show_resources(table: &Table, who: CharacterId, sheet: &mut Sheet) {
    if resources::are_tracked(table).is_err() {
        return;
    }
    let career = career::of(table, who);
    sheet.section("Resources");
    for rating in ratings::RESOURCES {
        show_rating(career, rating, sheet);
    }
    let means = status::means(career);
    sheet.derived("means", "Means", means.total(), means.working());
    for (area, levels) in &resources::AREAS {
        let level = resources::reach(table, who, area).total();
        sheet.derived(
            area,
            area,
            resources::at(levels, level),
            format!("level {level}"),
        );
    }
}
