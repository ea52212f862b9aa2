//! Where a table's pages are.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// The id of the seat that the admin takes at every table.
pub const ADMIN_SEAT: u32 = 0;

/// Where a campaign's table is, for whoever asks.
pub fn table_path(campaign: &str) -> String {
    format!("/t/{}", utf8_percent_encode(campaign, IN_PATH))
}

/// One seat's pages at one table. Every link names the seat, so following one never changes it.
#[derive(Clone)]
pub struct Address {
    /// Of the table's page.
    pub path: String,
    pub seat: u32,
}

impl Address {
    pub fn new(campaign: &str, seat: u32) -> Self {
        Self {
            path: table_path(campaign),
            seat,
        }
    }

    /// `page` is such as `/overlay`, or empty for the table itself.
    pub fn link(&self, page: &str) -> String {
        format!("{}{page}?seat={}", self.path, self.seat)
    }

    /// The page as of a revision, or with `None` as it is now.
    pub fn link_at(&self, page: &str, at: Option<u64>) -> String {
        match at {
            Some(revision) => format!("{}&at={revision}", self.link(page)),
            None => self.link(page),
        }
    }
}
