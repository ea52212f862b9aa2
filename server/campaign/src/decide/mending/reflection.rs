//! Reading and changing a command of any game, by its schema.

use std::sync::LazyLock;

use longbox_proto::v1::Command;
use longbox_proto::v1::command::Action;
use prost::Message;
use prost_reflect::{
    DescriptorPool, DynamicMessage, FieldDescriptor, MessageDescriptor, ReflectMessage, Value,
};

use crate::state::renumbering::Renumbering;

static COMMAND: LazyLock<Option<MessageDescriptor>> = LazyLock::new(|| {
    let schema = DescriptorPool::decode(longbox_proto::DESCRIPTORS).ok()?;
    schema.get_message_by_name("longbox.v1.Command")
});

fn reflected(command: &Command) -> Option<DynamicMessage> {
    let mut message = DynamicMessage::new(COMMAND.clone()?);
    message.transcode_from(command).ok()?;
    Some(message)
}

type Visitor<'a> = &'a mut dyn FnMut(&FieldDescriptor, &mut String);

/// Shows `visit` every string, however deep, in the order of the fields' numbers.
fn each_text(message: &mut DynamicMessage, visit: Visitor) {
    for (field, value) in message.fields_mut() {
        let values = match value {
            Value::List(values) => values.as_mut_slice(),
            value => std::slice::from_mut(value),
        };
        for value in values {
            match value {
                Value::String(text) => visit(&field, text),
                Value::Message(inner) => each_text(inner, visit),
                _ => {}
            }
        }
    }
}

/// An action's strings. The first few are, as a rule, its verb's arguments.
pub(super) fn texts(action: &Action) -> Vec<String> {
    let command = Command {
        action: Some(action.clone()),
        ..Command::default()
    };
    let mut texts = Vec::new();
    if let Some(mut message) = reflected(&command) {
        each_text(&mut message, &mut |_, text| texts.push(text.clone()));
    }
    texts
}

/// A command in which each `@` and id is the one that its character or scene has now.
pub(super) fn renumbered(command: &Command, ids: &Renumbering) -> Option<Command> {
    if !command.encode_to_vec().contains(&b'@') {
        return Some(command.clone());
    }
    let mut message = reflected(command)?;
    each_text(&mut message, &mut |field, text| {
        if ["say", "seat", "text"].contains(&field.name()) {
            return;
        }
        let is_a_scene =
            field.name() == "scene" || field.full_name() == "longbox.v1.SendCharacters.to";
        let ids = if is_a_scene {
            &ids.scenes
        } else {
            &ids.characters
        };
        if let Some(id) = text.strip_prefix('@').and_then(|id| id.parse().ok()) {
            *text = format!("@{}", ids.now(id));
        }
    });
    message.transcode_to().ok()
}

/// `command`, changed in each field in which `to` differs from `from`.
pub(super) fn with_difference(command: &Command, from: &Command, to: &Command) -> Option<Command> {
    let mut message = reflected(command)?;
    copy_difference(&mut message, &reflected(from)?, &reflected(to)?);
    message.transcode_to().ok()
}

fn copy_difference(message: &mut DynamicMessage, from: &DynamicMessage, to: &DynamicMessage) {
    for field in to.descriptor().fields() {
        let (old, new) = (from.get_field(&field), to.get_field(&field));
        if old == new && from.has_field(&field) == to.has_field(&field) {
            continue;
        }
        match (&*old, &*new) {
            _ if !to.has_field(&field) => message.clear_field(&field),
            (Value::Message(old), Value::Message(new)) => {
                if let Value::Message(inner) = message.get_field_mut(&field) {
                    copy_difference(inner, old, new);
                }
            }
            _ => message.set_field(&field, new.into_owned()),
        }
    }
}
