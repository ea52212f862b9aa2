//! `longbox help`. Help on one of the client's own verbs is clap's, and never gets this far.

use clap::{Arg, Command, CommandFactory};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{FlagHelp, Help, RunLineResponse, VerbHelp};

use super::table_line;
use crate::failure::Failure;
use crate::invocation::Grammar;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show::{self, Page};

/// List the verbs, or explain one
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The verb to explain: the client's own, or one of the table's
    verb: Vec<String>,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let words = [&["help".to_owned()], args.verb.as_slice()].concat();
    let answer = table_line::send(&words, options, session).await;
    if !args.verb.is_empty() {
        let reply = answer.map_err(|failure| table_line::suggest_own_verb(failure, &args.verb))?;
        return show::print_reply(&reply, options.format());
    }

    let grammar = Grammar::command();
    let mut verbs = own_verbs(&grammar, "");
    if let Ok(RunLineResponse {
        reply: Some(Reply::Help(table)),
        ..
    }) = &answer
    {
        verbs.extend(
            table
                .verbs
                .iter()
                .filter(|verb| verb.name != "help")
                .cloned(),
        );
    }
    if options.format() == Format::Readable {
        let flags: Vec<FlagHelp> = grammar.get_arguments().map(flag_help).collect();
        let mut page = Page::for_stdout();
        show::overview(&mut page, &verbs, &flags);
        page.print()?;
    } else {
        let reply = RunLineResponse {
            reply: Some(Reply::Help(Help { verbs })),
            ..RunLineResponse::default()
        };
        show::print_reply(&reply, options.format())?;
    }
    if let Err(failure) = answer {
        show::notice("The table's verbs, such as `roll`, are listed once a campaign is reached.");
        show::notice(failure.message());
    }
    Ok(())
}

/// The verbs under `command`, described as the server describes its own.
fn own_verbs(command: &Command, prefix: &str) -> Vec<VerbHelp> {
    let describe = |verb: &Command| {
        let name = format!("{prefix}{}", verb.get_name());
        if verb.has_subcommands() {
            return own_verbs(verb, &format!("{name} "));
        }
        let takes = (verb.get_arguments())
            .filter(|arg| arg.is_positional() || arg.is_required_set())
            .map(|arg| format!(" {}", usage(arg)));
        vec![VerbHelp {
            usage: name.clone() + &takes.collect::<String>(),
            name,
            summary: verb
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default(),
            group: "This program".to_owned(),
            ..VerbHelp::default()
        }]
    };
    command.get_subcommands().flat_map(describe).collect()
}

fn flag_help(flag: &Arg) -> FlagHelp {
    FlagHelp {
        usage: usage(flag),
        summary: flag.get_help().map(ToString::to_string).unwrap_or_default(),
    }
}

fn usage(arg: &Arg) -> String {
    let value = arg.get_value_names().unwrap_or_default().join(" ");
    match arg.get_long() {
        Some(long) if arg.get_action().takes_values() => format!("--{long} {value}"),
        Some(long) => format!("--{long}"),
        None if arg.is_required_set() => value,
        None => format!("[{value}]"),
    }
}
