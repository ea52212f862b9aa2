//! The one thread that writes.
//!
//! It works in groups: every log with work waiting gets one turn, and one sync covers them all.
//! A turn is bounded, so a long import takes many groups and other logs commit in each of them.
//! A log has only one turn per group, so every check is against what is already durable.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread::{self, JoinHandle};
use std::{io, mem};

use tokio::sync::oneshot;

use super::error::{Fault, catching};
use super::group::{Group, Turn, Work};
use super::recovery::Recovered;
use crate::{LogId, StoreError};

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
            blocked: HashMap::new(),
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
        answer.await.unwrap_or_else(|_| Err(self.why_stopped()))
    }

    pub fn why_stopped(&self) -> StoreError {
        let cause = self.failure.get().map_or("no cause known", String::as_str);
        StoreError::Stopped(cause.into())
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
    /// The logs whose work has met damage, and the cause. They may hold stray chunks, so they take no
    /// appends until the store is opened again.
    blocked: HashMap<LogId, String>,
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
            let Some(Job { id, work, .. }) = queue.front_mut() else {
                continue;
            };
            let turn = match (&work, self.blocked.get(id)) {
                (Work::Append { .. }, Some(cause)) => Err(Fault::Damaged(cause.clone())),
                _ => group.take_turn(&self.store, *id, work),
            };
            let answer = match turn {
                Ok(Turn::Unfinished) => continue,
                Ok(Turn::Finished(answer)) => answer,
                // A page that cannot be read says nothing against the writes of other logs.
                Err(Fault::Damaged(cause)) => {
                    tracing::error!(log = %id, %cause, "a write met damage; the next start mends the store");
                    self.store.damage_note.leave();
                    let answer = group.answer_despite(&cause, *id, work);
                    self.blocked.insert(*id, cause);
                    answer
                }
                Err(fault) => return Err(fault),
            };
            self.answered.extend(queue.pop_front().zip(Some(answer)));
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
