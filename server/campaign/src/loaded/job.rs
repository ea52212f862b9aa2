//! What an owner is asked to do.

use longbox_ledger::picture::Content;
use longbox_proto::EncodedSubmitResponse;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Command, Given, SubmitRequest};
use longbox_rules::{Reason, Refusal};
use tokio::sync::{mpsc, oneshot};

use crate::Caller;
use crate::decide::Route;
use crate::state::pictures;

pub(crate) type Reply = Result<EncodedSubmitResponse, Refusal>;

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

    pub fn submitted(caller: &Caller, request: SubmitRequest) -> Result<Self, Refusal> {
        // With only its hash, a player could hang a secret picture where they can see it.
        if (request.command.as_ref()).is_some_and(|it| pictures::given_by(it).is_some()) {
            return Err(Refusal::new(
                Reason::BadUsage,
                "A command that names a picture cannot be submitted.",
                "Send the picture itself, with TableService.Upload.",
            ));
        }
        Ok(Self {
            caller: caller.clone(),
            given: Given {
                command: request.command,
                line: String::new(),
            },
            request_id: request.request_id,
            expected_revision: request.expected_revision,
            route: Route::Table,
            scene: String::new(),
            picture: None,
        })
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
