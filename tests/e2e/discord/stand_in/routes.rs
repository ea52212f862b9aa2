//! The routes that the bot uses, with the rules that Discord's documentation gives for them.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::traffic::Request;
use super::world::{BOT, DIRECT, EPHEMERAL, Message, TOKEN, World, user};

type Reply = Result<Value, Refusal>;

enum Refusal {
    /// A status and Discord's code.
    No(u16, u32),
    /// A request that no bot should send.
    Offence(&'static str),
}

use Refusal::{No, Offence};

pub fn route(world: &mut World, request: &Request) -> (u16, Value) {
    match answer(world, request) {
        Ok(Value::Null) => (204, Value::Null),
        Ok(reply) => (200, reply),
        Err(No(status, code)) => (status, json!({"code": code, "message": "No."})),
        Err(Offence(what)) => {
            world
                .offences
                .push(format!("{what}: {} {}", request.path, request.body));
            (400, json!({"code": 50035, "message": what}))
        }
    }
}

fn answer(world: &mut World, request: &Request) -> Reply {
    let (parts, body) = (
        Vec::from_iter(request.path.split('/').skip(1)),
        &request.body,
    );
    match (request.method.as_str(), &parts[..]) {
        ("POST", ["interactions", _, token, "callback"]) => call_back(world, token, body),
        ("PATCH", ["webhooks", _, token, "messages", "@original"]) => {
            follow_up(world, token, body, true)
        }
        ("POST", ["webhooks", _, token]) => follow_up(world, token, body, false),
        _ if request.authorization != Some(format!("Bot {TOKEN}")) => Err(No(401, 0)),
        ("GET", ["applications", "@me"]) => {
            let flags = if world.lacks_message_content {
                0
            } else {
                1 << 19
            };
            Ok(json!({"id": BOT.to_string(), "flags": flags}))
        }
        ("GET", ["users", "@me"]) => Ok(user(BOT)),
        ("GET", ["gateway", "bot"]) => Ok(json!({"url": world.gateway_url, "shards": 1})),
        ("PUT", ["applications", .., "commands"]) => {
            let commands = list(body);
            require(
                commands.len() <= 100 && are_distinct(commands, "name"),
                "too many commands, or two alike",
            )?;
            for command in commands {
                require(check_command(command)? <= 8000, "too long a command")?;
            }
            world
                .commands
                .insert(request.path.clone(), commands.to_vec());
            Ok(body.clone())
        }
        ("POST", ["users", "@me", "channels"]) => {
            let channel = DIRECT + number(text(&body["recipient_id"]));
            Ok(json!({"id": channel.to_string(), "type": 1}))
        }
        (_, ["channels", channel, "messages", rest @ ..]) => {
            in_channel(world, request, number(channel), rest)
        }
        _ => Err(Offence("no such route")),
    }
}

fn in_channel(world: &mut World, request: &Request, channel: u64, rest: &[&str]) -> Reply {
    if world.deleted.contains(&channel) {
        return Err(No(404, 10003));
    }
    let place = |id: &str| {
        let is_it = |message: &Message| message.id == number(id) && message.channel == channel;
        world.messages.iter().position(is_it).ok_or(No(404, 10008))
    };
    match (request.method.as_str(), rest) {
        ("GET", []) => {
            let query = form_urlencoded::parse(request.query.as_bytes());
            let value = |name| {
                query
                    .into_iter()
                    .find(|(key, _)| key == name)
                    .map_or(0, |(_, it)| number(&it))
            };
            let later = (world.messages.iter())
                .filter(|it| it.channel == channel && it.id > value("after"));
            let mut page = Vec::from_iter(later.take(value("limit") as usize).map(Message::json));
            page.reverse();
            Ok(page.into())
        }
        ("POST", []) if world.forbidden.contains(&channel) => {
            Err(No(403, if channel > DIRECT { 50007 } else { 50013 }))
        }
        ("POST", []) => {
            let (body, nonce) = (&request.body, text(&request.body["nonce"]));
            require(nonce.len() <= 25, "too long a nonce")?;
            if world
                .banned
                .is_some_and(|word| text(&body["content"]).contains(word))
            {
                return Err(No(400, 200_000));
            }
            if let Some(first) = world
                .nonces
                .get(nonce)
                .filter(|_| body["enforce_nonce"] == true)
            {
                return Ok(first.json());
            }
            let message = Message {
                id: world.new_id(),
                channel,
                ..read_message(body)?
            };
            world.nonces.insert(nonce.to_owned(), message.clone());
            world.publish(message.clone());
            Ok(message.json())
        }
        ("PATCH", [id]) => {
            let place = place(id)?;
            let message = &mut world.messages[place];
            let Message {
                content, buttons, ..
            } = read_message(&request.body)?;
            (message.content, message.buttons) = (content, buttons);
            Ok(message.json())
        }
        ("PUT", ["pins", _]) if world.may_not_pin => Err(No(403, 50013)),
        ("PUT", ["pins", id]) => {
            let place = place(id)?;
            world.messages[place].is_pinned = true;
            Ok(Value::Null)
        }
        _ => Err(Offence("no such route")),
    }
}

fn call_back(world: &mut World, token: &str, body: &Value) -> Reply {
    let interaction = world.interactions.get_mut(token).ok_or(No(404, 10062))?;
    interaction.tries += 1;
    if interaction.is_expired {
        return Err(No(404, 10062));
    }
    if interaction.callback.is_some() {
        return Err(No(400, 40060));
    }
    let choices = list(&body["data"]["choices"]);
    let fits = |it: &Value| within(&it["name"], 100) && within(&it["value"], 100);
    require(
        choices.len() <= 25 && choices.iter().all(fits),
        "too many suggestions, or too long",
    )?;
    require(
        body["type"] != 6 || interaction.source.is_some(),
        "no message to update",
    )?;
    interaction.callback = Some(body.clone());
    Ok(Value::Null)
}

fn follow_up(world: &mut World, token: &str, body: &Value, is_original: bool) -> Reply {
    let mut message = Message {
        id: world.new_id(),
        ..read_message(body)?
    };
    let interaction = world.interactions.get_mut(token).ok_or(No(404, 10015))?;
    let callback = interaction
        .callback
        .as_ref()
        .ok_or(Offence("an answer before its callback"))?;
    message.channel = interaction.channel;
    if is_original {
        // An edit cannot change who sees a message.
        (message.id, message.flags) = match &interaction.source {
            Some(source) if callback["type"] == 6 => (source.id, source.flags),
            _ => (
                message.id,
                callback["data"]["flags"].as_u64().unwrap_or_default(),
            ),
        };
        interaction.answers.clear();
    }
    require(
        message.flags & EPHEMERAL != 0,
        "an answer that the whole channel can see",
    )?;
    interaction.answers.push(message.clone());
    Ok(message.json())
}

fn read_message(body: &Value) -> Result<Message, Refusal> {
    let content = text(&body["content"]).trim();
    require(
        (1..=2000).contains(&content.encode_utf16().count()),
        "an empty or overlong message",
    )?;
    let allowed = &body["allowed_mentions"];
    require(
        allowed["parse"] == json!([]),
        "a message that could mention anyone",
    )?;
    let users = list(&allowed["users"]).iter().map(|id| number(text(id)));

    let rows = Vec::from_iter(
        list(&body["components"])
            .iter()
            .map(|row| list(&row["components"])),
    );
    require(
        rows.len() <= 5 && rows.iter().all(|row| (1..=5).contains(&row.len())),
        "too many buttons",
    )?;
    let buttons = rows.concat();
    let fits = |it: &Value| within(&it["label"], 80) && within(&it["custom_id"], 100);
    require(
        buttons.iter().all(fits) && are_distinct(&buttons, "custom_id"),
        "a bad button",
    )?;
    let buttons = buttons.iter().map(|it| {
        (
            text(&it["label"]).to_owned(),
            text(&it["custom_id"]).to_owned(),
        )
    });
    Ok(Message {
        author: BOT,
        content: content.to_owned(),
        buttons: buttons.collect(),
        notified: users
            .filter(|id| content.contains(&format!("<@{id}>")))
            .collect(),
        flags: body["flags"].as_u64().unwrap_or_default(),
        ..Message::default()
    })
}

/// Gives the length of its names and descriptions.
fn check_command(command: &Value) -> Result<usize, Refusal> {
    let (name, options) = (text(&command["name"]), list(&command["options"]));
    let is_lower = name
        .chars()
        .all(|c| c.is_lowercase() || c.is_numeric() || "-_'".contains(c));
    require(is_lower && within(&command["name"], 32), "a bad name")?;
    require(within(&command["description"], 100), "a bad description")?;
    require(
        options.len() <= 25 && are_distinct(options, "name"),
        "too many options, or two alike",
    )?;
    require(
        options.is_sorted_by_key(|it| it["required"] != true),
        "a required option after another",
    )?;
    require(
        command["autocomplete"] != true || command["type"] == 3,
        "suggestions for a switch",
    )?;
    let inner: Result<usize, _> = options.iter().map(check_command).sum();
    Ok(name.len() + text(&command["description"]).chars().count() + inner?)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(Offence(otherwise))
}

fn are_distinct(items: &[Value], key: &str) -> bool {
    HashSet::<&str>::from_iter(items.iter().map(|item| text(&item[key]))).len() == items.len()
}

fn within(value: &Value, most: usize) -> bool {
    (1..=most).contains(&text(value).chars().count())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn number(text: &str) -> u64 {
    text.parse().unwrap_or_default()
}
