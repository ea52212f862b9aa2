//! How long the table has waited and will wait, in words.

use std::time::{Duration, SystemTime};

use prost_types::Timestamp;

use crate::v1::InboxItem;

/// What to say of an empty inbox.
pub const NOTHING_WAITS: &str = "Nothing is waiting for you.";

/// The units of a deadline, in seconds, largest first.
pub const UNITS: [(char, u64); 4] = [('d', 86_400), ('h', 3600), ('m', 60), ('s', 1)];

/// `6h`: to the nearest of the largest unit that it holds twice.
pub fn span(length: Duration) -> String {
    let seconds = length.as_secs();
    let unit = UNITS.into_iter().find(|(_, size)| seconds >= 2 * size);
    let (letter, size) = unit.unwrap_or(('s', 1));
    format!("{}{letter}", seconds.saturating_add(size / 2) / size)
}

/// `2027-01-02 06:20 UTC`.
pub fn minute(time: Timestamp) -> String {
    let whole = time.to_string().replace('T', " ");
    let (minute, _) = whole.rsplit_once(':').unwrap_or_default();
    format!("{minute} UTC")
}

/// `falls in 6h`.
pub fn falling(time: Timestamp, now: SystemTime) -> String {
    let left = SystemTime::try_from(time).map(|time| time.duration_since(now));
    match left {
        Ok(Ok(left)) => format!("falls in {}", span(left)),
        _ => "overdue".to_owned(),
    }
}

/// `in Docks, since 2027-01-02 06:20 UTC, falls in 6h`.
pub fn circumstances(item: &InboxItem, now: SystemTime) -> String {
    let parts = [
        (!item.scene.is_empty()).then(|| format!("in {}", item.scene)),
        (item.open_time).map(|time| format!("since {}", minute(time))),
        (item.due_time).map(|time| falling(time, now)),
        (item.paused).then(|| "deadlines paused".to_owned()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_rounded_to_a_unit_that_it_holds_twice() {
        let spans = [0, 119, 150, 21_599, 86_400, 216_000].map(|it| span(Duration::from_secs(it)));
        assert_eq!(spans, ["0s", "119s", "3m", "6h", "24h", "3d"]);
    }

    #[test]
    fn an_item_says_where_since_when_and_until_when() {
        let at = |seconds| Some(Timestamp { seconds, nanos: 5 });
        let item = InboxItem {
            scene: "Docks".to_owned(),
            open_time: at(3661),
            due_time: at(36_000),
            ..InboxItem::default()
        };
        let said = |now| circumstances(&item, SystemTime::UNIX_EPOCH + Duration::from_secs(now));
        let start = "in Docks, since 1970-01-01 01:01 UTC";
        assert_eq!(said(7200), format!("{start}, falls in 8h"));
        assert_eq!(said(36_001), format!("{start}, overdue"));
    }
}
