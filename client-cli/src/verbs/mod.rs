//! The client's own verbs, a file each, and the table lines that are everything else.

mod campaign;
mod help;
mod history;
mod log;
mod run;
mod table_line;
mod watch;

use clap::Subcommand;

use crate::client::{self, new_request_id};
use crate::failure::Failure;
use crate::invocation::Action;
use crate::options::Options;
use crate::session::Session;
use crate::show;

/// The client's own verbs.
#[derive(Debug, Subcommand)]
pub enum Verb {
    #[command(subcommand)]
    Campaign(campaign::Args),
    Run(run::Args),
    Log(log::Args),
    Watch(watch::Args),
    Help(help::Args),
}

impl Verb {
    /// Whether it gives the server one command, which a request id can name.
    pub fn is_command(&self) -> bool {
        matches!(self, Self::Campaign(campaign::Args::New { .. }))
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
        // Boxed because a script's lines come back through here.
        Action::Own(Verb::Run(args)) => Box::pin(run::perform(args, options, session)).await,
        Action::Own(Verb::Log(args)) => log::perform(args, options, session).await,
        Action::Own(Verb::Watch(args)) => watch::perform(args, options, session).await,
        Action::Own(Verb::Help(args)) => help::perform(args, options, session).await,
    }
}

fn request_id(options: &Options) -> String {
    options.request_id.clone().unwrap_or_else(new_request_id)
}

/// The failure of a request that was sent, and so may have landed even if no answer came.
fn unanswered(error: client::Error, request_id: &str) -> Failure {
    if !error.is_transient() {
        return error.into();
    }
    Failure::from(error).hint(format!(
        "A command may have landed. Repeat it with `--request-id {request_id}`, and it counts once."
    ))
}
