//! The commits that an owner has yet to publish.

use std::sync::Arc;

use bytes::Bytes;
use longbox_proto::v1::Header;
use longbox_rules::Refusal;

use super::recent::Followers;
use crate::state::State;
use crate::state::entry::Entry;

/// Consecutive commits that follow the published head.
#[derive(Default)]
pub(super) struct Pending {
    pub headers: Vec<Header>,
    pub records: Vec<Bytes>,
    /// Those that came while the campaign had followers. The rest are dropped at once: they are most of a
    /// campaign's memory, and after the sync it would be another core that freed it.
    entries: Vec<Arc<Entry>>,
    pub snapshots: Vec<State>,
}

impl Pending {
    pub fn push(&mut self, entry: Entry, record: Bytes, followers: &Followers) {
        self.records.push(record);
        if followers.are_any() {
            self.headers.push(entry.header.clone());
            self.entries.push(Arc::new(entry));
        } else {
            self.headers.push(entry.header);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.headers.is_empty()
    }

    /// The commit that a seat's request made, if it is among these.
    pub fn made_by(&self, seat: u32, request_id: &str) -> Result<Option<Entry>, Refusal> {
        let mut commits = self.headers.iter().zip(&self.records);
        let found = commits.find(|(it, _)| it.seat == seat && it.request_id == request_id);
        (found.map(|(header, record)| Entry::decode(header.revision, record.clone()))).transpose()
    }

    /// Takes their entries, unless any was dropped.
    pub fn take_entries(&mut self) -> Option<Vec<Arc<Entry>>> {
        Some(std::mem::take(&mut self.entries)).filter(|it| it.len() == self.headers.len())
    }
}
