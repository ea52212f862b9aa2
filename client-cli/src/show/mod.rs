//! Everything that is printed. Results go to standard output, and all else to standard error.

mod audit;
mod campaigns;
mod commit;
mod json;
mod progress;
mod qr;
pub mod roster;

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use clap::builder::StyledStr;
use longbox_documents::layout::{self, table};
use longbox_proto::transcript;
use longbox_proto::v1::{Commit, RunLineResponse, Table};
use terminal_size::terminal_size_of;

pub use audit::{audit_report, finding};
pub use campaigns::campaigns;
pub use commit::Detail;
pub use longbox_documents::layout::help::{first_screen, overview};
pub use longbox_documents::layout::{Page, Text, style};
pub use progress::Progress;
pub use qr::qr_code;

use crate::failure::{Failure, Kind};
use crate::options::Format;

/// An empty page as wide as standard output. In a pipe a line stays whole, for whatever searches it.
pub fn page() -> Page {
    Page::new(terminal_size_of(io::stdout()).map(|(width, _)| width.0.into()))
}

/// Writes a page to standard output.
pub fn print(page: &Page) -> Result<(), Failure> {
    write_out(page.styled())
}

/// Prints the server's reply to a table line.
pub fn print_reply(response: &RunLineResponse, format: Format) -> Result<(), Failure> {
    let mut page = page();
    match (format, &response.reply) {
        (Format::Json, _) => return print_json("RunLineResponse", [response]),
        // An empty value is still an answer, and gets its line.
        (_, None) => page.value(&response.outcome),
        (Format::Quiet, Some(_)) => outcome(&mut page, &response.outcome),
        (Format::Readable, Some(reply)) => layout::draw(&mut page, reply),
    }
    print(&page)
}

/// Prints commits from the history.
pub fn print_commits(commits: &[Commit], format: Format, detail: Detail) -> Result<(), Failure> {
    if format == Format::Json {
        return print_json("Commit", commits);
    }
    let mut page = page();
    for commit in commits {
        if format == Format::Quiet {
            outcome(&mut page, transcript::outcome(&commit.events));
        } else {
            commit::draw(&mut page, commit, detail);
        }
    }
    print(&page)
}

/// Prints the name of the scene that the next commits are in.
pub fn print_scene_label(name: &str) -> Result<(), Failure> {
    let mut page = page();
    page.line(Text::new(style::LABEL, format!("── In {name}")));
    print(&page)
}

/// A commit, laid out for whoever prints it.
pub fn commit_page(commit: &Commit) -> Page {
    let mut page = page();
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
    let mut page = page();
    page.value("");
    table::draw(&mut page, table);
    page.gap();
    print(&page)
}

/// Prints messages of the type `longbox.v1.{name}` as JSON, one a line.
pub fn print_json<'m, M: prost::Message + 'm>(
    name: &str,
    messages: impl IntoIterator<Item = &'m M>,
) -> Result<(), Failure> {
    write_json(json::lines(name, messages))
}

/// Prints a commit as one line of JSON, with one more field: `table`.
pub fn print_json_with_table(commit: &Commit, table: &Table) -> Result<(), Failure> {
    write_json(json::commit_with_table(commit, table))
}

fn write_json(lines: Result<String, Box<dyn std::error::Error>>) -> Result<(), Failure> {
    let lines = lines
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

/// Tells the user of a failure, and gives the exit status.
pub fn report(failure: &Failure) -> ExitCode {
    let status = match failure.kind {
        Kind::OutputClosed => return ExitCode::SUCCESS,
        Kind::Refused | Kind::Failed => 1,
        Kind::Usage => 2,
        Kind::Unreachable => 3,
    };
    tell(&Text::new(style::BAD, "Error: ").plain(&failure.message));
    for (label, note) in &failure.notes {
        tell(&Text::new(style::LABEL, format!("{label}: ")).plain(note));
    }
    ExitCode::from(status)
}

fn outcome(page: &mut Page, outcome: &str) {
    if !outcome.is_empty() {
        page.value(outcome);
    }
}

/// Text with its escape sequences, if standard output takes them.
pub fn for_stdout(styled: &str) -> String {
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
