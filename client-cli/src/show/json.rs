//! Protobuf's JSON mapping.

use std::error::Error;
use std::fmt::Write;
use std::sync::LazyLock;

use longbox_documents::text::is_hazard;
use longbox_proto::v1::{Commit, Table};
use prost::Message;
use prost_reflect::{DescriptorError, DescriptorPool, DynamicMessage};

static SCHEMA: LazyLock<Result<DescriptorPool, DescriptorError>> =
    LazyLock::new(|| DescriptorPool::decode(longbox_proto::DESCRIPTORS));

/// Messages of the type `longbox.v1.{name}`, one a line.
pub fn lines<'m, M: Message + 'm>(
    name: &str,
    messages: impl IntoIterator<Item = &'m M>,
) -> Result<String, Box<dyn Error>> {
    let each = |message| line(&reflected(name, message)?);
    messages.into_iter().map(each).collect()
}

/// A commit's line, with a table as its last field.
pub fn commit_with_table(commit: &Commit, table: &Table) -> Result<String, Box<dyn Error>> {
    let mut both = serde_json::to_value(reflected("Commit", commit)?)?;
    both["table"] = serde_json::to_value(reflected("Table", table)?)?;
    line(&both)
}

fn reflected(name: &str, message: &impl Message) -> Result<DynamicMessage, Box<dyn Error>> {
    let descriptor = (SCHEMA.as_ref()?)
        .get_message_by_name(&format!("longbox.v1.{name}"))
        .ok_or("the schema lacks its message")?;
    Ok(DynamicMessage::decode(
        descriptor,
        &*message.encode_to_vec(),
    )?)
}

fn line(value: &impl serde::Serialize) -> Result<String, Box<dyn Error>> {
    let mut line = String::new();
    // JSON escapes only the first 32 control characters, and a terminal obeys others.
    for c in serde_json::to_string(value)?.chars() {
        if is_hazard(c) {
            write!(line, "\\u{:04x}", u32::from(c))?;
        } else {
            line.push(c);
        }
    }
    Ok(line + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_one_line_with_no_raw_control_character() {
        let commit = Commit {
            revision: 6,
            request_id: "é\n\u{9b}\u{2028}".to_owned(),
            ..Commit::default()
        };
        let expected = r#"{"revision":"6","requestId":"é\n\u009b\u2028"}"#;
        assert_eq!(lines("Commit", [&commit]).unwrap(), format!("{expected}\n"));
    }
}
