//! Page sizes and tokens.

use std::str::FromStr;

use longbox_rules::Refusal;
use prost::Message;

const DEFAULT_SIZE: usize = 100;
const MAX_SIZE: usize = 1000;

/// A page closes at this size; one more entry still leaves it under the 4 MiB that clients take.
const MAX_BYTES: usize = 1024 * 1024;

/// What a page can still take.
pub(crate) struct Room {
    entries: usize,
    bytes: usize,
}

impl Room {
    pub fn new(page_size: u32) -> Self {
        Self {
            entries: size(page_size),
            bytes: MAX_BYTES,
        }
    }

    pub fn take(&mut self, entry: &impl Message) {
        self.entries = self.entries.saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(entry.encoded_len());
    }

    pub fn is_full(&self) -> bool {
        self.entries == 0 || self.bytes == 0
    }
}

pub(crate) fn size(asked: u32) -> usize {
    if asked == 0 {
        DEFAULT_SIZE
    } else {
        MAX_SIZE.min(asked as usize)
    }
}

/// The position in a page token; `None` for the first page.
pub(crate) fn position<T: FromStr>(token: &str) -> Result<Option<T>, Refusal> {
    let bad = |_| {
        let hint = "Pass the last page's next_page_token, or nothing for the first page.";
        Refusal::bad_value("That page token is not from this list.", hint)
    };
    (!token.is_empty())
        .then(|| token.parse().map_err(bad))
        .transpose()
}

/// One page of a list, and the next page's token.
pub(crate) fn cut<T: Message>(
    all: impl IntoIterator<Item = T>,
    page_size: u32,
    token: &str,
) -> Result<(Vec<T>, String), Refusal> {
    let start: usize = position(token)?.unwrap_or(0);
    let (mut page, mut room) = (Vec::new(), Room::new(page_size));
    for (place, entry) in all.into_iter().enumerate().skip(start) {
        if room.is_full() {
            return Ok((page, place.to_string()));
        }
        room.take(&entry);
        page.push(entry);
    }
    Ok((page, String::new()))
}
