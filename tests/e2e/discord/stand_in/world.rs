//! What the stand-in holds, and the faults that a test can switch on.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

pub const TOKEN: &str = "token-for-the-stand-in";
/// The application's id, and its user's.
pub const BOT: u64 = 900;
pub const GUILD: u64 = 800;
/// A user's direct messages are in the channel whose id is this much more than theirs.
pub const DIRECT: u64 = 5000;
pub const EPHEMERAL: u64 = 1 << 6;

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    pub author: u64,
    pub content: String,
    /// Each button's label and id.
    pub buttons: Vec<(String, String)>,
    /// Whom Discord would notify.
    pub notified: Vec<u64>,
    pub flags: u64,
    pub is_pinned: bool,
}

#[derive(Debug, Default)]
pub struct Interaction {
    pub channel: u64,
    pub callback: Option<Value>,
    /// How many callbacks have been tried.
    pub tries: usize,
    /// The original answer, and then any that follow it.
    pub answers: Vec<Message>,
    /// The message that had the button.
    pub source: Option<Message>,
    pub is_expired: bool,
}

/// What happens to a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    /// It takes effect, and the connection drops before the reply is whole.
    LostReply,
    /// It takes effect, and no reply ever comes.
    Hang,
    BadGateway,
    GlobalLimit,
    SharedLimit,
}

#[derive(Default)]
pub struct World {
    pub last_id: u64,
    pub gateway_url: String,
    pub messages: Vec<Message>,
    pub nonces: HashMap<String, Message>,
    /// By token.
    pub interactions: HashMap<String, Interaction>,
    /// By the path that registered them.
    pub commands: HashMap<String, Vec<Value>>,

    /// When each bucket's window ends, and how much of it is used.
    pub buckets: HashMap<String, (Instant, u32)>,
    /// Requests that were told to wait, and until when.
    pub told_to_wait: HashMap<String, Instant>,
    pub requests: usize,
    /// 429s that the bot could have foreseen.
    pub overruns: usize,
    /// What the bot did that Discord's documentation forbids.
    pub offences: Vec<String>,

    /// Every event of the session, by sequence number from 1.
    pub events: Vec<Value>,
    pub intents: u64,
    pub connection: Option<UnboundedSender<Value>>,
    pub identified: usize,
    pub resumed: usize,

    pub lacks_message_content: bool,
    /// Channels that the bot may not post in.
    pub forbidden: HashSet<u64>,
    pub deleted: HashSet<u64>,
    pub may_not_pin: bool,
    /// A word that automatic moderation blocks.
    pub banned: Option<&'static str>,
    /// Every seventh request meets the next of these, round and round.
    pub weather: Vec<Mishap>,
    /// The next new message with this in it meets this.
    pub trap: Option<(String, Mishap)>,
}

impl World {
    pub fn new_id(&mut self) -> u64 {
        self.last_id = self.last_id.max(1_000_000) + 1;
        self.last_id
    }

    /// Sends an event, or keeps it for when the bot resumes.
    pub fn dispatch(&mut self, kind: &str, data: Value) {
        let event = json!({"op": 0, "t": kind, "s": self.events.len() + 1, "d": data});
        self.events.push(event.clone());
        if let Some(connection) = &self.connection {
            _ = connection.send(event);
        }
    }

    /// Adds a message, which the bot hears of even if it is its own.
    pub fn publish(&mut self, message: Message) {
        const GUILD_MESSAGES: u64 = 1 << 9;
        if self.intents & GUILD_MESSAGES != 0 && message.channel < DIRECT {
            self.dispatch("MESSAGE_CREATE", message.json());
        }
        self.messages.push(message);
    }
}

impl Message {
    pub fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(), "type": 0,
            "author": user(self.author), "content": self.content, "flags": self.flags,
            "pinned": self.is_pinned, "timestamp": "2026-01-01T00:00:00.000000+00:00",
            "edited_timestamp": null, "tts": false, "mention_everyone": false, "mentions": [],
            "mention_roles": [], "attachments": [], "embeds": [], "components": [],
        })
    }
}

pub fn user(id: u64) -> Value {
    json!({
        "id": id.to_string(), "username": format!("user{id}"), "discriminator": "0", "avatar": null,
        "global_name": null, "bot": id == BOT, "mfa_enabled": false, "public_flags": 0, "flags": 0,
        "primary_guild": null,
    })
}
