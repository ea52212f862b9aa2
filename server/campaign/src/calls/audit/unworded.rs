//! A fact with its wording taken out.
//!
//! An audit of older rules does this for most commits. So it works on encoded bytes, since building a
//! dynamic message costs several times as much.

use std::borrow::Cow;
use std::sync::LazyLock;

use longbox_proto::v1::event::Fact;
use prost::{decode_length_delimiter, encode_length_delimiter};
use prost_reflect::{DescriptorPool, DynamicMessage, Kind, MessageDescriptor};

/// The wording in the facts that all games share. Each game lists its own.
const WORDING: &[&str] = &["longbox.v1.Overridden.what", "longbox.v1.Rolled.purpose"];

static EVENT: LazyLock<Option<MessageDescriptor>> = LazyLock::new(|| {
    let schema = DescriptorPool::decode(longbox_proto::DESCRIPTORS).ok()?;
    schema.get_message_by_name("longbox.v1.Event")
});

/// Protobuf's wire types.
const VARINT: usize = 0;
const FIXED_64: usize = 1;
const DELIMITED: usize = 2;
const FIXED_32: usize = 5;

/// An encoded event that holds only a fact, less its wording.
#[derive(PartialEq, Eq)]
pub struct Unworded(Vec<u8>);

impl Unworded {
    /// `wording` has the full names of the game's own fields of wording.
    pub fn of(fact: &Fact, wording: &[&str]) -> Option<Self> {
        let mut bytes = Vec::with_capacity(fact.encoded_len());
        fact.encode(&mut bytes);
        strip(&bytes, EVENT.as_ref()?, wording).map(Self)
    }

    pub fn message(&self) -> Option<DynamicMessage> {
        DynamicMessage::decode(EVENT.clone()?, &self.0[..]).ok()
    }
}

/// One value of a field. A list's are next to each other.
struct Field<'a> {
    key: usize,
    value: Cow<'a, [u8]>,
    /// It is a message whose own type has wording.
    is_worded: bool,
}

/// Leaves out the wording, however deep.
fn strip(mut message: &[u8], shape: &MessageDescriptor, wording: &[&str]) -> Option<Vec<u8>> {
    let names = || WORDING.iter().chain(wording);
    let (mut stripped, mut kept) = (Vec::with_capacity(message.len()), Vec::new());
    while !message.is_empty() {
        let mut field = take_field(&mut message)?;
        let described = shape.get_field((field.key >> 3).try_into().ok()?)?;
        let full_name = described.full_name();
        if names().any(|name| *name == full_name) {
            continue;
        }
        if let Kind::Message(inner) = described.kind() {
            let mut owners = names().filter_map(|name| name.rsplit_once('.'));
            field.is_worded = owners.any(|(owner, _)| owner == inner.full_name());
            field.value = strip(&field.value, &inner, wording)?.into();
        }
        kept.push(field);
    }
    // A list of worded things is a working, whose order is wording too.
    for list in kept.chunk_by_mut(|one, next| one.is_worded && one.key == next.key) {
        list.sort_by(|one, other| one.value.cmp(&other.value));
    }
    for Field { key, value, .. } in kept {
        encode_length_delimiter(key, &mut stripped).ok()?;
        if key & 7 == DELIMITED {
            encode_length_delimiter(value.len(), &mut stripped).ok()?;
        }
        stripped.extend_from_slice(&value);
    }
    Some(stripped)
}

fn take_field<'a>(message: &mut &'a [u8]) -> Option<Field<'a>> {
    // A key is a varint, as a length is.
    let key = decode_length_delimiter(&mut *message).ok()?;
    let length = match key & 7 {
        VARINT => message.iter().position(|&byte| byte < 0x80)? + 1,
        FIXED_64 => 8,
        DELIMITED => decode_length_delimiter(&mut *message).ok()?,
        FIXED_32 => 4,
        _ => return None,
    };
    Some(Field {
        key,
        value: message.split_off(..length)?.into(),
        is_worded: false,
    })
}
