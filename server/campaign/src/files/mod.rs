//! From an uploaded file to the command that it gives.

mod frame;
mod picture;
mod universal_vtt;

use bytes::Bytes;
use longbox_ledger::picture::{self as stored, Content};
use longbox_proto::map::v1::{NewMap, Picture, SetMapPicture};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::import_map::Scale;
use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::{ImportMap, SetPortrait};
use longbox_rules::{Reason, Refusal};

/// The most bytes in any upload. Nearly all of a Universal VTT file is its picture, in base64.
pub const MAX_FILE_BYTES: u64 = 2 * stored::MAX_BYTES as u64;

/// Refuses a file by its length alone.
pub(crate) fn check_size(purpose: &Purpose, size: u64) -> Result<(), Refusal> {
    match purpose {
        Purpose::Portrait(_) => within("picture", size, stored::MAX_BYTES.into()),
        _ => within("file", size, MAX_FILE_BYTES),
    }
}

fn within(what: &str, size: u64, most: u64) -> Result<(), Refusal> {
    if size <= most {
        return Ok(());
    }
    Err(Refusal::new(
        Reason::LimitExceeded,
        format!(
            "That {what} is {size} bytes, which is over {} MiB.",
            most >> 20
        ),
        "Make it again with fewer pixels, or as JPEG or WebP.",
    ))
}

/// The command, and the picture that it names. `square` is the game's.
pub(crate) fn read(
    purpose: Purpose,
    file: Bytes,
    square: u32,
) -> Result<(Action, Option<Content>), Refusal> {
    let (action, content) = match purpose {
        Purpose::ImportMap(import) => {
            let square = Some(import.square).filter(|&it| it > 0).unwrap_or(square);
            let (map, content) = read_map(&import, file, square)?;
            return Ok((map.into(), content));
        }
        Purpose::MapPicture(_) => {
            let (picture, content) =
                universal_vtt::picture_in(&file).unwrap_or_else(|| picture::read(file))?;
            let picture = Some(picture);
            (SetMapPicture { picture }.into(), content)
        }
        Purpose::Portrait(portrait) => {
            let (picture, content) = picture::read(file)?;
            let (character, picture) = (portrait.character, Some(picture));
            (SetPortrait { character, picture }.into(), content)
        }
    };
    Ok((action, Some(content)))
}

fn read_map(
    import: &ImportMap,
    file: Bytes,
    square: u32,
) -> Result<(NewMap, Option<Content>), Refusal> {
    let (map, picture) = if picture::is_one(&file) {
        let read = picture::read(file)?;
        (blank_map(&read.0, import.scale, square)?, Some(read))
    } else {
        universal_vtt::read(&file, import, square)?
    };
    let (picture, content) = picture.unzip();
    Ok((NewMap { picture, ..map }, content))
}

/// A map of a picture's shape. The rules refuse a size that no map can have.
fn blank_map(picture: &Picture, scale: Option<Scale>, square: u32) -> Result<NewMap, Refusal> {
    let (length, pixels) = match scale {
        Some(Scale::Width(width)) => (width, picture.width),
        Some(Scale::SquarePixels(pixels @ 1..)) => (square, pixels),
        _ => {
            return Err(Refusal::bad_value(
                format!(
                    "That picture is {} by {} pixels, and has no scale.",
                    picture.width, picture.height
                ),
                "Give the map's width, as in `--width 60`, or the pixels across a square, as in `--square-pixels 70`.",
            ).with("parameter", "width"));
        }
    };
    let [width, depth] = [picture.width, picture.height].map(|side| {
        let [side, length, pixels] = [side, length, pixels].map(u64::from);
        u32::try_from((side * length + pixels / 2) / pixels).unwrap_or(u32::MAX)
    });
    Ok(NewMap {
        width,
        depth,
        ..NewMap::default()
    })
}
