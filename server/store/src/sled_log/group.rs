//! The work that one sync covers: what each kind writes, and what readers are then shown.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::Arc;

use bytes::Bytes;

use super::chunks::{CHUNK_BYTES, Series};
use super::error::Fault;
use super::marks::Mark;
use super::pacing::{BYTES_PER_SYNC, LEAST_BYTES};
use super::recovery::Recovered;
use crate::{LogId, StoreError};

/// A turn ends with the record that brings it to this many chunks.
pub(super) const TURN_CHUNKS: usize = 128;

pub(super) enum Work {
    /// Both fields advance as records are written.
    Append {
        first: u64,
        records: VecDeque<Bytes>,
    },
    List(Arc<str>),
    /// Marks a listed log as deleted, which leaves it a draft to be discarded.
    Unlist,
    Discard,
}

pub(super) enum Turn {
    Unfinished,
    Finished(Result<(), StoreError>),
}

/// What has been written since the last sync.
#[derive(Default)]
pub(super) struct Group {
    heads: Vec<(LogId, u64)>,
    names: HashMap<Arc<str>, LogId>,
    unlisted: Vec<LogId>,
}

impl Group {
    pub fn take_turn(
        &mut self,
        store: &Recovered,
        id: LogId,
        work: &mut Work,
    ) -> Result<Turn, Fault> {
        match work {
            Work::Append { first, records } => self.append(store, id, first, records),
            Work::List(name) => self.list(store, id, name),
            Work::Unlist => {
                if store.catalogue.name(id).is_some() {
                    store.chunks.put(Series::deleted(id), 1, &[])?;
                    // That alone deletes it, even if its name cannot be removed.
                    self.unlisted.push(id);
                    store.chunks.trim(Series::name(id), 0, usize::MAX)?;
                }
                Ok(Turn::Finished(Ok(())))
            }
            Work::Discard => Self::discard(store, id),
        }
    }

    /// The answer to work that met damage.
    pub fn answer_despite(&self, cause: &str, id: LogId, work: &Work) -> Result<(), StoreError> {
        match work {
            // The next opening clears away what is left.
            Work::Discard => Ok(()),
            Work::Unlist if self.unlisted.contains(&id) => Ok(()),
            _ => Err(StoreError::Damaged(format!("log {id}: {cause}"))),
        }
    }

    fn append(
        &mut self,
        store: &Recovered,
        id: LogId,
        first: &mut u64,
        records: &mut VecDeque<Bytes>,
    ) -> Result<Turn, Fault> {
        let head = store.catalogue.head(id);
        if *first != head + 1 {
            return Ok(Turn::Finished(Err(StoreError::Conflict { head })));
        }
        // The next start would take it for the leavings of the deleted one.
        if head == 0 && store.chunks.get(Series::deleted(id), 1)?.is_some() {
            return Ok(Turn::Finished(Err(StoreError::Deleted)));
        }
        // A draft's turn ends where its pace calls for a sync, so that the group's own serves for both.
        let is_draft = store.catalogue.name(id).is_none();
        let (mut chunks, mut paced) = (0, 0);
        while chunks < TURN_CHUNKS
            && !(is_draft && paced >= BYTES_PER_SYNC)
            && let Some(record) = records.pop_front()
        {
            store.chunks.put(Series::records(id), *first, &record)?;
            chunks += record.len().div_ceil(CHUNK_BYTES).max(1);
            paced += record.len().max(LEAST_BYTES);
            *first += 1;
        }
        self.heads.push((id, *first - 1));
        Ok(Turn::finished_if(records.is_empty()))
    }

    fn list(&mut self, store: &Recovered, id: LogId, name: &Arc<str>) -> Result<Turn, Fault> {
        let claimed = self.names.get(name).copied();
        let answer = match store.catalogue.find(name).or(claimed) {
            Some(holder) if holder == id => Ok(()),
            None if store.catalogue.name(id).is_none() => {
                store.chunks.put(Series::name(id), 1, name.as_bytes())?;
                self.names.insert(Arc::clone(name), id);
                Ok(())
            }
            _ => Err(StoreError::NameTaken),
        };
        Ok(Turn::Finished(answer))
    }

    fn discard(store: &Recovered, id: LogId) -> Result<Turn, Fault> {
        if store.catalogue.name(id).is_some() {
            return Ok(Turn::Finished(Ok(())));
        }
        // Readers are turned away first. A crash cannot bring the draft back.
        store.catalogue.forget_draft(id);
        let emptied = store.chunks.trim(Series::records(id), 0, TURN_CHUNKS)?;
        Ok(Turn::finished_if(emptied))
    }

    /// Marks what is now durable, and then shows it to readers.
    pub fn publish(self, store: &mut Recovered) -> io::Result<()> {
        let Recovered {
            catalogue, marks, ..
        } = store;
        let grown = self.heads.iter().filter_map(|&(id, revision)| {
            let name = catalogue.name(id)?;
            Some(Mark { id, revision, name })
        });
        let listed = self.names.iter().map(|(name, &id)| Mark {
            id,
            revision: catalogue.head(id),
            name: Arc::clone(name),
        });
        marks.raise(&Vec::from_iter(grown.chain(listed)))?;

        for (id, revision) in self.heads {
            catalogue.set_head(id, revision);
        }
        for (name, id) in self.names {
            catalogue.list(id, name);
        }
        self.unlisted
            .into_iter()
            .for_each(|id| catalogue.unlist(id));
        Ok(())
    }
}

impl Turn {
    fn finished_if(done: bool) -> Self {
        if done {
            Self::Finished(Ok(()))
        } else {
            Self::Unfinished
        }
    }
}
