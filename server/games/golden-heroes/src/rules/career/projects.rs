//! Improvement projects. The book's chapter is missing, so this is a house procedure with no costs
//! of its own (GH-HOUSE-01, GH-HOUSE-02, GH-R37).

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Checking;
use crate::proto::ProjectTerms;
use crate::stats::career;
use crate::text::projects;

pub fn secrecy(who: CharacterId, terms: &ProjectTerms) -> Secrecy {
    if terms.shown {
        Secrecy::Sheet(who)
    } else {
        Secrecy::Referee
    }
}

/// Tells those who may know how far a project has come.
pub fn report_progress(cx: &mut Checking, who: CharacterId, name: &str) {
    let mut running = career::of(cx, who).projects.iter();
    if let Some(place) = running.position(|found| found.name == name) {
        cx.remark(|table| {
            let project = &career::of(table, who).projects[place];
            Telling::detail([who], "project", projects::progress(project))
                .seen_by(secrecy(who, &project.terms))
        });
    }
}
