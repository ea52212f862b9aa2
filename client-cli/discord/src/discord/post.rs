//! A message to send. Every one is built here, so none can mention anyone by accident.

use serde_json::{Value, json};
use twilight_model::channel::message::MessageFlags;
use twilight_model::id::Id;
use twilight_model::id::marker::UserMarker;

use crate::text::{clip, split};

const BUTTONS_IN_A_ROW: usize = 5;
/// Five rows.
pub const MOST_BUTTONS: usize = 25;

#[derive(Clone, Debug)]
pub struct Button {
    pub label: String,
    pub id: String,
}

#[derive(Clone, Debug, Default)]
pub struct Post {
    /// Markdown, in which users' text is already escaped.
    pub content: String,
    pub buttons: Vec<Button>,
    /// The only people who are notified, and only if the content names them.
    pub mentions: Vec<Id<UserMarker>>,
}

impl Post {
    pub fn new(content: impl Into<String>) -> Self {
        Self {
            content: content.into(),
            ..Self::default()
        }
    }

    /// Markdown of any length, as at most `most` messages.
    pub fn several(markdown: &str, most: usize) -> Vec<Self> {
        split(markdown, most).into_iter().map(Self::new).collect()
    }

    pub(super) fn body(&self, flags: MessageFlags) -> Value {
        let button = |button: &Button| json!({"type": 2, "style": 1, "label": clip(&button.label, 80), "custom_id": button.id});
        let rows = (self.buttons.chunks(BUTTONS_IN_A_ROW))
            .map(|row| json!({"type": 1, "components": Vec::from_iter(row.iter().map(button))}));
        json!({
            "content": self.content,
            "components": Vec::from_iter(rows),
            "allowed_mentions": {"parse": [], "users": self.mentions},
            // An address that someone typed gets no preview.
            "flags": flags | MessageFlags::SUPPRESS_EMBEDS,
        })
    }
}
