//! Everything that is printed. Results go to standard output, and all else to standard error.

pub mod style;

mod audit;
mod choices;
mod commit;
mod help;
mod history;
mod json;
mod lists;
mod map;
mod odds;
mod page;
mod progress;
mod qr;
mod sheet;
mod table;
mod text;

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::StyledStr;
use longbox_proto::transcript;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{Commit, RunLineResponse, Table};

pub use audit::{audit_report, finding};
pub use commit::Detail;
pub use help::{first_screen, overview};
pub use lists::campaigns;
pub use page::Page;
pub use progress::Progress;
pub use qr::qr_code;
pub use text::Text;

use crate::failure::Failure;
use crate::options::Format;

/// Prints the server's reply to a table line.
pub fn print_reply(response: &RunLineResponse, format: Format) -> Result<(), Failure> {
    let mut page = Page::for_stdout();
    match (format, &response.reply) {
        (Format::Json, _) => return print_json("RunLineResponse", [response]),
        // An empty value is still an answer, and gets its line.
        (_, None) => page.value(&response.outcome),
        (Format::Quiet, Some(_)) => outcome(&mut page, &response.outcome),
        (Format::Readable, Some(reply)) => match reply {
            Reply::Commit(commit) => commit::draw(&mut page, commit, Detail::Story),
            Reply::Table(table) => table::draw(&mut page, table),
            Reply::Sheet(sheet) => sheet::draw(&mut page, sheet),
            Reply::Report(report) => sheet::draw_report(&mut page, report),
            Reply::Map(found) => map::draw(&mut page, found),
            Reply::Choices(list) => choices::draw(&mut page, list),
            Reply::Settings(list) => lists::settings(&mut page, &list.settings),
            Reply::Inbox(list) => lists::inbox(&mut page, &list.items),
            Reply::Changes(list) => history::changes(&mut page, list),
            Reply::Seats(list) => history::seats(&mut page, list),
            Reply::Bookmarks(list) => history::bookmarks(&mut page, &list.bookmarks),
            Reply::Distribution(dice) => odds::distribution(&mut page, dice),
            Reply::Prospects(all) => odds::prospects(&mut page, all),
            Reply::Simulation(result) => odds::simulation(&mut page, result),
            Reply::Help(help) => help::draw(&mut page, help),
        },
    }
    page.print()
}

/// Prints commits from the history.
pub fn print_commits(commits: &[Commit], format: Format, detail: Detail) -> Result<(), Failure> {
    if format == Format::Json {
        return print_json("Commit", commits);
    }
    let mut page = Page::for_stdout();
    for commit in commits {
        if format == Format::Quiet {
            outcome(&mut page, transcript::outcome(&commit.events));
        } else {
            commit::draw(&mut page, commit, detail);
        }
    }
    page.print()
}

/// Prints the name of the scene that the next commits are in.
pub fn print_scene_label(name: &str) -> Result<(), Failure> {
    let mut page = Page::for_stdout();
    page.line(Text::new(style::LABEL, format!("── In {name}")));
    page.print()
}

/// A commit, laid out for whoever prints it.
pub fn commit_page(commit: &Commit) -> Page {
    let mut page = Page::for_stdout();
    commit::draw(&mut page, commit, Detail::Story);
    page
}

/// Writes a file's contents to standard output, byte for byte.
pub fn print_file(contents: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    (stdout.write_all(contents).and_then(|()| stdout.flush()))
        .map_err(|error| Failure::output(&error))
}

/// Prints the table as one step of a replay, set apart from the commits on either side.
pub fn print_step(table: &Table) -> Result<(), Failure> {
    let mut page = Page::for_stdout();
    page.value("");
    table::draw(&mut page, table);
    page.gap();
    page.print()
}

/// Prints messages of the type `longbox.v1.{name}` as JSON, one a line.
pub fn print_json<'m, M: prost::Message + 'm>(
    name: &str,
    messages: impl IntoIterator<Item = &'m M>,
) -> Result<(), Failure> {
    let lines = json::lines(name, messages)
        .map_err(|error| Failure::failed(format!("Cannot write the reply as JSON: {error}.")))?;
    write_out(&lines)
}

/// Prints help that clap has laid out.
pub fn print_usage(usage: &StyledStr) -> Result<(), Failure> {
    write_out(&usage.ansi().to_string())
}

/// Says something in passing, on standard error.
pub fn notice(text: impl AsRef<str>) {
    tell(&Text::new(style::FAINT, text));
}

/// Writes a line to standard error.
pub fn tell(line: &Text) {
    // If this fails there is nowhere left to say so.
    let _ = write_to(io::stderr().lock(), &format!("{}\n", line.styled()));
}

fn outcome(page: &mut Page, outcome: &str) {
    if !outcome.is_empty() {
        page.value(outcome);
    }
}

fn for_stdout(styled: &str) -> String {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => anstream::adapter::strip_str(styled).to_string(),
        _ => styled.to_owned(),
    }
}

fn write_out(styled: &str) -> Result<(), Failure> {
    write_to(io::stdout().lock(), styled).map_err(|error| Failure::output(&error))
}

fn write_to<S>(mut stream: S, styled: &str) -> io::Result<()>
where
    S: anstream::stream::RawStream + anstream::stream::AsLockedWrite,
{
    if AutoStream::choice(&stream) == ColorChoice::Never {
        // Stripping first makes a page one write, where anstream would make one for each line.
        let plain = anstream::adapter::strip_str(styled).to_string();
        stream.write_all(plain.as_bytes())?;
        return stream.flush();
    }
    let mut stream = AutoStream::auto(stream);
    stream.write_all(styled.as_bytes())?;
    stream.flush()
}

/// A moment in this machine's time zone; empty if there is none.
fn local_time(time: Option<&prost_types::Timestamp>) -> String {
    let time = time.and_then(|time| jiff::Timestamp::from_second(time.seconds).ok());
    let local = time.map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::system()));
    local
        .map(|time| time.strftime("%F %T").to_string())
        .unwrap_or_default()
}
