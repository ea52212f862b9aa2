//! Giving an earlier command other flags.

use longbox_proto::line;
use longbox_proto::v1::Command;
use longbox_proto::v1::command::Action;
use longbox_rules::verbs::Language;
use longbox_rules::{Reason, Refusal};

use super::recalled::Recalled;
use super::reflection;

/// No verb needs more arguments.
const MAX_ARGUMENTS: usize = 4;

/// The command with these flags, and its line if it has one.
pub(super) fn given_to(
    target: &Recalled,
    flags: &str,
    language: &Language,
    read: impl Fn(&str) -> Result<Command, Refusal>,
) -> Result<(Command, String), Refusal> {
    if target.line.is_empty() {
        let command = given_to_call(&target.command, flags, language).ok_or_else(|| {
            let revision = target.first_revision;
            Refusal::new(
                Reason::BadUsage,
                format!("#{revision} came as a typed call, and those flags make no change to it."),
                "Give the whole line, as in `amend attack NAME TARGET`.",
            )
        })?;
        return Ok((command, String::new()));
    }
    // Faces that were used are kept, and need not be entered again.
    let spent = match target.faces.is_empty() {
        true => "--no-ask-dice",
        false => "--no-ask-dice --no-dice",
    };
    let line = language.with_flags(&language.with_flags(&target.line, spent)?, flags)?;
    Ok((read(&line)?, line))
}

/// A typed call has no line to read again. So a bare line of its verb is read with the flags and
/// without, and whatever differs is copied to the call.
fn given_to_call(call: &Command, flags: &str, language: &Language) -> Option<Command> {
    let kind = |command: &Command| command.action.as_ref().map(Action::kind);
    let read = |bare: &str, flags: &[String]| {
        let line = language.with_flags(bare, &line::join(flags)).ok()?;
        (language.read_command(&line).ok()).filter(|command| kind(command) == kind(call))
    };
    let (texts, flags) = (
        reflection::texts(call.action.as_ref()?),
        line::split(flags).ok()?,
    );
    let each = Vec::from_iter(flags.chunk_by(|_, next| !next.starts_with("--")));
    let mut bare_lines = language.verbs().flat_map(|verb| {
        let arguments = (0..=texts.len().min(MAX_ARGUMENTS)).map(|count| &texts[..count]);
        arguments.map(|words| format!("{} {}", verb.name, line::join(words)))
    });
    bare_lines.find_map(|bare| {
        let (without, with) = (read(&bare, &[])?, read(&bare, &flags)?);
        // A flag that only gives the default, as `--cover 0` does, would be lost in silence.
        let tells = |place: usize| {
            let others = [&each[..place], &each[place + 1..]].concat().concat();
            read(&bare, &others).as_ref() != Some(&with)
        };
        (0..each.len())
            .all(tells)
            .then(|| reflection::with_difference(call, &without, &with))?
    })
}
