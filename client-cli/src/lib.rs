//! The `longbox` command line, which is built on [`longbox_client`].
//!
//! The command line knows no rules and no table verbs. It has a few verbs of its own, sends any
//! other line to the server, and lays out the neutral views that come back.

mod ascii_json;
mod failure;
mod input_file;
mod options;
mod output_file;
mod script;
mod session;
mod settings;
mod show;
mod verbs;

use std::process::ExitCode;

use failure::Failure;
use session::Session;
use verbs::invocation::{Action, Invocation};

/// Runs `longbox` with this process's arguments, and returns its exit status.
pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => show::report(&failure),
    }
}

fn run() -> Result<(), Failure> {
    let Invocation { options, action } = Invocation::read(&arguments()?)?;
    // Help on our own verbs must not depend on the settings being readable.
    if let Action::Explain(text) = &action {
        return show::print_usage(text);
    }
    let mut session = Session::new(&options)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|error| Failure::failed(format!("Cannot start: {error}.")))?;
    let done = runtime.block_on(verbs::perform(action, &options, &mut session));
    // A name lookup that timed out may still hold a thread, which dropping would wait for.
    runtime.shutdown_background();
    done
}

fn arguments() -> Result<Vec<String>, Failure> {
    let words = std::env::args_os().skip(1).map(|word| {
        word.into_string().map_err(|word| {
            Failure::usage(format!("The argument `{}` is not UTF-8.", word.display()))
                .hint("Set the terminal's encoding to UTF-8.")
        })
    });
    words.collect()
}
