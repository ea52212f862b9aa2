//! The heading, and the lines of pictures.

use std::num::NonZeroUsize;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use longbox_proto::map::v1::Picture;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{FORMAT, Link};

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
