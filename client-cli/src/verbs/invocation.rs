//! Reads the words of a command line, or of a line in a script, into what to do.
//!
//! clap cannot read a table line, whose flags only the server knows. So the flags for any verb are
//! lifted out first, and what is left goes to clap only if it starts with one of our own verbs.

use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Command, CommandFactory, Parser};

use crate::failure::Failure;
use crate::options::Options;
use crate::verbs::Verb;

/// The client's own verbs and flags, as clap knows them.
#[derive(Debug, Parser)]
#[command(
    name = "longbox",
    version,
    about = "Play a tabletop campaign on a longbox server",
    long_about = None,
    override_usage = "longbox VERB [WORD]...",
    subcommand_help_heading = "Verbs",
    subcommand_value_name = "VERB",
    disable_help_subcommand = true,
    args_override_self = true,
    after_help = "Any other verb is a table line, such as `longbox roll 3d6`. `longbox help` lists them."
)]
pub struct Grammar {
    #[command(subcommand)]
    verb: Option<Verb>,
    #[command(flatten)]
    options: Options,
}

/// What to do, and how.
#[derive(Debug)]
pub struct Invocation {
    /// The flags for any verb, wherever they stood.
    pub options: Options,
    /// What the other words ask for.
    pub action: Action,
}

/// What a line asks for.
#[derive(Debug)]
pub enum Action {
    /// One of the client's own verbs.
    Own(Verb),
    /// A table line, as words.
    Table(Vec<String>),
    /// Printing this help on the client, or its version.
    Explain(StyledStr),
}

impl Invocation {
    /// Reads `words`, which do not include the program's name.
    pub fn read(words: &[String]) -> Result<Self, Failure> {
        let (flags, rest) = lift_flags(words);
        let (own, table_line) = match rest.as_slice() {
            ["--", line @ ..] => (Vec::new(), line),
            ["help", about @ ..] if Verb::named_by(about).is_some() => {
                ([about, &["--help"]].concat(), &[][..])
            }
            [verb, ..] if Verb::named_by(&rest).is_some() || verb.starts_with('-') => {
                (rest.clone(), &[][..])
            }
            line => (Vec::new(), line),
        };
        // The flags go as late as they can, where one that lacks its value cannot take the verb.
        let dashes = own.iter().position(|&word| word == "--");
        let (before, after) = own.split_at(dashes.unwrap_or(own.len()));
        let parsed = Grammar::try_parse_from([&["longbox"], before, &flags, after].concat());

        let (options, action) = match parsed {
            Ok(Grammar { verb, options }) => match (verb, table_line) {
                (Some(verb), _) => (options, Action::Own(verb)),
                (None, []) => return Err(Failure::usage("No verb was given.").hint(help_hint(&[]))),
                (None, line) => (
                    options,
                    Action::Table(line.iter().map(|&word| word.into()).collect()),
                ),
            },
            Err(error) if error.use_stderr() => return Err(misuse(&error, &own)),
            Err(help) => (Options::default(), Action::Explain(help.render())),
        };
        let invocation = Self { options, action };
        invocation.check_command_flags()?;
        Ok(invocation)
    }

    /// A guard that was silently ignored would be worse than none.
    fn check_command_flags(&self) -> Result<(), Failure> {
        let Action::Own(verb) = &self.action else {
            return Ok(());
        };
        let flag = if self.options.expect_revision.is_some() {
            "--expect-revision"
        } else if self.options.request_id.is_some() && !verb.is_command() {
            "--request-id"
        } else {
            return Ok(());
        };
        let message = format!("{flag} does nothing with this verb.");
        Err(Failure::usage(message).hint("Put it on a table line, such as `roll 3d6`."))
    }
}

/// Parts the flags for any verb, with their values, from the other words. A bare `--` ends the
/// search, and stays among the other words.
fn lift_flags(words: &[String]) -> (Vec<&str>, Vec<&str>) {
    let declared = Options::augment_args(Command::new("longbox"));
    let (mut flags, mut rest) = (Vec::new(), Vec::new());
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let name = word
            .strip_prefix("--")
            .and_then(|flag| flag.split('=').next());
        let flag = (declared.get_arguments()).find(|flag| flag.get_long() == name);
        match flag {
            Some(flag) => {
                flags.push(word);
                if flag.get_action().takes_values() && !word.contains('=') {
                    flags.extend(words.next());
                }
            }
            None => rest.push(word),
        }
        if word == "--" {
            rest.extend(words.by_ref());
        }
    }
    (flags, rest)
}

/// Puts clap's complaint in the form of every other error.
fn misuse(error: &clap::Error, words: &[&str]) -> Failure {
    let rendered = error.render().to_string();
    let complaint = rendered.split("\n\n").next().unwrap_or_default();
    let mut message = match error.kind() {
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => "a second word is needed".to_owned(),
        _ => Vec::from_iter(complaint.split_whitespace().skip(1)).join(" "),
    };
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let guess = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand]
        .into_iter()
        .find_map(|kind| error.get(kind))
        .map(|near| format!("Did you mean `{near}`? "));
    Failure::usage(message + ".").hint(guess.unwrap_or_default() + &help_hint(words))
}

fn help_hint(words: &[&str]) -> String {
    match Verb::named_by(words) {
        Some(verb) => format!("`longbox help {}` explains the verb.", verb.join(" ")),
        None => "`longbox help` lists the verbs and flags.".to_owned(),
    }
}

/// The verb of our own that `word` may be a slip for.
pub fn own_verb_like(word: &str) -> Option<String> {
    let word = word.trim_start_matches('!').to_lowercase();
    let grammar = Grammar::command();
    let verbs = grammar.get_subcommands().map(Command::get_name);
    let mut verbs = verbs.filter(|verb| Verb::named_by(&[verb]).is_some());
    let near = verbs.find(|verb| strsim::osa_distance(&word, verb) <= (verb.len() / 4).max(1));
    near.map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use longbox_proto::line;

    use super::*;
    use crate::options::Format;

    fn read(text: &str) -> Result<Invocation, Failure> {
        Invocation::read(&line::split(text).unwrap())
    }

    fn table_line(text: &str) -> String {
        match read(text).unwrap().action {
            Action::Table(words) => line::join(words),
            other => panic!("`{text}` was read as {other:?}"),
        }
    }

    #[test]
    fn our_flags_are_lifted_out_of_a_table_line() {
        let text = "--server a:1 roll --quiet 1d6 -2 --campaign=X --dice 4 --help";
        assert_eq!(table_line(text), "roll 1d6 -2 --dice 4 --help");
        let options = read(text).unwrap().options;
        assert_eq!(options.server.as_deref(), Some("a:1"));
        assert_eq!(options.campaign.as_deref(), Some("X"));
        assert_eq!(options.format(), Format::Quiet);
    }

    #[test]
    fn nothing_after_two_dashes_is_ours() {
        assert_eq!(table_line("note -- --json"), "note -- --json");
        assert_eq!(table_line("--quiet -- log --json"), "log --json");
        let own = read("--json run -- --quiet").unwrap();
        assert_eq!(own.options.format(), Format::Json);
    }

    #[test]
    fn of_map_only_import_is_ours() {
        for text in ["map", "map new 9x9", "map clear", "map --at 3"] {
            assert_eq!(table_line(text), text);
        }
        let import = read("map --quiet import a.uvtt").unwrap();
        assert!(matches!(import.action, Action::Own(Verb::Map(_))));
        assert_eq!(own_verb_like("map"), None);
    }

    #[test]
    fn misuse_is_explained_in_a_sentence() {
        for (text, message) in [
            ("--quiet", "No verb was given."),
            ("campaign", "A second word is needed."),
            ("--colour status", "Unexpected argument '--colour' found."),
            (
                "run a --request-id 1",
                "--request-id does nothing with this verb.",
            ),
        ] {
            assert_eq!(read(text).unwrap_err().message(), message);
        }
    }

    #[test]
    fn slips_for_our_verbs_are_recognised() {
        assert_eq!(own_verb_like("wacth").as_deref(), Some("watch"));
        assert_eq!(own_verb_like("Campains").as_deref(), Some("campaign"));
        assert_eq!(own_verb_like("roll"), None);
    }
}
