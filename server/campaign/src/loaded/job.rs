//! What an owner is asked to do.

use longbox_ledger::picture::Content;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Command, Given, SubmitResponse};
use longbox_rules::Refusal;
use tokio::sync::{mpsc, oneshot};

use crate::Caller;
use crate::decide::Route;

pub(crate) type Reply = Result<SubmitResponse, Refusal>;

pub(crate) struct Job {
    pub caller: Caller,
    pub given: Given,
    pub request_id: String,
    pub expected_revision: Option<u64>,
    pub route: Route,
    /// Where its line runs, if that names no scene; may be empty.
    pub scene: String,
    /// The picture that its command names.
    pub picture: Option<Content>,
}

impl Job {
    pub fn reads_the_log(&self) -> bool {
        matches!(
            self.given
                .command
                .as_ref()
                .and_then(|command| command.action.as_ref()),
            Some(Action::Undo(_) | Action::Redo(_) | Action::Amend(_) | Action::Reveal(_))
        )
    }

    pub fn new(caller: &Caller, action: Action, request_id: String, route: Route) -> Self {
        let command = Command {
            action: Some(action),
            ..Command::default()
        };
        let given = Given {
            command: Some(command),
            line: String::new(),
        };
        Self {
            caller: caller.clone(),
            given,
            request_id,
            expected_revision: None,
            route,
            scene: String::new(),
            picture: None,
        }
    }
}

pub(crate) enum Message {
    Decide(Box<Job>, oneshot::Sender<Reply>),
    /// Answered once the owner has all that was in the log when this was sent.
    CatchUp(oneshot::Sender<Result<(), Refusal>>),
    /// Answered once every reminder and deadline that is due has been logged.
    KeepTime(oneshot::Sender<Result<(), Refusal>>),
}

pub(crate) type Inbox = mpsc::Sender<Message>;
