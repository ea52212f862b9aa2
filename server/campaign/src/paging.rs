//! Page sizes and tokens.

use std::str::FromStr;

use longbox_rules::Refusal;

const DEFAULT_SIZE: usize = 100;
const MAX_SIZE: usize = 1000;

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

/// One page of a list that is held whole, and the next page's token.
pub(crate) fn cut<T>(
    all: Vec<T>,
    page_size: u32,
    token: &str,
) -> Result<(Vec<T>, String), Refusal> {
    let start: usize = position(token)?.unwrap_or(0);
    let end = start.saturating_add(size(page_size));
    let next = if end < all.len() {
        end.to_string()
    } else {
        String::new()
    };
    Ok((all.into_iter().take(end).skip(start).collect(), next))
}
