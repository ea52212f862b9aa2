//! The commits that the server makes when a deadline nears or falls.

use longbox_proto::v1::Given;
use longbox_rules::{Refusal, Viewer};

use crate::decide::Draft;
use crate::state::State;
use crate::state::seats::Author;
use crate::{Outside, faults};

impl State {
    /// `None` if nothing is due. The commit has the very time that it was found due at, for the audit.
    pub fn draft_what_is_due(&self, outside: &dyn Outside) -> Result<Option<Draft>, Refusal> {
        let time = self.next_time(outside);
        let Some(command) = self.due_at(time.into()) else {
            return Ok(None);
        };
        let author = Author {
            viewer: Viewer::server(),
            ..Author::admin()
        };
        let dice = &mut self.lasting.dice.dice();
        let told = faults::contained(|| self.table.decide(&author.viewer, &command, dice))?;
        let given = Given {
            command: Some(command),
            line: String::new(),
        };
        (self.seal(&author, given, String::new(), told, time, outside)).map(Some)
    }
}
