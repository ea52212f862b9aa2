//! Any reply to a line.

use longbox_proto::v1::run_line_response::Reply;

use super::{Page, Text, choices, commit, help, history, lists, map, notes, odds, sheet, table};

/// Lays out a reply.
pub fn draw(page: &mut Page, reply: &Reply) {
    match reply {
        Reply::Commit(commit) => commit::draw(page, commit),
        Reply::Commits(list) if list.commits.is_empty() => page.value("No commit matches."),
        Reply::Commits(list) => list.commits.iter().for_each(|it| commit::draw(page, it)),
        Reply::Recap(recap) => recap.text.lines().for_each(|it| page.line(Text::from(it))),
        Reply::Table(table) => table::draw(page, table),
        Reply::Sheet(sheet) => sheet::draw(page, sheet),
        Reply::Report(report) => sheet::draw_report(page, report),
        Reply::Map(found) => map::draw(page, found),
        Reply::Choices(list) => choices::draw(page, list),
        Reply::Inbox(list) => lists::inbox(page, &list.items),
        Reply::Notes(list) => notes::draw(page, list),
        Reply::Settings(list) => lists::settings(page, &list.settings),
        Reply::Changes(list) => history::changes(page, list),
        Reply::Seats(list) => history::seats(page, list),
        Reply::Bookmarks(list) => history::bookmarks(page, &list.bookmarks),
        Reply::Distribution(dice) => odds::distribution(page, dice),
        Reply::Prospects(all) => odds::prospects(page, all),
        Reply::Simulation(result) => odds::simulation(page, result),
        Reply::Help(found) => help::draw(page, found),
    }
}
