//! Improvement projects. The book's chapter is missing, so this is a house procedure with no costs
//! of its own (GH-HOUSE-01, GH-HOUSE-02, GH-R37).

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Decision;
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
pub fn report_progress(cx: &mut Decision, who: CharacterId, name: &str) {
    if let Some(project) = career::of(cx, who)
        .projects
        .iter()
        .find(|found| found.name == name)
    {
        let telling = Telling::detail([who], "project", projects::progress(project));
        cx.remark(telling.seen_by(secrecy(who, &project.terms)));
    }
}
