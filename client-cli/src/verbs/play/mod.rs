//! `longbox play`.

mod completer;
mod editor;
mod prompt;
mod shell;

use std::io::{self, IsTerminal};

use self::shell::Shell;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;

/// Play in a shell, with history, completion and everyone's commits as they land
///
/// Type what you would type after `longbox`. Tab completes a word, a number key answers a prompt,
/// `physical-dice` turns that mode on or off, and `quit` or Ctrl-D leaves.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Ask for each roll as the rules need it
    #[arg(long)]
    physical_dice: bool,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Failure::usage("`play` needs a terminal.")
            .hint("To pipe lines in, use `longbox run -`."));
    }
    Shell::open(options, session, args.physical_dice)
        .await?
        .run()
        .await
}
