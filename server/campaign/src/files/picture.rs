//! Checking that a file is a picture that a browser can show.
//!
//! Only its header is read. Unpacking the pixels could take a gigabyte.

use std::io::Cursor;

use bytes::Bytes;
use image::metadata::Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
use image::{ImageDecoder, ImageFormat, ImageReader, ImageResult};
use longbox_ledger::picture::{Content, MAX_BYTES};
use longbox_proto::map::v1::{Picture, PictureFormat};
use longbox_rules::{Reason, Refusal};

/// The most pixels along a side. A small file can be vast, and every player's phone has to unpack it.
const MAX_SIDE: u32 = 16_384;

const SAVE_AGAIN: &str = "Save it as PNG, JPEG or WebP, and send that.";

/// Whether a file starts as a picture of any kind does.
pub(super) fn is_one(file: &[u8]) -> bool {
    image::guess_format(file).is_ok()
}

pub(super) fn read(file: Bytes) -> Result<(Picture, Content), Refusal> {
    super::within("picture", file.len() as u64, MAX_BYTES.into())?;
    let refused = |message: String| Refusal::bad_value(message, SAVE_AGAIN);
    let found =
        image::guess_format(&file).map_err(|_| refused("That is not a picture.".to_owned()))?;
    let name = format!("{found:?}").to_uppercase();
    let format = match found {
        ImageFormat::Png => PictureFormat::Png,
        ImageFormat::Jpeg => PictureFormat::Jpeg,
        ImageFormat::WebP => PictureFormat::Webp,
        _ => return Err(refused(format!("longbox does not take {name} pictures."))),
    };
    let (width, height) = (size_as_shown(&file, found).ok())
        .filter(|&(width, height)| width > 0 && height > 0)
        .ok_or_else(|| refused(format!("That {name} picture is damaged or cut short.")))?;
    if width.max(height) > MAX_SIDE {
        return Err(Refusal::new(
            Reason::LimitExceeded,
            format!(
                "That picture is {width} by {height} pixels, and a side is at most {MAX_SIDE}."
            ),
            "Make it again with fewer pixels.",
        ));
    }
    let content = Content::of(file);
    let picture = Picture {
        hash: content.hash().to_string(),
        format: format.into(),
        size: content.bytes().len() as u32,
        width,
        height,
    };
    Ok((picture, content))
}

/// A phone stores a photograph as its sensor lay, with a note of how to turn it.
fn size_as_shown(file: &[u8], format: ImageFormat) -> ImageResult<(u32, u32)> {
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation()? {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (height, width),
        _ => (width, height),
    })
}
