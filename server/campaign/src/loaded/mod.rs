//! A loaded campaign: the handle, and giving it commands.

mod asides;
mod heavy_reads;
pub(crate) mod job;
mod looking_back;
pub(crate) mod owner;
mod pending;
pub(crate) mod recent;
mod rehearsal;
pub(crate) mod retries;
mod viewpoint;

use std::sync::Arc;

use longbox_documents::render;
use longbox_proto::v1::{self, Markup, SubmitRequest, SubmitResponse};
use longbox_rules::{Refusal, Viewer};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use self::job::{Inbox, Job, Message, Reply};
use crate::access::limits::Usage;
use crate::heavy::HeavyReads;
use crate::history::History;
use crate::loaded::owner::Present;
use crate::loaded::recent::Followers;
use crate::state::entry::Entry;
use crate::{Caller, Outside, faults};

/// A handle to a loaded campaign. Every call answers with only what its caller's seat may see.
#[derive(Clone)]
pub struct Campaign {
    pub(crate) history: History,
    pub(crate) outside: Arc<dyn Outside>,
    pub(crate) inbox: Inbox,
    pub(crate) watching: watch::Receiver<Arc<Present>>,
    pub(crate) followers: Followers,
    pub(crate) closing: CancellationToken,
    pub(crate) heavy_reads: Arc<HeavyReads>,
    /// Background work, which ends when the last handle is dropped.
    pub(crate) _chores: Arc<JoinSet<()>>,
    pub(crate) usage: Arc<Usage>,
    /// Other servers write to its log too.
    pub(crate) is_shared: bool,
    /// On an organiser's handle to a campaign that they made: their home, where their token must stay good.
    pub(crate) home: Option<Arc<Self>>,
}

impl Campaign {
    /// The campaign in brief.
    pub fn summary(&self, caller: &Caller) -> Result<v1::Campaign, Refusal> {
        let (present, viewer) = self.now(caller)?;
        Ok(present.state.summary(&viewer))
    }

    /// Gives a typed command, and returns once its commit is durable.
    pub async fn submit(
        &self,
        caller: &Caller,
        request: SubmitRequest,
    ) -> Result<SubmitResponse, Refusal> {
        let (markup, validate_only) = (request.markup(), request.validate_only);
        let job = Job::submitted(caller, request)?;
        let mut response = match validate_only {
            true => self.rehearse(job).await?,
            false => self.give(job).await?,
        };
        if let Some(commit) = &response.commit {
            response.rendered = render::commit(commit, markup);
            response.aside = self.aside_to_author(commit, markup).await?;
        }
        Ok(response)
    }

    /// Like [`submit`](Self::submit). The commit is decoded only if there is more to work out from it.
    pub(crate) async fn submit_encoded(&self, caller: &Caller, request: SubmitRequest) -> Reply {
        if request.validate_only || request.markup() != Markup::Unspecified || caller.has_speaker()
        {
            return Ok(self.submit(caller, request).await?.into());
        }
        self.give_encoded(Job::submitted(caller, request)?).await
    }

    /// A digest of the whole present state, secrets included, for checking that two ways of
    /// reaching it agree.
    pub fn state_digest(&self) -> longbox_ledger::Hash {
        longbox_ledger::Hash::of(&self.present().state.snapshot())
    }

    pub(crate) async fn give(&self, job: Job) -> Result<SubmitResponse, Refusal> {
        let reply = self.give_encoded(job).await?;
        reply.try_into().map_err(|_| faults::internal())
    }

    async fn give_encoded(&self, job: Job) -> Reply {
        retries::check_request_id(&job.request_id)?;
        tracing::Span::current().record("request_id", &job.request_id);
        self.heavy_reads.cores.note_command();
        let (reply_to, reply) = oneshot::channel();
        self.inbox
            .send(Message::Decide(Box::new(job), reply_to))
            .await
            .map_err(|_| faults::shutting_down())?;
        reply.await.map_err(|_| faults::shutting_down())?
    }

    /// Waits until this holds all that is in the log. False if it never will, because the log has been
    /// deleted or its owner has died.
    pub(crate) async fn catch_up(&self) -> Result<bool, Refusal> {
        if !self.is_shared {
            return Ok(!self.inbox.is_closed());
        }
        let (reply_to, reply) = oneshot::channel();
        let _ = self.inbox.send(Message::CatchUp(reply_to)).await;
        reply
            .await
            .map_or(Ok(false), |caught_up| caught_up.map(|()| true))
    }

    /// Waits until every reminder and deadline that is due has been logged.
    pub(crate) async fn keep_time(&self) -> Result<(), Refusal> {
        let (reply_to, reply) = oneshot::channel();
        let _ = self.inbox.send(Message::KeepTime(reply_to)).await;
        reply.await.map_err(|_| faults::shutting_down())?
    }

    pub(crate) fn present(&self) -> Arc<Present> {
        Arc::clone(&self.watching.borrow())
    }

    /// The durable state, and the caller's seat in it.
    pub(crate) fn now(&self, caller: &Caller) -> Result<(Arc<Present>, Viewer), Refusal> {
        let present = self.present();
        let viewer = present.state.viewer(caller)?;
        Ok((present, viewer))
    }

    /// Ends a long stream if the server is stopping or the caller's seat has gone.
    pub(crate) fn still_open_to(&self, caller: &Caller) -> Result<(Arc<Present>, Viewer), Refusal> {
        if self.closing.is_cancelled() {
            return Err(faults::shutting_down());
        }
        if let Some(home) = &self.home {
            home.still_open_to(caller)?;
        }
        self.now(caller)
    }

    /// At least one commit after `after`, and none past `through`, which is durable.
    pub(crate) async fn entries(
        &self,
        after: u64,
        through: u64,
    ) -> Result<Vec<Arc<Entry>>, Refusal> {
        if let Some(recent) = self.present().recent.between(after, through) {
            return Ok(recent.to_vec());
        }
        Ok(self
            .history
            .page(after, through)
            .await?
            .into_iter()
            .map(Arc::new)
            .collect())
    }
}
