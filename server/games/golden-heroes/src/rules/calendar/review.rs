//! The referee's review of what the heroes have been doing (GH-CAMP-03, GH-HOUSE-04).

use std::collections::BTreeMap;

use longbox_rules::{
    CharacterId, Decided, Refusal, Report, Secrecy, Sheet, Telling, Viewer, names,
};

use super::hooks;
use crate::model::career::Career;
use crate::model::{Checking, GoldenHeroes, Table, settings};
use crate::proto::{HookKind, Outcome, Rating, RatingsReviewed};
use crate::rules::career::dups;
use crate::rules::career::ratings::{self, Change};
use crate::stats::status::TOTALS;
use crate::stats::{calendar, career};
use crate::text::projects;
use crate::{model, rules};

pub const REPORT: Report<GoldenHeroes> = Report {
    name: "review",
    write,
};

/// Shows the referee what a hero did since the last scenario began, and settles what they neglected.
pub fn hold(cx: &mut Checking, who: CharacterId) {
    cx.record(RatingsReviewed { character: who.0 }, |table| {
        let notes = notes(career::of(table, who));
        Telling::detail([who], table.name(who), notes).seen_by(Secrecy::Referee)
    });

    let career = career::of(cx, who);
    let (neglect, unallocated, played) = (career.neglect, career.dups, career.has_played());
    if neglect > 0 && neglect.checked_rem(cx.settings.number(&settings::CONTACTS_DECAY)) == Some(0)
    {
        let change = Change::by(career, Rating::Contacts, -1, "no DUPs went to contacts");
        ratings::revise(cx, who, [change]);
    }
    if played && cx.settings.is_on(&settings::DUPS_LAPSE) && cx.game.calendar.linked_nights == 0 {
        dups::lose(cx, who, unallocated, "not allocated in time");
    }
}

/// What a hero has spent, what they have left, and how their projects stand.
fn notes(career: &Career) -> String {
    let mut notes = vec![format!("spent {}", spending(&career.spent))];
    notes.extend((career.dups > 0).then(|| format!("{} unallocated", projects::dups(career.dups))));
    notes.extend(
        (career.projects.iter())
            .map(|found| format!("{} at {}", found.name, projects::progress(found))),
    );
    notes.join("; ")
}

/// `2 on patrolling and 3 on Weight training`.
fn spending(spent: &BTreeMap<String, i32>) -> String {
    let parts: Vec<String> = spent
        .iter()
        .map(|(on, amount)| format!("{amount} on {on}"))
        .collect();
    if parts.is_empty() {
        "no DUPs".to_owned()
    } else {
        names::list(&parts, "and")
    }
}

fn write(table: &Table, viewer: &Viewer, subject: &str, page: &mut Sheet) -> Decided<String> {
    if !viewer.referee {
        return Err(Refusal::referee_only("read the review"));
    }
    let heroes = match subject {
        "" => [rules::career::heroes, rules::career::villains]
            .map(|pick| table.in_any_scene(pick))
            .concat(),
        name => vec![rules::career::developing(
            table,
            table.cast.resolve(name, viewer)?,
        )?],
    };
    for who in heroes {
        let table = &table.around(who);
        page.section(table.name(who));
        if career::has_career(table, who) {
            write_ratings(career::of(table, who), page);
        }
        write_spending(career::of(table, who), page);
    }
    for kind in [HookKind::Lead, HookKind::LifeEvent]
        .into_iter()
        .filter(|_| subject.is_empty())
    {
        page.section(&format!("{}s", hooks::noun(kind)));
        for (number, text) in &table.game.calendar.hooks(kind).texts {
            page.field(&number.to_string(), &number.to_string(), text);
        }
    }
    Ok(format!("Review in week {}", calendar::week(table)))
}

fn write_ratings(career: &Career, page: &mut Sheet) {
    for total in TOTALS {
        let parts = (total.parts).map(|part| {
            format!(
                "{} {}",
                model::ratings::scale(part).key,
                career.rating(part)
            )
        });
        let sum = total.of(career);
        page.field(
            total.key,
            total.label,
            format!("{sum}, {}: {}", total.band(sum), parts.join(", ")),
        );
    }
    let recent: Vec<&str> = career
        .recent
        .iter()
        .map(|&outcome| fared(outcome))
        .collect();
    page.field("recent", "Last scenarios", recent.join(", "));
}

fn write_spending(career: &Career, page: &mut Sheet) {
    page.field(
        "reviewed",
        "Spent before the last review",
        spending(&career.reviewed),
    );
    page.field("spent", "Spent since", spending(&career.spent));
    page.field(
        "dups",
        "DUPs",
        format!(
            "{} unallocated, {} forfeited",
            career.dups, career.forfeited
        ),
    );
    if career.neglect > 0 {
        page.field(
            "neglect",
            "Contacts neglected for",
            names::counted(career.neglect, "review"),
        );
    }
    for project in &career.projects {
        let key = format!("project-{}", names::key(&project.name));
        page.derived(
            &key,
            &project.name,
            projects::progress(project),
            projects::describe(&project.terms),
        );
    }
}

/// How a hero fared, in words.
pub fn fared(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Succeeded => "succeeded",
        Outcome::Failed => "failed",
        Outcome::Partial => "partly succeeded",
        Outcome::Absent | Outcome::Unspecified => "absent",
    }
}
