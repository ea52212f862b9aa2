//! A commit, and who typed what and when.

use longbox_documents::layout::commit::{self, told_as};
use longbox_proto::v1::{Commit, Role};

use super::{Page, Text, local_time, style};

/// How much of a commit to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What happened.
    Story,
    /// Also who typed what and when, and the bookkeeping events.
    Full,
}

/// Lays out a commit.
pub fn draw(page: &mut Page, commit: &Commit, detail: Detail) {
    commit::draw(page, commit);
    if detail == Detail::Full {
        page.grid(commit::number(commit).len(), &provenance(commit));
    }
}

fn provenance(commit: &Commit) -> Vec<Vec<Text>> {
    let row = |label: &str, text: &str| {
        vec![
            Text::new(style::FAINT, label),
            Text::new(style::FAINT, text),
        ]
    };
    let when = local_time(commit.time.as_ref());
    let mut rows = vec![row("by", &format!("{} at {when}", commit.author))];
    if !commit.line.is_empty() {
        rows.push(row("typed", &commit.line));
    }
    rows.extend(told_as(Role::Bookkeeping, commit).map(|event| row(&event.kind, &event.text)));
    rows
}
