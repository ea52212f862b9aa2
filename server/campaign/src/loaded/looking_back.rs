//! Reading what a command needs from the log, before it is decided.

use longbox_proto::v1::Command;
use longbox_rules::{Refusal, Viewer};

use crate::decide::{Needs, Past};
use crate::history::History;
use crate::state::State;

impl History {
    /// All of the state's commits must be durable, if the command reads the log.
    pub(crate) async fn past_for(
        &self,
        state: &State,
        author: &Viewer,
        command: &Command,
    ) -> Result<Past, Refusal> {
        let Needs { commits, rewinds } = state.looks_back_at(author, command);
        let rewound = match rewinds {
            true => Some(self.play_without(state, &commits).await?),
            false => None,
        };
        let commits = self.sealed_at(commits).await?;
        Ok(Past { commits, rewound })
    }
}
