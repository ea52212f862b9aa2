//! `longbox help`. Help on one of the client's own verbs is clap's, and never gets this far.

use clap::{Arg, Command, CommandFactory};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{FlagHelp, Help, HelpTopic, RunLineResponse, VerbHelp};

use super::table_line;
use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show;
use crate::verbs::invocation::Grammar;

/// The topic of the client's own verbs.
const PROGRAM: &str = "program";
const PROGRAM_TITLE: &str = "This program";
/// Those of them that a newcomer is shown first.
const COMMON: [&str; 4] = ["campaign new", "invite", "play", "log"];

/// List the common verbs, or explain a verb, a topic, a power or a rule
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A verb, a topic, a power, a spell, a skill or a rule id; `all` lists every verb
    word: Vec<String>,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let words = [&["help".to_owned()], args.word.as_slice()].concat();
    let answer = match args.word.join(" ").to_lowercase().as_str() {
        PROGRAM => Ok(RunLineResponse::default()),
        "" | "all" => table_line::ask(&words, options, session).await,
        _ => return explain(&words, options, session).await,
    };
    let table = match &answer {
        Ok(RunLineResponse {
            reply: Some(Reply::Help(table)),
            ..
        }) => table.clone(),
        _ => Help::default(),
    };
    print(with_our_own(table), options.format())?;
    if let Err(failure) = answer {
        show::notice("The table's verbs, such as `roll`, are listed once a campaign is reached.");
        show::notice(failure.message());
    }
    Ok(())
}

async fn explain(
    words: &[String],
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let answer = table_line::ask(words, options, session).await;
    let mut reply = answer.map_err(|failure| table_line::suggest_own_verb(failure, &words[1..]))?;
    // A verb of the table's may have one of ours under it, as `map` has.
    if let (Some(Reply::Help(help)), [_, verb]) = (&mut reply.reply, words)
        && let Some(ours) = Grammar::command().find_subcommand(verb)
    {
        help.verbs.extend(own_verbs(ours, &format!("{verb} ")));
    }
    show::print_reply(&reply, options.format())
}

fn with_our_own(mut help: Help) -> Help {
    // The program's own have more flags than the lines of these names.
    (help.verbs).retain(|verb| !["help", "log", "recap"].contains(&verb.name.as_str()));
    help.verbs.splice(..0, own_verbs(&Grammar::command(), ""));
    if !help.topics.is_empty() {
        help.topics.push(HelpTopic {
            name: PROGRAM.to_owned(),
            title: PROGRAM_TITLE.to_owned(),
        });
    }
    help
}

fn print(help: Help, format: Format) -> Result<(), Failure> {
    if format != Format::Readable {
        let reply = RunLineResponse {
            reply: Some(Reply::Help(help)),
            ..RunLineResponse::default()
        };
        return show::print_reply(&reply, format);
    }
    let mut page = show::page();
    if help.topics.is_empty() {
        let flags = Vec::from_iter(Grammar::command().get_arguments().map(flag_help));
        show::overview(&mut page, &help.verbs, &flags);
    } else {
        show::first_screen(&mut page, &help.verbs, &help.topics);
    }
    show::print(&page)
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
            common: COMMON.contains(&name.as_str()),
            name,
            summary: verb
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default(),
            group: PROGRAM_TITLE.to_owned(),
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
