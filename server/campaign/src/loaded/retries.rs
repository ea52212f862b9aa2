//! Request ids, which make a retry safe.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};

use longbox_proto::v1::Header;
use longbox_rules::{Reason, Refusal};

use crate::history::History;
use crate::state::State;

/// How many commits back a request id is remembered.
const WINDOW: u64 = 4096;

const MAX_ID: usize = 64;

/// A seat and one of its request ids, hashed, since a server holds a window for every loaded campaign.
type Key = u64;

/// The recent request ids. They are in the log's headers, so a restart forgets none.
#[derive(Default)]
pub(crate) struct Retries {
    revisions: HashMap<Key, u64>,
    oldest_first: VecDeque<(u64, Key)>,
    /// Keyed at random, so that nobody can pick an id that passes for another.
    hasher: RandomState,
}

impl Retries {
    pub async fn load(history: &History, state: &State) -> Result<Self, Refusal> {
        let mut retries = Self::default();
        let after = state
            .revision()
            .saturating_sub(WINDOW)
            .max(state.lasting.first_own.saturating_sub(1));
        history
            .headers(after, state.revision(), |header| retries.remember(&header))
            .await?;
        Ok(retries)
    }

    pub fn remember(&mut self, header: &Header) {
        while let Some((revision, key)) = self
            .oldest_first
            .pop_front_if(|(at, _)| *at + WINDOW <= header.revision)
        {
            if self.revisions.get(&key) == Some(&revision) {
                self.revisions.remove(&key);
            }
        }
        if !header.request_id.is_empty() {
            let key = self.key(header.seat, &header.request_id);
            self.revisions.insert(key, header.revision);
            self.oldest_first.push_back((header.revision, key));
        }
    }

    /// The revision that a seat's request made, as its header will all but certainly confirm.
    pub fn find(&self, seat: u32, request_id: &str) -> Option<u64> {
        self.revisions.get(&self.key(seat, request_id)).copied()
    }

    fn key(&self, seat: u32, request_id: &str) -> Key {
        self.hasher.hash_one((seat, request_id))
    }
}

pub(crate) fn check_request_id(id: &str) -> Result<(), Refusal> {
    if id.len() <= MAX_ID
        && id
            .bytes()
            .all(|byte| byte.is_ascii_graphic() || byte == b' ')
    {
        return Ok(());
    }
    Err(Refusal::bad_value(
        format!("A request id is up to {MAX_ID} printable ASCII characters."),
        "Use a UUID or the like.",
    ))
}

pub(crate) fn reused(revision: u64) -> Refusal {
    let message =
        format!("That request id was used for a different command, at revision {revision}.");
    Refusal::new(
        Reason::RequestIdReused,
        message,
        "Give each new command a new id.",
    )
    .with("revision", revision)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_remembered_for_its_seat_and_for_the_window() {
        let header = |revision, id: &str| Header {
            revision,
            seat: 2,
            request_id: id.into(),
            ..Header::default()
        };
        let mut retries = Retries::default();
        retries.remember(&header(1, "first"));
        retries.remember(&header(4096, ""));
        assert_eq!(
            (retries.find(2, "first"), retries.find(3, "first")),
            (Some(1), None)
        );
        retries.remember(&header(4097, ""));
        assert_eq!(
            (retries.find(2, "first"), retries.find(2, "")),
            (None, None)
        );
    }
}
