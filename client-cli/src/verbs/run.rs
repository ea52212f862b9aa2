//! `longbox run`.

use std::path::PathBuf;

use longbox_proto::line;
use longbox_proto::refuse::{Cause, Refuse};

use super::{Verb, table_line};
use crate::failure::{Failure, Kind};
use crate::options::Options;
use crate::script::Script;
use crate::session::Session;
use crate::verbs::invocation::{Action, Invocation};

/// Run a script, stopping at the first line that fails
///
/// Each line is what you would type after `longbox`, and an unquoted # begins a comment.
/// Two more verbs make checks:
///
///   expect ... VALUE              `get ...` must print VALUE
///   refuse LINE                   the server must refuse LINE
///   refuse --rule ID LINE         and by that rule, such as GH-RESP-03
///   refuse --reason REASON LINE   and for that error reason, such as NOT_YOUR_TURN
#[derive(Debug, clap::Args)]
#[command(verbatim_doc_comment)]
pub struct Args {
    /// The script, or - for standard input
    file: PathBuf,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let mut script = Script::open(&args.file)?;
    session.streams_lines = true;
    let mut number = 0;
    while let Some(line) = script.next_line().await? {
        number += 1;
        let done = run_line(&line, options, session).await;
        done.map_err(|failure| match failure.in_script(script.name(), number, &line) {
            failure if number > 1 && failure.kind == Kind::Refused => failure.hint(
                "The lines before it have been run. Before running them again, see `log` and `undo --to`.",
            ),
            failure => failure,
        })?;
    }
    Ok(())
}

async fn run_line(text: &str, outer: &Options, session: &mut Session) -> Result<(), Failure> {
    let words = line::split_script(text)
        .map_err(|open| Failure::usage(open.to_string()).hint("Close it with `\"`."))?;
    match words.as_slice() {
        [] => Ok(()),
        [verb, rest @ ..] if verb.eq_ignore_ascii_case("expect") => {
            expect(rest, outer, session).await
        }
        [verb, rest @ ..] if verb.eq_ignore_ascii_case("refuse") => {
            refuse(rest, outer, session).await
        }
        _ => {
            let Invocation { options, action } = read(&words, outer)?;
            super::perform(action, &options, session).await
        }
    }
}

async fn expect(words: &[String], outer: &Options, session: &mut Session) -> Result<(), Failure> {
    let Invocation { options, action } = read(&[&["get".to_owned()], words].concat(), outer)?;
    let (question, expected) = match &action {
        Action::Table(words)
            if let [question @ .., expected] = words.as_slice()
                && question.len() > 1 =>
        {
            (question, expected)
        }
        _ => {
            return Err(
                Failure::usage("`expect` needs something to get, and then its value.")
                    .hint("Write `expect NAME FIELD VALUE`, or `expect round 2`."),
            );
        }
    };
    let found = table_line::ask(question, &options, session).await?.outcome;
    if found == *expected {
        return Ok(());
    }
    let question = line::join(question);
    Err(Failure::failed(format!(
        "Expected \"{expected}\", but `{question}` gives \"{found}\"."
    )))
}

async fn refuse(words: &[String], outer: &Options, session: &mut Session) -> Result<(), Failure> {
    let Refuse { expected, line } =
        Refuse::read(words).map_err(|bad| Failure::usage(bad.message).hint(bad.hint))?;
    let Invocation { options, action } = read(line, outer)?;
    let failure = match super::perform(action, &options, session).await {
        Err(failure) if failure.kind == Kind::Refused => failure,
        Err(failure) => return Err(failure),
        Ok(()) => {
            let message = format!("Expected {expected}, but the line was accepted.");
            return Err(Failure::failed(message));
        }
    };
    let found = Cause {
        rule: failure.metadata.get("rule").cloned(),
        reason: failure.reason,
    };
    if expected.is_met_by(&found) {
        return Ok(());
    }
    Err(Failure::failed(format!(
        "Expected {expected}, but got {found}: {}",
        failure.message()
    )))
}

fn read(words: &[String], outer: &Options) -> Result<Invocation, Failure> {
    let mut invocation = Invocation::read(words)?;
    // Otherwise someone else's script could send your token wherever it liked.
    if invocation.options.server.is_some()
        || matches!(invocation.action, Action::Own(Verb::Join(_) | Verb::Leave))
    {
        return Err(Failure::usage("A script cannot change the server.")
            .hint("Give --server to `longbox run` instead."));
    }
    if let Action::Own(Verb::Run(_) | Verb::Watch(_) | Verb::Play(_)) = invocation.action {
        return Err(
            Failure::usage("A script cannot use `run`, `watch` or `play`.")
                .hint("Call it from the shell, after the script."),
        );
    }
    invocation.options.inherit_format(outer);
    Ok(invocation)
}
