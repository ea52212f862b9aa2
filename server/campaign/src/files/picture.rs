//! Checking that a file is a picture that a browser can show, and taking out its camera's notes.
//!
//! Only its header is read. Unpacking the pixels could take a gigabyte.

use std::io::Cursor;

use bytes::Bytes;
use image::metadata::Orientation::{
    self, NoTransforms, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH,
};
use image::{ImageDecoder, ImageFormat, ImageReader, ImageResult};
use img_parts::{DynImage, ImageEXIF};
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
    let damaged = || refused(format!("That {name} picture is damaged or cut short."));
    let header = Header::read(&file, found).map_err(|_| damaged())?;
    let (width, height) = header.size_as_shown();
    if width.min(height) == 0 {
        return Err(damaged());
    }
    if width.max(height) > MAX_SIDE {
        return Err(Refusal::new(
            Reason::LimitExceeded,
            format!(
                "That picture is {width} by {height} pixels, and a side is at most {MAX_SIDE}."
            ),
            "Make it again with fewer pixels.",
        ));
    }
    let content = Content::of(match header.exif_turn {
        Some(turn) => with_only_its_turn(file, turn).ok_or_else(damaged)?,
        None => file,
    });
    super::within("picture", content.bytes().len() as u64, MAX_BYTES.into())?;
    let picture = Picture {
        hash: content.hash().to_string(),
        format: format.into(),
        size: content.bytes().len() as u32,
        width,
        height,
    };
    Ok((picture, content))
}

struct Header {
    size: (u32, u32),
    /// How a browser turns it, if it has Exif notes. A phone stores a photograph as its sensor lay.
    exif_turn: Option<Orientation>,
}

impl Header {
    fn read(file: &[u8], format: ImageFormat) -> ImageResult<Self> {
        let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
        let turn = match format {
            // Browsers differ over these, and Chromium does not turn them.
            ImageFormat::WebP => NoTransforms,
            _ => decoder.orientation()?,
        };
        Ok(Self {
            size: decoder.dimensions(),
            exif_turn: decoder.exif_metadata()?.map(|_| turn),
        })
    }

    fn size_as_shown(&self) -> (u32, u32) {
        let (width, height) = self.size;
        match self.exif_turn {
            Some(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) => (height, width),
            _ => (width, height),
        }
    }
}

/// Exif notes often say where a photograph was taken, which may be its player's home.
fn with_only_its_turn(file: Bytes, turn: Orientation) -> Option<Bytes> {
    // A big-endian TIFF directory of one entry: tag 0x0112, one short.
    let entry = b"MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    let notes = [entry.as_slice(), &[turn.to_exif()], &[0; 6]].concat();
    let mut parts = DynImage::from_bytes(file).ok()??;
    parts.set_exif((turn != NoTransforms).then(|| notes.into()));
    Some(parts.encoder().bytes())
}
