//! Moments in a campaign, as they are typed.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use longbox_proto::v1::Viewpoint;
use longbox_proto::v1::viewpoint::Moment;

use crate::options::revision;

/// Reads a revision, a time (local, unless it has an offset) or a bookmark.
pub fn moment(text: &str) -> Result<Moment, &'static str> {
    if let Ok(revision) = revision(text) {
        return Ok(Moment::Revision(revision));
    }
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Moment::Bookmark(text.to_owned()));
    }
    let local = || {
        TimeZone::system()
            .to_timestamp(text.parse::<DateTime>().ok()?)
            .ok()
    };
    let time: jiff::Timestamp =
        (text.parse().ok().or_else(local)).ok_or("write a time as 2026-03-01T21:30")?;
    Ok(Moment::Time(prost_types::Timestamp {
        seconds: time.as_second(),
        nanos: time.subsec_nanosecond(),
    }))
}

/// That moment, or now, as that seat or the caller sees it.
pub fn viewpoint(moment: Option<Moment>, seat: Option<&str>) -> Option<Viewpoint> {
    Some(Viewpoint {
        moment,
        seat: seat.unwrap_or_default().to_owned(),
        scene: String::new(),
    })
}
