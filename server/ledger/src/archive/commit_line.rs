//! A commit's line.
//!
//! Everything on it follows from hashed bytes, so a reader checks it by writing it again. That is
//! most of the work of an export, an audit and an import, so it is written by hand. Only a line that
//! does not match byte for byte is parsed as JSON.

use std::io::Write;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use longbox_proto::v1::{Audience, AudienceClass};
use serde::Deserialize;

use super::Flaw;
use super::object::Object;
use crate::{Fault, Holds, OpenPart, Opened, Sealed};

#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon")
))]
static BASE64: LazyLock<base64::engine::Simd> =
    LazyLock::new(|| base64::engine::Simd::standard(base64::engine::general_purpose::PAD));

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon")
)))]
static BASE64: LazyLock<base64::engine::GeneralPurpose> = LazyLock::new(|| BASE64_STANDARD);

/// What follows the record.
const END: &[u8] = b"\"}";

const SHORTEST_PART: &str = r#"{"class":"public"}"#;

const IN_MEMORY: &str = "strings and numbers can be written to memory";

/// Appends a commit's line, with the parts [withheld](Opened::withholding) that `keep` turns down.
pub fn write_commit(
    sealed: &Sealed,
    keep: impl Fn(&Option<Audience>) -> bool,
    archive: &mut Vec<u8>,
) -> Result<(), Fault> {
    let opened = Opened::of(sealed)?;
    write_line(&opened.withholding(keep), &opened.parts, archive);
    archive.push(b'\n');
    Ok(())
}

/// `parts` may hold some that `sealed` withholds.
fn write_line(sealed: &Sealed, parts: &[OpenPart<'_>], line: &mut Vec<u8>) {
    write_readable(sealed, parts, line);
    let (record, start) = (sealed.encode(), line.len());
    line.resize(start + record.len().div_ceil(3) * 4, 0);
    (BASE64.encode_slice(record, &mut line[start..])).expect("room was made");
    line.extend(END);
}

/// All that comes before the record, which is last because it is the least readable.
fn write_readable(sealed: &Sealed, parts: &[OpenPart<'_>], line: &mut Vec<u8>) {
    let header = sealed.header();
    let (revision, time, seat) = (
        header.revision,
        header.time.unwrap_or_default(),
        header.seat,
    );
    write!(
        line,
        r#"{{"revision":{revision},"time":"{time}","seat":{seat},"author":"#
    )
    .expect(IN_MEMORY);
    write_text(&header.author, line);
    if !header.undoes.is_empty() {
        line.extend(br#","undoes":"#);
        serde_json::to_writer(&mut *line, &header.undoes).expect(IN_MEMORY);
    }
    line.extend(br#","parts":["#);
    for (place, (piece, part)) in sealed.pieces().zip(parts).enumerate() {
        if place > 0 {
            line.push(b',');
        }
        line.extend(match piece.class {
            AudienceClass::Public => &br#"{"class":"public""#[..],
            AudienceClass::Restricted => br#"{"class":"restricted""#,
            AudienceClass::ServerOnly | AudienceClass::Unspecified => br#"{"class":"server-only""#,
        });
        if !piece.is_withheld {
            write_words(part, line);
        }
        line.push(b'}');
    }
    let mut hash = [0; 64];
    hex::encode_to_slice(sealed.link().hash.0, &mut hash).expect("a byte is two digits");
    line.extend(br#"],"hash":""#);
    line.extend(hash);
    line.extend(br#"","record":""#);
}

fn write_words(part: &OpenPart<'_>, line: &mut Vec<u8>) {
    let (kind, text) = match &part.holds {
        Holds::Command(given) => ("command", &*given.line),
        _ => (&*part.kind, &*part.text),
    };
    let mut field = |name: &[u8], words: &str| {
        if !words.is_empty() {
            line.extend(name);
            write_text(words, line);
        }
    };
    field(br#","kind":"#, kind);
    field(br#","label":"#, &part.label);
    field(br#","text":"#, text);
}

fn write_text(text: &str, line: &mut Vec<u8>) {
    let is_special = |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    // With no early exit, the compiler tests many bytes at once.
    if text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        return serde_json::to_writer(line, text).expect(IN_MEMORY);
    }
    line.push(b'"');
    line.extend(text.as_bytes());
    line.push(b'"');
}

/// A line that ends as longbox ends one, with a sound record.
pub(super) struct Verbatim<'a> {
    readable: &'a [u8],
    pub sealed: Sealed,
}

impl<'a> Verbatim<'a> {
    pub fn of(line: &'a [u8]) -> Option<Self> {
        let line = line.strip_suffix(END)?;
        let (readable, record) = line.split_at(memchr::memrchr(b'"', line)? + 1);
        let record = Bytes::from(BASE64.decode(record).ok()?);
        let sealed = Sealed::decode(record.clone()).ok()?;
        // An open part is large, so a short line must not have millions opened.
        let has_room = sealed.part_count() <= readable.len() / SHORTEST_PART.len();
        (has_room && sealed.encode() == record).then_some(Self { readable, sealed })
    }

    /// The commit, if the rest of the line is just what longbox would write for it.
    pub fn open(&self, scratch: &mut Vec<u8>) -> Option<Opened<'_>> {
        let opened = Opened::of(&self.sealed).ok()?;
        scratch.clear();
        write_readable(&self.sealed, &opened.parts, scratch);
        (scratch == self.readable).then_some(opened)
    }
}

/// Any other line, such as one with other spaces or escapes, or one that has been edited.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CommitLine {
    revision: u64,
    time: String,
    seat: u32,
    author: String,
    #[serde(default)]
    undoes: Vec<u64>,
    parts: Vec<Object<PartText>>,
    hash: String,
    record: String,
}

/// A part, for people. A withheld one has only its class.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct PartText {
    class: String,
    #[serde(default)]
    kind: String,
    #[serde(default)]
    label: String,
    #[serde(default)]
    text: String,
}

impl CommitLine {
    /// The commit that the line carries.
    pub fn sealed(&self) -> Result<Sealed, Fault> {
        let bytes = BASE64_STANDARD
            .decode(&self.record)
            .map_err(|bad| Fault::Malformed(bad.to_string()))?;
        Sealed::decode(bytes.into())
    }

    /// Opens that commit, if the rest of the line is true to it.
    pub fn open<'a>(&self, sealed: &'a Sealed) -> Result<Opened<'a>, Flaw> {
        let edited = |field| {
            format!("it has been edited: `{field}` does not agree with the commit's bytes").into()
        };
        if self.parts.len() != sealed.part_count() {
            // There may be millions, so they are decoded one at a time.
            sealed.parts().try_for_each(|part| part.map(drop))?;
            return Err(edited(
                self.first_difference(sealed, &[]).unwrap_or("parts"),
            ));
        }
        let opened = Opened::of(sealed)?;
        match self.first_difference(sealed, &opened.parts) {
            Some(field) => Err(edited(field)),
            None => Ok(opened),
        }
    }

    /// The first field in which it differs from the line that its commit gives.
    fn first_difference(&self, sealed: &Sealed, parts: &[OpenPart<'_>]) -> Option<&'static str> {
        let mut truth = Vec::new();
        write_line(sealed, parts, &mut truth);
        let truth: Self = serde_json::from_slice(&truth).expect("longbox reads what it writes");
        let fields = [
            // Bytes around the header and the parts are not hashed, so there may be none.
            ("record", self.record == truth.record),
            ("hash", self.hash == truth.hash),
            ("revision", self.revision == truth.revision),
            ("time", self.time == truth.time),
            ("seat", self.seat == truth.seat),
            ("author", self.author == truth.author),
            ("undoes", self.undoes == truth.undoes),
            ("parts", self.parts == truth.parts),
        ];
        fields
            .into_iter()
            .find(|(_, same)| !same)
            .map(|(field, _)| field)
    }
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::part::Content;
    use longbox_proto::v1::{Event, Header, Part};

    use super::*;
    use crate::Link;

    #[test]
    fn a_line_is_json_whatever_its_words_and_is_read_without_parsing() {
        for text in (0..=0x100).filter_map(char::from_u32).map(String::from) {
            let header = Header {
                author: text.clone(),
                undoes: vec![2, 3],
                ..Header::default()
            };
            let event = Event {
                text: text.clone(),
                ..Event::default()
            };
            let mut part = Part {
                content: Some(Content::Event(event)),
                ..Part::default()
            };
            let parts = [(AudienceClass::Public, &mut part)];
            let sealed = Sealed::seal(Link::default(), header, parts, |_| [0; _]);
            let mut line = Vec::new();
            write_commit(&sealed, |_| true, &mut line).unwrap();

            let parsed: CommitLine = serde_json::from_slice(&line).unwrap();
            assert_eq!([&parsed.author, &parsed.parts[0].0.text], [&text; 2]);
            assert_eq!((parsed.sealed(), parsed.undoes), (Ok(sealed), vec![2, 3]));
            let verbatim = Verbatim::of(line.trim_ascii()).unwrap();
            assert!(verbatim.open(&mut Vec::new()).is_some());
        }
    }
}
