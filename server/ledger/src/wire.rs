//! Just enough of protobuf's wire format to find a field's bytes without copying them.
//!
//! It reads only what prost would have written. Callers leave anything else to prost, which
//! accepts it or says what is wrong.

/// The first byte of a field of bytes, text or a message, whose number is below 16.
pub const fn key(number: u8) -> u8 {
    number << 3 | 2
}

/// Takes the field with this key off the front of `bytes`, if it is there.
pub fn take<'a>(bytes: &mut &'a [u8], key: u8) -> Option<&'a [u8]> {
    let mut rest = bytes.strip_prefix(&[key])?;
    let length = take_number(&mut rest)?;
    let field = rest.split_off(..usize::try_from(length).ok()?)?;
    *bytes = rest;
    Some(field)
}

/// Appends a field.
pub fn put(bytes: &mut Vec<u8>, key: u8, field: &[u8]) {
    put_start(bytes, key, field.len());
    bytes.extend_from_slice(field);
}

/// Appends what comes before a field's own bytes.
pub fn put_start(bytes: &mut Vec<u8>, key: u8, mut length: usize) {
    bytes.push(key);
    while length >= 0x80 {
        bytes.push(length as u8 | 0x80);
        length >>= 7;
    }
    bytes.push(length as u8);
}

/// How many bytes [`put`] appends for a field of this length.
pub fn size(length: usize) -> usize {
    1 + prost::length_delimiter_len(length) + length
}

/// Whether a message is sure to have no field numbered `last` or lower.
pub fn has_none_up_to(mut message: &[u8], last: u64) -> bool {
    let skip_field = |bytes: &mut &[u8]| {
        let key = take_number(bytes).filter(|key| key >> 3 > last)?;
        match (key & 7, take_number(bytes)?) {
            (0, _) => Some(()),
            (2, length) => bytes.split_off(..usize::try_from(length).ok()?).map(drop),
            _ => None,
        }
    };
    while !message.is_empty() {
        if skip_field(&mut message).is_none() {
            return false;
        }
    }
    true
}

/// A varint of up to five bytes, with none to spare.
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for place in 0..5 {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7F) << (7 * place);
        if byte < 0x80 {
            return (byte > 0 || place == 0).then_some(number);
        }
    }
    None
}
