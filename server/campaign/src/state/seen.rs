//! One commit for each of its audiences, so that a thousand subscribers cost little more than one.

use std::sync::{Arc, Mutex, OnceLock};

use bytes::Bytes;
use longbox_proto::v1::Commit;
use prost::Message;

use crate::faults::locked;

/// A commit as some seats see it.
#[derive(Debug)]
pub struct Seen {
    /// The commit.
    pub commit: Commit,
    encoded: OnceLock<Bytes>,
}

impl Seen {
    /// The commit's bytes, which are made once.
    pub fn encoded(&self) -> Bytes {
        (self
            .encoded
            .get_or_init(|| self.commit.encode_to_vec().into()))
        .clone()
    }
}

/// Seats with equal sights are sent the same commit.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    /// Whether each part may be seen.
    pub parts: Vec<bool>,
    pub undone_by: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Audiences(Mutex<Vec<(Sight, Arc<Seen>)>>);

impl Audiences {
    pub fn get_or_make(&self, sight: Sight, make: impl FnOnce() -> Commit) -> Arc<Seen> {
        let mut known = locked(&self.0);
        if let Some((_, seen)) = known.iter().find(|(theirs, _)| *theirs == sight) {
            return Arc::clone(seen);
        }
        let seen = Arc::new(Seen {
            commit: make(),
            encoded: OnceLock::new(),
        });
        known.push((sight, Arc::clone(&seen)));
        seen
    }
}
