//! The one task that writes to a campaign. It stops when the last handle to the campaign is dropped.
//!
//! Commands that arrive during a sync are decided together and share the next one. Nobody hears of
//! any of them, not even through a refusal, until that sync is done.
//!
//! On a shared store every server has an owner for the campaign. The one that wrote last decides at once,
//! since its append fails unless the log still ends there. Any other catches up with the log first. An owner
//! whose append fails, or that finds it has nothing to append, catches up and decides again.
//!
//! If the log has gone backwards, the owner starts fresh dice before it decides anything.
//!
//! It keeps no timer. Each append brings the log's alarm forward, and it is told when that rings.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use longbox_ledger::Sealed;
use longbox_proto::EncodedSubmitResponse;
use longbox_proto::v1::Command;
use longbox_proto::v1::command::Action;
use longbox_rules::{Reason, Refusal};
use longbox_store::{StoreError, Tip};
use tokio::sync::{Notify, mpsc, oneshot, watch};

use super::job::{Inbox, Job, Message, Reply};
use super::pending::Pending;
use crate::decide::{Draft, Supplies};
use crate::history::History;
use crate::loaded::recent::{Followers, Recent};
use crate::loaded::retries::{self, Retries};
use crate::state::entry::Entry;
use crate::state::{State, pictures};
use crate::{Caller, Outside, faults};

/// The most commands that share a sync, and the most that wait for the next.
const BATCH: usize = 64;

/// How often a shared log is looked at, in case word of an append was lost.
const POLL: Duration = Duration::from_secs(2);

/// The durable state of a campaign.
pub(crate) struct Present {
    pub state: State,
    pub recent: Recent,
}

/// A command, and who is waiting for it.
type Waiting = (Box<Job>, oneshot::Sender<Reply>);

/// The log no longer holds what it did, so it has been deleted or replaced.
struct Gone;

struct Owner {
    history: History,
    outside: Arc<dyn Outside>,
    followers: Followers,
    /// Told of each alarm that is set.
    timekeeper: Arc<Notify>,
    present: watch::Sender<Arc<Present>>,
    retries: Retries,
    /// The most that a seat may store in a day.
    daily_bytes: u64,
    /// The state after everything in `pending`.
    state: State,
    pending: Pending,
    /// What waits for the next sync.
    replies: Vec<(Waiting, Reply)>,
    /// The log's setback, when that was last asked for.
    setback: u64,
    /// On a shared store: the log's last record, if this owner wrote it and knows of nothing since.
    tip: Option<Bytes>,
    /// Commands still to be decided.
    queue: VecDeque<Waiting>,
}

/// Starts the owner of a campaign whose log ends in `state`.
pub(crate) async fn spawn(
    history: History,
    state: State,
    outside: Arc<dyn Outside>,
    followers: Followers,
    timekeeper: Arc<Notify>,
    daily_bytes: u64,
) -> Result<(Inbox, watch::Receiver<Arc<Present>>), Refusal> {
    let retries = Retries::load(&history, &state).await?;
    let (present, watching) = watch::channel(Arc::new(Present {
        state: state.clone(),
        recent: Recent::default(),
    }));
    let (inbox, messages) = mpsc::channel(BATCH);
    let mut owner = Owner {
        history,
        outside,
        followers,
        timekeeper,
        present,
        retries,
        daily_bytes,
        state,
        pending: Pending::default(),
        replies: Vec::new(),
        setback: 0,
        tip: None,
        queue: VecDeque::new(),
    };
    // Now, so that callers start from the revision after it. A failure refuses commands, not reads.
    let _ = owner.freshen_dice().await;
    tokio::spawn(owner.run(messages));
    Ok((inbox, watching))
}

/// Never, unless the log is shared.
async fn time_to_look(others: &mut Option<watch::Receiver<()>>) {
    match others {
        Some(others) => drop(tokio::time::timeout(POLL, others.changed()).await),
        None => std::future::pending().await,
    }
}

impl Owner {
    async fn run(mut self, mut messages: mpsc::Receiver<Message>) -> Result<(), Gone> {
        let mut others = self.history.log.others_writing(self.history.id);
        let mut batch = Vec::new();
        loop {
            tokio::select! {
                received = messages.recv_many(&mut batch, BATCH) => if received == 0 { return Ok(()) },
                () = time_to_look(&mut others) => {}
            }
            let only_commands =
                !batch.is_empty() && batch.iter().all(|it| matches!(it, Message::Decide(..)));
            let is_presuming = self.tip.is_some() && only_commands;
            let caught_up = match others.is_some() && !is_presuming {
                true => self.catch_up().await?,
                false => Ok(()),
            };
            let mut timekeepers = Vec::new();
            for message in batch.drain(..) {
                match (message, &caught_up) {
                    (Message::KeepTime(reply_to), Ok(())) => timekeepers.push(reply_to),
                    (Message::CatchUp(reply_to) | Message::KeepTime(reply_to), _) => {
                        drop(reply_to.send(caught_up.clone()))
                    }
                    (Message::Decide(job, reply_to), Ok(())) => {
                        self.queue.push_back((job, reply_to))
                    }
                    (Message::Decide(_, reply_to), Err(refusal)) => {
                        drop(reply_to.send(Err(refusal.clone())))
                    }
                }
            }
            self.answer_queue(is_presuming).await?;
            // Last, so that an answer which came at the same moment is in time.
            for reply_to in timekeepers {
                let _ = reply_to.send(self.keep_time().await?);
            }
        }
    }

    /// Decides, commits and answers all that is in the queue. `is_presuming` that no other server has written.
    async fn answer_queue(&mut self, mut is_presuming: bool) -> Result<(), Gone> {
        while !self.queue.is_empty() {
            // An append after the tip checks for a setback itself.
            if self.tip.is_none()
                && let Err(refusal) = self.freshen_dice().await?
            {
                self.answer(Err(refusal));
            }
            // A command that reads the log waits until that holds everything decided before it.
            while let Some(waiting) = (self.queue)
                .pop_front_if(|(job, _)| self.pending.is_empty() || !job.reads_the_log())
            {
                let reply = self.decide(&waiting.0).await;
                self.replies.push((waiting, reply));
            }
            let is_unproved = std::mem::take(&mut is_presuming) && self.pending.is_empty();
            let committed = match is_unproved {
                true => self.catch_up().await?.map(|()| self.tip.is_some()),
                false => self.commit().await?,
            };
            self.answer(committed);
        }
        Ok(())
    }

    /// Sends the replies that are waiting, if they stand.
    fn answer(&mut self, do_they_stand: Result<bool, Refusal>) {
        // After a failure nothing shows that the state is the latest, so no more is decided from it.
        if let Err(refusal) = &do_they_stand {
            for (_, reply_to) in self.queue.drain(..) {
                let _ = reply_to.send(Err(refusal.clone()));
            }
        }
        if do_they_stand == Ok(false) {
            // Nobody has heard of these, so even the refusals are decided again.
            for (waiting, _) in self.replies.drain(..).rev() {
                self.queue.push_front(waiting);
            }
        }
        for ((_, reply_to), reply) in self.replies.drain(..) {
            // A caller who has left can find the commit by retrying.
            let _ = reply_to.send(do_they_stand.clone().and(reply));
        }
    }

    /// Takes in what other servers have appended. Nothing is pending. A refusal may pass; the log's
    /// being gone ends this owner.
    async fn catch_up(&mut self) -> Result<Result<(), Refusal>, Gone> {
        Ok(match self.head_if_ours().await {
            Ok(head) => self.fold_up_to(head.ok_or(Gone)?).await,
            Err(refusal) => Err(refusal),
        })
    }

    /// The log's head, if it still holds our last commit. A failover may have lost that one, and
    /// another server written its own in that place.
    async fn head_if_ours(&self) -> Result<Option<u64>, Refusal> {
        let (History { log, id, .. }, ours) = (&self.history, self.state.lasting.head);
        // With the next, so that one read is enough when there is none.
        let (after, through) = (ours.revision.saturating_sub(1), ours.revision + 1);
        let records = (log.read(*id, after, through, usize::MAX).await)
            .map_err(|error| faults::reading(after, through, error))?;
        let Some(record) = records.first() else {
            return Ok(None);
        };
        let found = Sealed::decode(record.clone());
        if found
            .map_err(|fault| faults::stored(ours.revision, &fault))?
            .link()
            != ours
        {
            return Ok(None);
        }
        match records.len() {
            1 => Ok(Some(ours.revision)),
            _ => log.head(*id).await.map(Some).map_err(faults::store),
        }
    }

    async fn fold_up_to(&mut self, head: u64) -> Result<(), Refusal> {
        while self.state.revision() < head {
            self.tip = None;
            let entries = self.history.page(self.state.revision(), head).await?;
            let mut state = self.state.clone();
            for entry in &entries {
                self.history.advance(&mut state, entry).await?;
            }
            self.state = state;
            let headers = entries.iter().map(|entry| &entry.header);
            headers.for_each(|header| self.retries.remember(header));
            self.publish(Some(entries.into_iter().map(Arc::new).collect()));
        }
        Ok(())
    }

    /// Starts fresh dice if the log has gone backwards since the present ones were sealed. Nothing is
    /// pending.
    async fn freshen_dice(&mut self) -> Result<Result<(), Refusal>, Gone> {
        loop {
            let History { log, id, .. } = &self.history;
            let setback = log.setback(*id).await;
            self.setback = *setback.as_ref().unwrap_or(&self.setback);
            let fresh = match setback {
                Ok(setback) if !self.state.needs_fresh_dice_after(setback) => return Ok(Ok(())),
                Ok(_) => {
                    self.tip = None;
                    self.state.draft_fresh_dice(&*self.outside)
                }
                Err(error) => Err(faults::store(error)),
            };
            let added = match fresh {
                Ok(fresh) => self.add_own(fresh).await?,
                Err(refusal) => Err(refusal),
            };
            match added {
                Ok(true) => {
                    tracing::error!(log = %self.history.id, campaign = ?self.state.lasting.name, revision = self.state.revision(), "started fresh dice, since commits may have been lost");
                    return Ok(Ok(()));
                }
                Ok(false) => {}
                Err(refusal) => return Ok(Err(refusal)),
            }
        }
    }

    /// Logs each reminder and deadline that is due. Nothing is pending.
    async fn keep_time(&mut self) -> Result<Result<(), Refusal>, Gone> {
        loop {
            let fresh = self.freshen_dice().await?;
            let added = match fresh.and_then(|()| self.state.draft_what_is_due(&*self.outside)) {
                Ok(Some(due)) => self.add_own(due).await?,
                Ok(None) => return Ok(Ok(())),
                Err(refusal) => Err(refusal),
            };
            if let Err(refusal) = added {
                return Ok(Err(refusal));
            }
        }
    }

    /// Appends and publishes a commit that no caller asked for. False if another server wrote first, and
    /// so may have done the same; this one has then caught up.
    async fn add_own(
        &mut self,
        Draft { entry, record }: Draft,
    ) -> Result<Result<bool, Refusal>, Gone> {
        let mut state = self.state.clone();
        if let Err(refusal) = state.apply(&entry) {
            return Ok(Err(refusal));
        }
        if self.history.wants_snapshot(&state) {
            self.pending.snapshots.push(state.clone());
        }
        self.pending.push(entry, record, &self.followers);
        self.state = state;
        self.commit().await
    }

    async fn decide(&mut self, job: &Job) -> Reply {
        let empty = Command::default();
        let command = job.given.command.as_ref().unwrap_or(&empty);
        let author = self.state.author(&job.caller)?;
        self.state.check_gives(&author, command.action.as_ref())?;
        let reply = |entry: &Entry, state: &State, repeated| {
            // The command may have given its author a character.
            let since = state.viewer(&job.caller);
            EncodedSubmitResponse {
                repeated,
                ..entry.reply_to(since.as_ref().unwrap_or(&author.viewer), state)
            }
        };
        // Before the race check: a retry's first try has moved the revision on.
        if let Some(first) = self.first_try(author.viewer.seat, &job.request_id).await? {
            // What a line was taken to mean may have depended on the table as it was then.
            let is_same_line = !job.given.line.is_empty() && first.given.line == job.given.line;
            if !is_same_line && first.given.command != job.given.command {
                return Err(retries::reused(first.revision()));
            }
            return Ok(reply(&first, &self.state, true));
        }
        self.is_at(job.expected_revision)?;
        let is_winding_up = matches!(
            command.action,
            Some(Action::RetireCampaign(_) | Action::RevokeSeat(_))
        );
        if self.state.lasting.is_retired && !is_winding_up {
            return Err(faults::retired());
        }
        let (seat, now) = (author.viewer.seat, self.outside.now().into());
        (self.state.lasting.stored_bytes).has_room(seat, now, self.daily_bytes)?;
        if job.caller != Caller::Admin && !is_winding_up {
            let lasting = &self.state.lasting;
            let picture = pictures::given_by(command).map_or(0, |it| it.size);
            (lasting.organisers).has_room(lasting.stored_bytes.total, picture.into())?;
        }

        let past = (self.history.past_for(&self.state, &author.viewer, command)).await?;
        let supplies = Supplies {
            outside: &*self.outside,
            past,
            route: job.route,
            bridge: author.bridge,
        };
        let Draft { entry, record } = faults::contained(|| {
            (self.state).draft_as_meant(&author, &job.given, &job.scene, &job.request_id, &supplies)
        })?;
        let mut state = self.state.clone();
        self.history.advance(&mut state, &entry).await?;
        // After every refusal, so that none leaves it behind; and before the commit that names it.
        if let Some(picture) = &job.picture {
            self.history.pictures().save(picture).await?;
        }
        let reply = reply(&entry, &state, false);
        self.pending.push(entry, record, &self.followers);
        if self.history.wants_snapshot_in_play(&state) {
            self.pending.snapshots.push(state.clone());
        }
        self.state = state;
        Ok(reply)
    }

    async fn first_try(&self, seat: u32, request_id: &str) -> Result<Option<Entry>, Refusal> {
        if request_id.is_empty() {
            return Ok(None);
        }
        let pending = self.pending.made_by(seat, request_id)?;
        let (None, Some(revision)) = (&pending, self.retries.find(seat, request_id)) else {
            return Ok(pending);
        };
        let entry = self.history.entry(revision).await?;
        Ok(Some(entry).filter(|it| it.header.seat == seat && it.header.request_id == request_id))
    }

    fn is_at(&self, expected: Option<u64>) -> Result<(), Refusal> {
        let revision = self.state.revision();
        match expected {
            Some(expected) if expected != revision => Err(Refusal::new(
                Reason::StaleRevision,
                format!("The campaign is at revision {revision}, not {expected}."),
                "Look at what has happened since, then try again.",
            )
            .with("revision", revision)),
            _ => Ok(()),
        }
    }

    /// Makes what is pending durable, and then publishes it, so that a caller who has a reply can read
    /// their own write. False if another server wrote first; this one has then caught up.
    async fn commit(&mut self) -> Result<Result<bool, Refusal>, Gone> {
        let mut pending = std::mem::take(&mut self.pending);
        let Some(first) = pending.headers.first().map(|header| header.revision) else {
            return Ok(Ok(true));
        };
        let records = std::mem::take(&mut pending.records);
        if let Err(error) = self.append(first, records).await {
            self.state = self.present.borrow().state.clone();
            return Ok(match error {
                StoreError::Conflict { .. } => self.catch_up().await?.map(|()| false),
                error => Err(faults::store(error)),
            });
        }
        (pending.headers.iter()).for_each(|header| self.retries.remember(header));
        self.publish(pending.take_entries());
        for state in pending.snapshots {
            let history = self.history.clone();
            tokio::spawn(async move { history.save_snapshot(&state).await });
        }
        Ok(Ok(true))
    }

    /// Appends the records that lead to the owner's state, with its alarm.
    async fn append(&mut self, first: u64, records: Vec<Bytes>) -> Result<(), StoreError> {
        let (History { log, id, .. }, setback) = (&self.history, self.setback);
        let due = self.state.alarm().map(|due| due.0);
        let next_tip = records.last().filter(|_| log.is_shared()).cloned();
        match (self.tip.take(), due) {
            (Some(record), _) => {
                let tip = Tip {
                    revision: first - 1,
                    record,
                    setback,
                };
                log.append_after(*id, tip, records, due).await?
            }
            (None, Some(due)) => log.append_with_alarm(*id, first, records, due).await?,
            (None, None) => log.append(*id, first, records).await?,
        }
        self.tip = next_tip;
        if due.is_some() {
            self.timekeeper.notify_one();
        }
        Ok(())
    }

    /// Shows readers the owner's state. `entries` are the commits since the last, unless any is missing.
    fn publish(&mut self, entries: Option<Vec<Arc<Entry>>>) {
        let recent = match entries.filter(|_| self.followers.are_any()) {
            Some(entries) => self.present.borrow().recent.then(entries),
            None => Recent::default(),
        };
        self.present.send_replace(Arc::new(Present {
            state: self.state.clone(),
            recent,
        }));
    }
}
