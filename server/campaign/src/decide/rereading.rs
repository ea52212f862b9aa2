//! Deciding a line that makes sense only at the table.

use longbox_proto::v1::{Command, Given};
use longbox_rules::verbs::Request;
use longbox_rules::{Refusal, Viewer};

use super::{Draft, Supplies};
use crate::faults;
use crate::state::State;
use crate::state::seats::Author;

impl State {
    /// The command that a line would be taken for, if it were given now.
    pub(super) fn command_meant(&self, author: &Viewer, line: &str) -> Result<Command, Refusal> {
        faults::contained(|| self.table.command_meant(&self.rules.language, author, line))
    }

    /// Like [`draft`](Self::draft), but a line that is refused as it stands is read again with the table
    /// in view. The commit holds the command that was decided, so nothing later needs to read the line.
    /// It runs in `scene`, if that is given and it names no other.
    pub fn draft_as_meant(
        &self,
        author: &Author,
        given: &Given,
        scene: &str,
        request_id: &str,
        supplies: &Supplies,
    ) -> Result<Draft, Refusal> {
        let (language, line) = (&self.rules.language, &given.line);
        let draft = |mut command: Option<Command>| {
            if let Some(command) = command.as_mut().filter(|it| it.scene.is_empty()) {
                scene.clone_into(&mut command.scene);
            }
            let line = line.clone();
            let given = Given { command, line };
            self.draft(author, given, request_id.to_owned(), supplies)
        };
        let as_it_stands = match &given.command {
            None if !line.is_empty() => language.read_command(line).and_then(|it| draft(Some(it))),
            command => draft(command.clone()),
        };
        as_it_stands.or_else(|refusal| {
            match (self.table).reread(language, &author.viewer, line, refusal.clone())? {
                Request::Command(command) => draft(Some(*command)),
                _ => Err(refusal),
            }
        })
    }
}
