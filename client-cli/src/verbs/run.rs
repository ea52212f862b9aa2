//! `longbox run`.

use std::path::PathBuf;

use longbox_proto::line;

use super::{Verb, table_line};
use crate::failure::{Failure, Kind};
use crate::invocation::{Action, Invocation};
use crate::options::Options;
use crate::script::Script;
use crate::session::Session;

/// Run a script, stopping at the first line that fails
///
/// Each line is what you would type after `longbox`, and an unquoted # begins a comment.
/// Two more verbs make checks:
///
///   expect ... VALUE   `get ...` must print VALUE
///   refuse LINE        the server must refuse LINE
#[derive(Debug, clap::Args)]
#[command(verbatim_doc_comment)]
pub struct Args {
    /// The script, or - for standard input
    file: PathBuf,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let mut script = Script::open(&args.file).await?;
    let mut number = 0;
    while let Some(line) = script.next_line().await? {
        number += 1;
        let done = run_line(&line, options, session).await;
        done.map_err(|failure| failure.in_script(script.name(), number, &line))?;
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
    let found = table_line::send(question, &options, session).await?.outcome;
    if found == *expected {
        return Ok(());
    }
    let question = line::join(question);
    Err(Failure::failed(format!(
        "Expected \"{expected}\", but `{question}` gives \"{found}\"."
    )))
}

async fn refuse(words: &[String], outer: &Options, session: &mut Session) -> Result<(), Failure> {
    // The server would refuse a check as an unknown verb, which would prove nothing.
    let is_check = |verb: &String| ["expect", "refuse"].contains(&verb.to_lowercase().as_str());
    if words.first().is_none_or(is_check) {
        return Err(
            Failure::usage("`refuse` needs a line for the server to refuse.")
                .hint("Write it as in `refuse roll 1d6 --dice 7`."),
        );
    }
    let Invocation { options, action } = read(words, outer)?;
    match super::perform(action, &options, session).await {
        Err(failure) if failure.kind == Kind::Refused => Ok(()),
        Err(failure) => Err(failure),
        Ok(()) => Err(Failure::failed(
            "Expected a refusal, but the line was accepted.",
        )),
    }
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
