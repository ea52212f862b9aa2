//! What people do in Discord, as the gateway tells it.

use serde_json::{Value, json};

use super::StandIn;
use super::routes::{list, text};
use super::world::{BOT, GUILD, Interaction, Message, user};

/// Channels from this id up are threads.
pub const THREADS: u64 = 200;
/// Users below this id may manage channels and threads.
const MEMBERS: u64 = 10;
const MANAGE: u64 = 1 << 4 | 1 << 34;
const READ: u64 = 1 << 10 | 1 << 16;
const SEND: u64 = 1 << 11 | 1 << 38;
const PIN: u64 = 1 << 51;

/// Someone in a channel.
#[derive(Clone, Copy)]
pub struct Person<'a> {
    pub discord: &'a StandIn,
    pub id: u64,
    pub channel: u64,
}

impl Person<'_> {
    /// Gives a slash command, and waits for its answer.
    pub fn slash(self, name: &str, options: &[(&str, &str)]) -> String {
        self.discord
            .answer_to(&self.discord.send(self.command(name, options)))
            .content
    }

    pub fn lb(self, line: &str) -> String {
        self.slash("lb", &[("line", line)])
    }

    /// A slash command that has not been sent yet.
    pub fn command(self, name: &str, options: &[(&str, &str)]) -> Value {
        self.interaction(2, self.data(name, options, false), None)
    }

    /// What is suggested for the last of the options.
    pub fn suggestions(self, name: &str, options: &[(&str, &str)]) -> Vec<String> {
        let asked = self
            .discord
            .send(self.interaction(4, self.data(name, options, true), None));
        let callback = self.discord.callback_for(&asked);
        Vec::from_iter(
            list(&callback["data"]["choices"])
                .iter()
                .map(|it| text(&it["value"]).to_owned()),
        )
    }

    /// Presses the first button whose label starts so, and waits for the answer.
    pub fn press(self, message: &Message, label: &str) -> Message {
        let button = message.buttons.iter().find(|(it, _)| it.starts_with(label));
        let (_, id) = button.unwrap_or_else(|| panic!("no `{label}` in {message:?}"));
        let press = self.interaction(
            3,
            json!({"component_type": 2, "custom_id": id}),
            Some(message),
        );
        self.discord.answer_to(&self.discord.send(press))
    }

    pub fn say(self, content: &str) -> Message {
        let mut world = self.discord.world();
        let message = Message {
            id: world.new_id(),
            channel: self.channel,
            author: self.id,
            content: content.to_owned(),
            ..Message::default()
        };
        world.publish(message.clone());
        message
    }

    /// As in Discord, only what the bot has registered can be given.
    fn data(self, name: &str, options: &[(&str, &str)], is_typing: bool) -> Value {
        let named =
            |items: &[Value], name: &str| items.iter().find(|it| it["name"] == name).cloned();
        let (first, second) = name.split_once(' ').unwrap_or((name, ""));
        let command = self
            .discord
            .wait_for(&format!("/{first} is registered"), |world| {
                world
                    .commands
                    .values()
                    .find_map(|commands| named(commands, first))
            });
        let leaf = named(list(&command["options"]), second).unwrap_or(command);
        let filled = options.iter().enumerate().map(|(place, (name, value))| {
            let option = named(list(&leaf["options"]), name)
                .unwrap_or_else(|| panic!("no {name} in {leaf}"));
            let value = if option["type"] == 5 {
                json!(*value == "true")
            } else {
                json!(value)
            };
            let mut filled = json!({"name": name, "type": option["type"], "value": value});
            if is_typing && place == options.len() - 1 {
                assert_eq!(option["autocomplete"], true, "{option}");
                filled["focused"] = true.into();
            }
            filled
        });
        let options = match (second, Vec::from_iter(filled)) {
            ("", filled) => json!(filled),
            (name, filled) => json!([{"name": name, "type": 1, "options": filled}]),
        };
        json!({"id": "1", "type": 1, "name": first, "options": options})
    }

    fn interaction(self, kind: u8, data: Value, source: Option<&Message>) -> Value {
        let mut world = self.discord.world();
        let id = world.new_id();
        let interaction = Interaction {
            channel: self.channel,
            source: source.cloned(),
            ..Interaction::default()
        };
        world.interactions.insert(format!("token{id}"), interaction);
        let unless = |is_withheld: bool, bits: u64| if is_withheld { 0 } else { bits };
        let bots = READ
            | unless(world.forbidden.contains(&self.channel), SEND)
            | unless(world.may_not_pin, PIN);
        let theirs = READ | SEND | unless(self.id >= MEMBERS, MANAGE);
        let mut payload = json!({
            "id": id.to_string(), "token": format!("token{id}"), "type": kind, "data": data, "version": 1,
            "application_id": BOT.to_string(), "guild_id": GUILD.to_string(),
            "channel": {"id": self.channel.to_string(), "type": if self.channel < THREADS { 0 } else { 11 }},
            "member": {
                "user": user(self.id), "permissions": theirs.to_string(), "roles": [], "flags": 0,
                "deaf": false, "mute": false, "joined_at": null,
            },
            "app_permissions": bots.to_string(), "entitlements": [], "attachment_size_limit": 10_485_760,
            "authorizing_integration_owners": {"0": GUILD.to_string()},
        });
        if let Some(message) = source {
            payload["message"] = message.json();
        }
        payload
    }
}
