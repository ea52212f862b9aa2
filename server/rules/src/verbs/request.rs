//! What a line is read into.

use longbox_proto::v1::get_odds_request::Subject;
use longbox_proto::v1::{Command, GetOddsRequest, Help, SimulateRequest, Viewpoint};

use super::{Arg, Words};

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// A change.
    Command(Box<Command>),
    /// A look at the table.
    Question(Question, Viewpoint),
    /// A look at the campaign or its log.
    Lookup(Lookup, Viewpoint),
    /// `odds`.
    Odds(Box<GetOddsRequest>),
    /// `simulate`.
    Simulate(Box<SimulateRequest>),
    /// Help, which is ready.
    Help(Help),
}

impl Request {
    /// Has it run in a scene, unless its line named one.
    pub fn default_to_scene(&mut self, scene: &str) {
        let named = match self {
            Self::Command(command) => &mut command.scene,
            Self::Question(_, viewpoint) | Self::Lookup(_, viewpoint) => &mut viewpoint.scene,
            Self::Odds(odds) => match &mut odds.subject {
                Some(Subject::Command(command)) => &mut command.scene,
                _ => &mut odds.viewpoint.get_or_insert_default().scene,
            },
            Self::Simulate(request) => &mut request.viewpoint.get_or_insert_default().scene,
            Self::Help(_) => return,
        };
        if named.is_empty() {
            scene.clone_into(named);
        }
    }
}

/// A question about the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// `status`.
    Status,
    /// `sheet NAME`.
    Sheet(String),
    /// `sheet NAME --full`.
    FullSheet(String),
    /// `get NAME FIELD`.
    Field {
        /// Whose.
        character: String,
        /// Which.
        field: String,
    },
    /// `get revision`.
    Revision,
    /// `get round`.
    Round,
    /// `get turn`.
    Turn,
    /// `get order`.
    Order,
    /// `options [NAME]`.
    Choices(String),
    /// `map`.
    Map,
    /// `distance FROM TO`.
    Distance(String, String),
    /// `settings`.
    Settings,
    /// One of the game's [`Report`](crate::Report)s.
    Report {
        /// Which.
        name: String,
        /// About what; may be empty.
        subject: String,
    },
}

impl Question {
    /// Asks for the report that a verb is named for, about what is given for `subject`.
    pub fn report(words: &Words, subject: &Arg) -> Self {
        Self::Report {
            name: words.verb().to_owned(),
            subject: words.text(subject),
        }
    }
}

/// A question that the table alone cannot answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// `why NAME FIELD`.
    Changes {
        /// Whose.
        character: String,
        /// Which.
        field: String,
    },
    /// `inbox`.
    Inbox,
    /// `seats`.
    Seats,
    /// `bookmarks`.
    Bookmarks,
    /// `log`.
    Log {
        /// How many commits.
        last: u32,
        /// Whom they must be about; may be empty.
        characters: Vec<String>,
        /// What they must say; may be empty.
        text: String,
    },
    /// `recap`.
    Recap {
        /// The latest scenario, rather than the latest fight.
        scenario: bool,
        /// Every command, rather than the story.
        full: bool,
    },
    /// `notes`.
    Notes {
        /// What they must say; may be empty.
        text: String,
        /// Whoever wrote them.
        all: bool,
    },
}
