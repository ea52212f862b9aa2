//! The client's own verbs, a file each, and the table lines that are everything else.
//!
//! [`invocation`] reads a line into one of them. It is here because `run` and `play` read and perform lines too.

mod audit;
mod backup;
mod campaign;
mod completions;
mod export;
mod help;
mod history;
mod import;
mod invite;
pub mod invocation;
mod join;
mod log;
mod map;
mod pictures;
mod play;
mod recap;
mod replay;
mod roster;
mod roster_import;
mod run;
mod scene_labels;
mod simulate;
pub mod table_line;
mod upload;
mod watch;
mod when;

use clap::Subcommand;

use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show;
use crate::verbs::invocation::Action;
use longbox_client::{self as client, new_request_id};

/// The client's own verbs.
#[derive(Debug, Subcommand)]
pub enum Verb {
    #[command(subcommand)]
    Campaign(campaign::Args),
    Invite(invite::Args),
    Join(join::Args),
    /// Forget the saved server, token and campaign; the seat stays until it is revoked
    Leave,
    Play(play::Args),
    Run(run::Args),
    #[command(subcommand)]
    Roster(roster::Args),
    #[command(subcommand)]
    Map(map::Args),
    #[command(subcommand)]
    Picture(pictures::MapPicture),
    #[command(subcommand)]
    Portrait(pictures::Portrait),
    Simulate(Box<simulate::Args>),
    Log(log::Args),
    Watch(watch::Args),
    Replay(replay::Args),
    Recap(recap::Args),
    Export(export::Args),
    Import(import::Args),
    Audit(audit::Args),
    Backup(backup::Args),
    Completions(completions::Args),
    Help(help::Args),
}

impl Verb {
    /// The words at the start of a line that name one of these, if any do.
    pub fn named_by<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
        match words {
            ["map", "import", ..] | ["picture" | "portrait", "set", ..] => Some(&words[..2]),
            ["picture" | "portrait", "--help"] => Some(&words[..1]),
            // The table has the rest of these.
            ["map" | "picture" | "portrait", ..] => None,
            [verb, ..] if Self::has_subcommand(verb) => Some(&words[..1]),
            _ => None,
        }
    }

    /// Whether it gives the server one command, which a request id can name.
    pub fn is_command(&self) -> bool {
        use campaign::Args::{Fork, New};
        matches!(
            self,
            Self::Campaign(New { .. } | Fork { .. })
                | Self::Invite(_)
                | Self::Import(_)
                | Self::Map(_)
                | Self::Picture(_)
                | Self::Portrait(_)
                | Self::Roster(roster::Args::Import(_))
        )
    }
}

/// Does what a line asks, and prints the result.
pub async fn perform(
    action: Action,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    match action {
        Action::Table(words) => table_line::perform(&words, options, session).await,
        Action::Explain(text) => show::print_usage(&text),
        Action::Own(Verb::Campaign(args)) => campaign::perform(args, options, session).await,
        Action::Own(Verb::Invite(args)) => invite::perform(args, options, session).await,
        Action::Own(Verb::Join(args)) => join::perform(args, options, session).await,
        Action::Own(Verb::Replay(args)) => replay::perform(args, options, session).await,
        Action::Own(Verb::Export(args)) => export::perform(args, options, session).await,
        Action::Own(Verb::Import(args)) => import::perform(args, options, session).await,
        Action::Own(Verb::Audit(args)) => audit::perform(args, options, session).await,
        Action::Own(Verb::Backup(args)) => backup::perform(args, options, session).await,
        Action::Own(Verb::Leave) => join::leave(session),
        Action::Own(Verb::Roster(args)) => roster::perform(args, options, session).await,
        Action::Own(Verb::Map(args)) => map::perform(args, options, session).await,
        Action::Own(Verb::Picture(args)) => pictures::set_map_picture(args, options, session).await,
        Action::Own(Verb::Portrait(args)) => pictures::set_portrait(args, options, session).await,
        Action::Own(Verb::Recap(args)) => recap::perform(args, options, session).await,
        Action::Own(Verb::Completions(args)) => completions::perform(&args),
        // Boxed because a script's or a shell's lines come back through here.
        Action::Own(Verb::Run(args)) => Box::pin(run::perform(args, options, session)).await,
        Action::Own(Verb::Play(args)) => Box::pin(play::perform(args, options, session)).await,
        Action::Own(Verb::Simulate(args)) => simulate::perform(*args, options, session).await,
        Action::Own(Verb::Log(args)) => log::perform(args, options, session).await,
        Action::Own(Verb::Watch(args)) => watch::perform(args, options, session).await,
        Action::Own(Verb::Help(args)) => help::perform(args, options, session).await,
    }
}

fn request_id(options: &Options) -> String {
    options.request_id.clone().unwrap_or_else(new_request_id)
}

/// The failure of a command, which may have landed even if no answer came.
fn unanswered(error: client::Error, request_id: &str) -> Failure {
    let is_unsent = matches!(error, client::Error::Unreachable { .. });
    if is_unsent || !error.is_transient() {
        return error.into();
    }
    Failure::from(error).hint(format!(
        "If that was a command, it may have landed. Repeat it with `--request-id {request_id}`, and it counts once."
    ))
}
