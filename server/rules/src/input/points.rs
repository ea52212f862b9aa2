//! Points and lengths: as they are typed, as they are stored, and as they are measured.

use longbox_geometry::{Length, Point};
use longbox_proto::map::v1 as proto;

use super::{Decided, Refusal, names};

/// The longest side of a map, and the greatest height.
pub const MAX_SIDE: Length = Length::whole(10_000);

/// A stored length.
pub fn length(hundredths: impl Into<i64>) -> Length {
    Length::from_hundredths(hundredths.into())
}

/// A stored point. With no height, it is at 0.
pub fn point(stored: &proto::Point) -> Point {
    Point::new(length(stored.x), length(stored.y), length(stored.height()))
}

/// A length, for a message.
pub fn stored_length(length: Length) -> i32 {
    let most = i64::from(i32::MAX);
    i32::try_from(length.hundredths().clamp(-most, most)).unwrap_or_default()
}

/// A point, for a message.
pub fn stored(point: Point) -> proto::Point {
    proto::Point {
        x: stored_length(point.x()),
        y: stored_length(point.y()),
        height: Some(stored_length(point.height())),
    }
}

/// Reads `3` or `-0.25`.
pub fn read_length(text: &str) -> Decided<i32> {
    Length::read(text.trim()).map(stored_length).ok_or_else(|| {
        let hint = "Write a number such as `3` or `0.25`, with no unit.";
        Refusal::bad_value(format!("{} is not a length.", names::shown(text)), hint)
    })
}

/// Reads `X,Y` or `X,Y,HEIGHT`.
pub fn read(text: &str) -> Decided<proto::Point> {
    let parts: Decided<Vec<i32>> = text.splitn(3, ',').map(read_length).collect();
    let (x, y, height) = match parts.as_deref() {
        Ok(&[x, y]) => (x, y, None),
        Ok(&[x, y, height]) => (x, y, Some(height)),
        _ => {
            let message = format!("{} is not a point.", names::shown(text));
            let hint = "Write `12,6`, or `12,6,3` with a height: from the top left, with no spaces \
                        and at most two decimal places.";
            return Err(Refusal::bad_value(message, hint).about_word(text));
        }
    };
    Ok(proto::Point { x, y, height })
}

/// Reads `60x40`.
pub fn read_size(text: &str) -> Decided<[u32; 2]> {
    let side = |text| u32::try_from(read_length(text).ok()?).ok();
    let sides = text.split_once(['x', 'X', '×']);
    (sides.and_then(|(width, depth)| Some([side(width)?, side(depth)?]))).ok_or_else(|| {
        let message = format!("{} is not a size.", names::shown(text));
        Refusal::bad_value(message, "Write the width and the depth, as in `60x40`.")
    })
}
