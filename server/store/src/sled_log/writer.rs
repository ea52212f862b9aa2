//! The one thread that writes.
//!
//! It works in groups: every log with work waiting gets one turn, and one sync covers them all.
//! A turn is bounded, so a long import takes many groups and other logs commit in each of them.
//! A log has only one turn per group, so every check is against what is already durable.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread::{self, JoinHandle};
use std::{io, mem};

use bytes::Bytes;
use tokio::sync::oneshot;

use super::chunks::{CHUNK_BYTES, Series};
use super::error::{Fault, catching};
use super::marks::Mark;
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

struct Job {
    id: LogId,
    work: Work,
    reply: oneshot::Sender<Result<(), StoreError>>,
}

/// Owns the thread. Dropping it lets the thread finish the work submitted, and waits for that.
pub(super) struct Writer {
    /// Taken on drop: closing the channel is what tells the thread to stop.
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
    failure: Arc<OnceLock<String>>,
}

impl Writer {
    pub fn spawn(
        store: Recovered,
        sync: impl FnMut() -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        let failure = Arc::new(OnceLock::new());
        let worker = Worker {
            store,
            sync,
            inbox,
            waiting: BTreeMap::new(),
            answered: Vec::new(),
        };
        let thread = thread::Builder::new().name("store-writer".into()).spawn({
            let failure = Arc::clone(&failure);
            move || worker.run(&failure)
        })?;
        Ok(Self {
            running: Some((jobs, thread)),
            failure,
        })
    }

    /// Does `work` after any already submitted for the log. Once polled, it goes ahead even if
    /// the future is dropped.
    pub async fn run(&self, id: LogId, work: Work) -> Result<(), StoreError> {
        let (reply, answer) = oneshot::channel();
        if let Some((jobs, _)) = &self.running {
            // A thread that has stopped drops the job, and that is its answer.
            jobs.send(Job { id, work, reply }).ok();
        }
        answer.await.unwrap_or_else(|_| {
            let cause = self.failure.get().map_or("no cause known", String::as_str);
            Err(StoreError::Stopped(cause.into()))
        })
    }

    pub fn is_running(&self) -> bool {
        self.failure.get().is_none()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            if thread.join().is_err() {
                tracing::error!("the store's writer panicked while closing");
            }
        }
    }
}

/// The thread's own state. It holds every unanswered job, so that after a failure no caller hears
/// of it before the cause is on record.
struct Worker<S> {
    store: Recovered,
    sync: S,
    inbox: mpsc::Receiver<Job>,
    /// Each log's jobs in order. No queue is empty between groups.
    waiting: BTreeMap<LogId, VecDeque<Job>>,
    /// Jobs whose answers wait for the sync.
    answered: Vec<(Job, Result<(), StoreError>)>,
}

impl<S: FnMut() -> io::Result<()>> Worker<S> {
    fn run(mut self, failure: &OnceLock<String>) {
        while self.gather() {
            if let Err(fault) = catching(|| self.commit_group()) {
                // sled now shows writes that the disk may lack, and a second sync could report
                // success for pages the kernel has dropped. Only a reopen finds out what is there.
                tracing::error!(%fault, "the store has stopped writing; restart the server");
                failure.get_or_init(|| fault.to_string());
                return;
            }
        }
    }

    /// Takes in new jobs, blocking if there is nothing to do. False once there never will be.
    fn gather(&mut self) -> bool {
        let awaited = self.waiting.is_empty().then(|| self.inbox.recv().ok());
        for job in awaited.flatten().into_iter().chain(self.inbox.try_iter()) {
            self.waiting.entry(job.id).or_default().push_back(job);
        }
        !self.waiting.is_empty()
    }

    fn commit_group(&mut self) -> Result<(), Fault> {
        let mut group = Group::default();
        for queue in self.waiting.values_mut() {
            if let Some(job) = queue.front_mut()
                && let Turn::Finished(answer) = group.take_turn(&self.store, job)?
            {
                self.answered.extend(queue.pop_front().zip(Some(answer)));
            }
        }
        self.waiting.retain(|_, queue| !queue.is_empty());

        self.store.chunks.flush()?;
        (self.sync)()?;
        group.publish(&mut self.store)?;
        for (job, answer) in mem::take(&mut self.answered) {
            // The caller may have stopped waiting.
            job.reply.send(answer).ok();
        }
        Ok(())
    }
}

enum Turn {
    Unfinished,
    Finished(Result<(), StoreError>),
}

/// What has been written since the last sync.
#[derive(Default)]
struct Group {
    heads: Vec<(LogId, u64)>,
    names: HashMap<Arc<str>, LogId>,
    unlisted: Vec<LogId>,
}

impl Group {
    fn take_turn(&mut self, store: &Recovered, job: &mut Job) -> Result<Turn, Fault> {
        match &mut job.work {
            Work::Append { first, records } => self.append(store, job.id, first, records),
            Work::List(name) => self.list(store, job.id, name),
            Work::Unlist => {
                if store.catalogue.name(job.id).is_some() {
                    store.chunks.put(Series::deleted(job.id), 1, &[])?;
                    store.chunks.trim(Series::name(job.id), 0, usize::MAX)?;
                    self.unlisted.push(job.id);
                }
                Ok(Turn::Finished(Ok(())))
            }
            Work::Discard => Self::discard(store, job.id),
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
        if head == 0
            && store
                .chunks
                .cursor(Series::deleted(id), 0)
                .next_record()?
                .is_some()
        {
            return Ok(Turn::Finished(Err(StoreError::Deleted)));
        }
        let mut chunks = 0;
        while chunks < TURN_CHUNKS
            && let Some(record) = records.pop_front()
        {
            store.chunks.put(Series::records(id), *first, &record)?;
            chunks += record.len().div_ceil(CHUNK_BYTES).max(1);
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
    fn publish(self, store: &mut Recovered) -> io::Result<()> {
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
