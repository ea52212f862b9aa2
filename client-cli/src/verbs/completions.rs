//! `longbox completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::show;
use crate::verbs::invocation::Grammar;

/// Print a script that completes these verbs and flags in your shell
///
/// For bash, add `source <(longbox completions bash)` to ~/.bashrc. Table lines are completed in
/// `longbox play`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Your shell
    shell: Shell,
}

/// Performs the verb.
pub fn perform(args: &Args) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Grammar::command(), "longbox", &mut script);
    show::print_file(&script)
}
