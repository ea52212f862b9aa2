//! Character files: one whole character, in protobuf's JSON mapping.
//!
//! Anyone may have edited one. Reading it holds every value of any game to broad bounds, so that a
//! field which a game's own check overlooks still cannot overflow a sum or reach a terminal.

use std::sync::LazyLock;

use longbox_proto::v1::CharacterFile;
use prost::Message;
use prost_reflect::{
    DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MessageDescriptor, Value,
};

use crate::{Decided, GameState, Reason, Refusal, names};

/// Raise this only if a field changes its meaning, and then go on reading the earlier ones.
pub(crate) const VERSION: u32 = 1;

const MAX_BYTES: usize = 256 * 1024;
const MAX_ITEMS: usize = 1000;
const MAX_TEXT: usize = 10_000;
const MAX_NUMBER: i32 = 1_000_000;
/// On any game's clock, thousands of years.
const MAX_TIME: u64 = 1 << 40;

static SCHEMA: LazyLock<Option<MessageDescriptor>> = LazyLock::new(|| {
    let schema = DescriptorPool::decode(longbox_proto::DESCRIPTORS).ok()?;
    schema.get_message_by_name("longbox.v1.CharacterFile")
});

fn schema() -> Decided<MessageDescriptor> {
    SCHEMA.clone().ok_or_else(|| internal("it has no schema"))
}

fn internal(why: impl std::fmt::Display) -> Refusal {
    let message = format!("A character file could not be handled: {why}.");
    Refusal::new(Reason::Internal, message, "Report this fault.")
}

pub(crate) fn write(file: &CharacterFile) -> Decided<String> {
    let message = DynamicMessage::decode(schema()?, &*file.encode_to_vec()).map_err(internal)?;
    Ok(serde_json::to_string_pretty(&message).map_err(internal)? + "\n")
}

/// A file of this game, in a version that is known. What it says of the character is yet to be checked.
pub(crate) fn read<G: GameState>(text: &str) -> Decided<CharacterFile> {
    if text.len() > MAX_BYTES {
        let message = format!("The character file is over {} KiB.", MAX_BYTES / 1024);
        return Err(Refusal::new(Reason::LimitExceeded, message, EXPORT_AGAIN));
    }
    let text = text.trim_start_matches('\u{FEFF}');
    let json: serde_json::Value = serde_json::from_str(text).map_err(not_json)?;
    // These come before the schema, which a newer file or a newer game's would not fit.
    check_version(&json)?;
    check_game::<G>(json["game"].as_str().unwrap_or_default())?;
    let mut reader = serde_json::Deserializer::from_str(text);
    let message = DynamicMessage::deserialize(schema()?, &mut reader).map_err(|error| {
        let (place, cause) = (error.line(), error.to_string());
        let cause = names::shown(cause.rsplit_once(" at line ").map_or(&cause, |it| it.0));
        Refusal::bad_value(
            format!("The character file cannot be read at line {place}: {cause}."),
            "Mend that, or upgrade this server if a newer longbox wrote the file.",
        )
    })?;
    check_bounds(&message).map_err(unsound)?;
    message.transcode_to().map_err(internal)
}

const EXPORT_AGAIN: &str = "Write it again, with `roster export --whole NAME`.";

/// Says that a refusal is about what a file holds.
pub(crate) fn unsound(cause: Refusal) -> Refusal {
    Refusal {
        message: format!("The character file cannot be used. {}", cause.message),
        ..cause
    }
}

fn not_json(error: serde_json::Error) -> Refusal {
    let message = match error.is_eof() {
        true => format!("The character file is cut off, at line {}.", error.line()),
        false => format!("The character file is not sound JSON: {error}."),
    };
    Refusal::bad_value(message, EXPORT_AGAIN)
}

fn check_version(json: &serde_json::Value) -> Decided {
    let given = (json.get("longboxCharacter")).or_else(|| json.get("longbox_character"));
    match given.and_then(serde_json::Value::as_u64) {
        None | Some(0) => Err(Refusal::bad_value(
            "That is not a character file: it has no `longboxCharacter` version.",
            EXPORT_AGAIN,
        )),
        Some(version) if version > VERSION.into() => Err(Refusal::new(
            Reason::NewerFormat,
            format!(
                "The character file is of version {version}, and this server reads up to {VERSION}."
            ),
            "A newer longbox wrote it. Upgrade this server.",
        )),
        Some(_) => Ok(()),
    }
}

fn check_game<G: GameState>(game: &str) -> Decided {
    if game == G::ID {
        return Ok(());
    }
    Err(Refusal::new(
        Reason::WrongGame,
        format!(
            "That character is from the game {}, and this campaign plays {}.",
            names::shown(game),
            G::TITLE
        ),
        "Import them into a campaign of their own game.",
    ))
}

fn check_bounds(message: &DynamicMessage) -> Decided {
    (message.fields()).try_for_each(|(field, value)| check_value(&field, value))
}

fn check_value(field: &FieldDescriptor, value: &Value) -> Decided {
    let what = format!("`{}`", field.json_name());
    match (value, field.kind()) {
        (Value::Message(inner), _) => check_bounds(inner),
        (Value::List(items), _) => {
            Refusal::unless_within(&format!("The length of {what}"), items.len(), 0, MAX_ITEMS)?;
            items.iter().try_for_each(|item| check_value(field, item))
        }
        (Value::String(text), _) => {
            // Checking trims it, and what is stored must be what was checked.
            match names::checked_text(&what, text, MAX_TEXT)? == *text {
                true => Ok(()),
                false => Err(Refusal::bad_value(
                    format!("The {what} has stray spaces or line ends."),
                    "Take them out.",
                )),
            }
        }
        (&Value::I32(number), _) => {
            Refusal::unless_within(&what, number, -MAX_NUMBER, MAX_NUMBER).map(drop)
        }
        (&Value::F64(number), _) => {
            Refusal::unless_within(&what, number, 0.0, MAX_NUMBER.into()).map(drop)
        }
        (&Value::U64(time), _) => Refusal::unless_within(&what, time, 0, MAX_TIME).map(drop),
        (&Value::EnumNumber(number), Kind::Enum(known))
            if number == 0 || known.get_value(number).is_none() =>
        {
            let message = format!("{what} cannot be {number}.");
            Err(Refusal::bad_value(
                message,
                "Use a value that the protos name.",
            ))
        }
        _ => Ok(()),
    }
}
