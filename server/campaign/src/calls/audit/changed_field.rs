//! Naming the value in which two facts of one kind differ.

use longbox_rules::names;
use prost_reflect::{DynamicMessage, FieldDescriptor, ReflectMessage, Value};

/// A field, by its path from the kind of fact, such as `attack_declared.form.weapon_class`.
pub struct ChangedField {
    pub path: String,
    pub then: String,
    pub now: String,
}

impl ChangedField {
    /// The first in which two messages of one type differ.
    pub fn first(then: &DynamicMessage, now: &DynamicMessage) -> Option<Self> {
        then.descriptor().fields().find_map(|field| {
            // An unset message reads as an empty one, whose own fields might go on for ever.
            if !then.has_field(&field) && !now.has_field(&field) {
                return None;
            }
            let changed = Self::within(&field, &then.get_field(&field), &now.get_field(&field))?;
            let is_a_game = field
                .kind()
                .as_message()
                .is_some_and(|it| it.name() == "Event");
            let path = match changed.path.as_str() {
                "" => field.name().to_owned(),
                inner if is_a_game => inner.to_owned(),
                inner => format!("{}.{inner}", field.name()),
            };
            Some(Self { path, ..changed })
        })
    }

    fn within(field: &FieldDescriptor, then: &Value, now: &Value) -> Option<Self> {
        match (then, now) {
            _ if then == now => None,
            (Value::Message(then), Value::Message(now)) => Self::first(then, now),
            (Value::List(then), Value::List(now)) if then.len() == now.len() => {
                (then.iter().zip(now)).find_map(|(then, now)| Self::within(field, then, now))
            }
            _ => Some(Self {
                path: String::new(),
                then: written(field, then),
                now: written(field, now),
            }),
        }
    }
}

fn written(field: &FieldDescriptor, value: &Value) -> String {
    match value {
        Value::List(items) => names::counted(items.len(), "item"),
        Value::EnumNumber(number) => (field.kind().as_enum())
            .and_then(|choices| choices.get_value(*number))
            .map_or_else(|| number.to_string(), |choice| choice.name().to_owned()),
        other => other.to_string(),
    }
}
