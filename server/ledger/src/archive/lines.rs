//! The three kinds of line.
//!
//! Everything on a line follows from hashed bytes, so a reader checks it by writing it again.

use std::num::NonZeroUsize;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use longbox_proto::map::v1::Picture;
use longbox_proto::v1::part::Content;
use longbox_proto::v1::{AudienceClass, Part};
use serde::{Deserialize, Deserializer, Serialize};

use super::object::Object;
use crate::{FORMAT, Fault, Link, Sealed};

/// The format of an archive that holds pictures, which a reader of format 1 must refuse.
pub(super) const FORMAT_WITH_PICTURES: u32 = 2;

/// The first line. It says where the archive ends, so that one which is cut off is noticed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    /// The archive format.
    pub longbox_archive: u32,
    /// The campaign's name at the last revision.
    pub campaign: String,
    /// The game's id.
    pub game: String,
    /// The last revision.
    pub revision: u64,
    /// Its hash, in hexadecimal.
    pub hash: String,
    /// How many pictures follow the commits. Only format 2 has it.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "not_null"
    )]
    pub pictures: Option<NonZeroUsize>,
}

fn not_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<NonZeroUsize>, D::Error> {
    NonZeroUsize::deserialize(from).map(Some)
}

impl Heading {
    /// The heading of an archive that ends at `last`.
    pub fn new(campaign: &str, game: &str, last: Link) -> Self {
        Self {
            longbox_archive: FORMAT,
            campaign: campaign.to_owned(),
            game: game.to_owned(),
            revision: last.revision,
            hash: last.hash.to_string(),
            pictures: None,
        }
    }

    /// The same, promising so many pictures.
    #[must_use]
    pub fn with_pictures(self, count: usize) -> Self {
        let pictures = NonZeroUsize::new(count);
        Self {
            longbox_archive: pictures.map_or(FORMAT, |_| FORMAT_WITH_PICTURES),
            pictures,
            ..self
        }
    }

    /// Appends the line.
    pub fn write(&self, archive: &mut Vec<u8>) {
        write_line(self, archive);
    }
}

/// Appends a commit's line.
pub fn write_commit(sealed: &Sealed, archive: &mut Vec<u8>) -> Result<(), Fault> {
    write_line(&CommitLine::of(sealed)?, archive);
    Ok(())
}

/// Appends the line of a picture's next piece.
pub fn write_picture(picture: &Picture, piece: &[u8], archive: &mut Vec<u8>) {
    let line = PictureLine {
        picture: picture.hash.clone(),
        size: picture.size,
        data: BASE64_STANDARD.encode(piece),
    };
    write_line(&line, archive);
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PictureLine {
    pub picture: String,
    pub size: u32,
    pub data: String,
}

fn write_line(line: &impl Serialize, archive: &mut Vec<u8>) {
    serde_json::to_writer(&mut *archive, line)
        .expect("strings and numbers can be written to memory");
    archive.push(b'\n');
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CommitLine {
    pub revision: u64,
    pub time: String,
    pub seat: u32,
    pub author: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undoes: Vec<u64>,
    pub parts: Vec<Object<PartText>>,
    pub hash: String,
    /// The exact bytes, last because they are the least readable.
    pub record: String,
}

/// A part, for people. A withheld one has only its class.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartText {
    class: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    kind: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
}

impl CommitLine {
    pub fn of(sealed: &Sealed) -> Result<Self, Fault> {
        let header = sealed.header();
        let parts = sealed
            .parts()
            .map(|part| part.map(|(class, part)| Object(PartText::of(class, part))));
        Ok(Self {
            revision: header.revision,
            time: header.time.unwrap_or_default().to_string(),
            seat: header.seat,
            author: header.author.clone(),
            undoes: header.undoes.clone(),
            parts: parts.collect::<Result<_, _>>()?,
            hash: sealed.link().hash.to_string(),
            record: BASE64_STANDARD.encode(sealed.encode()),
        })
    }

    /// The commit that the line carries.
    pub fn sealed(&self) -> Result<Sealed, Fault> {
        let bytes = BASE64_STANDARD
            .decode(&self.record)
            .map_err(|bad| Fault::Malformed(bad.to_string()))?;
        Sealed::decode(bytes.into())
    }

    /// The first field in which it differs from the line that its bytes give.
    pub fn first_difference(&self, truth: &Self) -> Option<&'static str> {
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

impl PartText {
    fn of(class: AudienceClass, part: Option<Part>) -> Self {
        let class = match class {
            AudienceClass::Public => "public",
            AudienceClass::Restricted => "restricted",
            AudienceClass::ServerOnly | AudienceClass::Unspecified => "server-only",
        };
        let bare = Self {
            class: class.to_owned(),
            ..Self::default()
        };
        match part.and_then(|part| part.content) {
            Some(Content::Given(given)) => Self {
                kind: "command".to_owned(),
                text: given.line,
                ..bare
            },
            Some(Content::Event(event)) => Self {
                kind: event.kind,
                label: event.label,
                text: event.text,
                ..bare
            },
            None => bare,
        }
    }
}
