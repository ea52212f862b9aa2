//! Listing commits a page at a time.

use std::sync::Arc;

use longbox_proto::v1::{ListCommitsRequest, ListCommitsResponse};
use longbox_rules::{Refusal, beats};

use crate::calls::filter::Filter;
use crate::calls::paging::{self, Room};
use crate::heavy::checkpoint;
use crate::state::entry::Entry;
use crate::{Caller, Campaign};

/// The most commits examined for one page, so that a filter that matches nothing answers in time.
const MAX_EXAMINED: usize = 20_000;

/// How many commits are read at once when going backwards.
const STRIDE: u64 = 32;

/// The revisions still to be examined: after `after`, up to and including `through`.
pub(super) struct Walk {
    after: u64,
    through: u64,
    backwards: bool,
    ready: std::vec::IntoIter<Arc<Entry>>,
}

impl Walk {
    pub fn new(after: u64, through: u64, backwards: bool) -> Self {
        Self {
            after,
            through,
            backwards,
            ready: Vec::new().into_iter(),
        }
    }

    fn is_done(&self) -> bool {
        self.after >= self.through
    }

    pub async fn next(&mut self, campaign: &Campaign) -> Result<Option<Arc<Entry>>, Refusal> {
        if self.is_done() {
            return Ok(None);
        }
        if self.ready.len() == 0 {
            self.ready = self.read(campaign).await?.into_iter();
        }
        if self.backwards {
            self.through -= 1;
            Ok(self.ready.next_back())
        } else {
            self.after += 1;
            Ok(self.ready.next())
        }
    }

    async fn read(&self, campaign: &Campaign) -> Result<Vec<Arc<Entry>>, Refusal> {
        if !self.backwards {
            return campaign.entries(self.after, self.through).await;
        }
        let start = self.after.max(self.through.saturating_sub(STRIDE));
        let mut entries = Vec::new();
        while start + (entries.len() as u64) < self.through {
            entries.extend(
                campaign
                    .entries(start + entries.len() as u64, self.through)
                    .await?,
            );
        }
        Ok(entries)
    }
}

impl Campaign {
    /// A page of the history.
    pub async fn commits(
        &self,
        caller: &Caller,
        request: ListCommitsRequest,
    ) -> Result<ListCommitsResponse, Refusal> {
        let read = async |campaign: &Self, caller: &Caller| {
            campaign.page_of_commits(caller, request).await
        };
        self.heavy(caller, read).await
    }

    async fn page_of_commits(
        &self,
        caller: &Caller,
        request: ListCommitsRequest,
    ) -> Result<ListCommitsResponse, Refusal> {
        let (present, own) = self.now(caller)?;
        let viewer = present.state.stand_in(own, &request.as_seat)?;
        let filter = Filter::resolve(request.filter, &present.state, &viewer)?;
        let head = present.state.revision();
        let through = if request.through_revision == 0 {
            head
        } else {
            head.min(request.through_revision)
        };
        let mut walk = Walk::new(
            present.state.has_reached(request.after_revision)?,
            through,
            request.newest_first,
        );
        match paging::position::<u64>(&request.page_token)? {
            Some(position) if walk.backwards => walk.through = walk.through.min(position),
            Some(position) => walk.after = walk.after.max(position),
            None => {}
        }

        let (mut page, mut room) = (ListCommitsResponse::default(), Room::new(request.page_size));
        for _ in 0..MAX_EXAMINED {
            checkpoint()?;
            let Some(entry) = walk.next(self).await? else {
                break;
            };
            let mut commit = entry.seen_by(&viewer, &present.state);
            if request.beats {
                commit.events = beats::sift(&entry.told, &viewer, present.state.rules.beat);
            }
            if filter.passes(&commit) {
                room.take(&commit);
                page.commits.push(commit);
            }
            if room.is_full() {
                break;
            }
        }
        if !walk.is_done() {
            page.next_page_token = if walk.backwards {
                walk.through
            } else {
                walk.after
            }
            .to_string();
        }
        Ok(page)
    }
}
