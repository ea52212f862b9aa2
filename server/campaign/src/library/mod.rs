//! A server's campaigns: finding them, and loading each on first use.

mod admission;
mod backup;
pub(crate) mod checking;
mod commands;
mod draft;
mod following;
mod founding;
mod importing;
mod organising;
pub(crate) mod restore;
pub(crate) mod salvage;
mod shelves;
mod timekeeping;

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{self, ListCampaignsRequest, ListCampaignsResponse};
use longbox_rules::{Reason, Refusal, Ruleset, Viewer, names};
use longbox_store::{Listing, Log, LogId};
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::access::limits::{Limits, Usage};
use crate::calls::changes::keep_indexes_up;
use crate::calls::paging;
use crate::heavy::{Cores, HeavyReads};
use crate::history::{self, History};
use crate::library::shelves::Shelves;
use crate::loaded::owner;
use crate::loaded::recent::Followers;
use crate::state::State;
use crate::state::entry::Entry;
use crate::{Caller, Campaign, Outside, System, faults};

/// What a [`Library`] can be tuned with.
#[derive(Clone)]
pub struct Options {
    /// The clock and randomness.
    pub outside: Arc<dyn Outside>,
    /// The commits between snapshots.
    pub snapshot_interval: NonZeroU64,
    /// How many cores heavy reads may use.
    pub cores: NonZeroUsize,
    /// How much seats and strangers may ask.
    pub limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            outside: Arc::new(System),
            snapshot_interval: const { NonZeroU64::new(256).expect("not zero") },
            cores: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            limits: Limits::default(),
        }
    }
}

/// The campaigns in one store.
pub struct Library {
    pub(crate) log: Arc<dyn Log>,
    pub(crate) games: Vec<Arc<Ruleset>>,
    pub(crate) options: Options,
    shelves: Shelves,
    usage: Arc<Usage>,
    pub(crate) closing: CancellationToken,
    cores: Arc<Cores>,
    /// Told of each alarm that this server sets.
    timekeeper: Arc<Notify>,
    pub(crate) damaged_in_last_backup: Arc<AtomicUsize>,
}

impl Library {
    /// The campaigns in `log`, which may be of any of `games`.
    pub fn new(log: Arc<dyn Log>, mut games: Vec<Ruleset>, options: Options) -> Self {
        Ruleset::introduce(&mut games);
        Self {
            log,
            games: games.into_iter().map(Arc::new).collect(),
            cores: Arc::new(Cores::new(options.cores)),
            usage: Arc::new(Usage::new(&options.limits)),
            options,
            shelves: Shelves::default(),
            timekeeper: Arc::default(),
            closing: CancellationToken::new(),
            damaged_in_last_backup: Arc::default(),
        }
    }

    /// The games that a campaign may be of.
    pub fn games(&self) -> impl Iterator<Item = &Ruleset> {
        self.games.iter().map(Arc::as_ref)
    }

    /// How much seats and strangers may ask.
    pub fn limits(&self) -> &Limits {
        &self.options.limits
    }

    /// Ends every stream, present and future. Commands are still served.
    pub fn end_streams(&self) {
        self.closing.cancel();
    }

    /// Waits until [`end_streams`](Self::end_streams) has been called.
    pub async fn closing(&self) {
        self.closing.cancelled().await;
    }

    /// Whether it has been.
    pub fn is_closing(&self) -> bool {
        self.closing.is_cancelled()
    }

    /// Whether commands can be logged.
    pub fn is_writable(&self) -> bool {
        self.log.is_writable()
    }

    /// Why they cannot, if the store can say so in words that anyone may read.
    pub fn why_not_writable(&self) -> Option<&'static str> {
        self.log.why_not_writable()
    }

    /// How many campaigns are loaded.
    pub fn loaded(&self) -> usize {
        self.shelves.count()
    }

    /// How many streams are open.
    pub fn open_streams(&self) -> usize {
        self.usage.open_streams()
    }

    /// Lets go of the campaigns that have had no call for `idle` and have no stream.
    pub fn unload_idle(&self, idle: Duration) {
        self.shelves.unload(idle);
        self.usage.forget_the_idle();
    }

    /// Removes a retired campaign for good.
    pub async fn delete(&self, caller: &Caller, name: &str) -> Result<(), Refusal> {
        let id = match caller.home() {
            None => {
                caller.admin_only("delete campaigns")?;
                self.find(name).await?
            }
            Some(_) => {
                let campaign = self.open(caller, name).await?;
                let (present, viewer) = campaign.now(caller)?;
                if !present.state.lasting.organisers.is_owner(viewer.seat) {
                    caller.admin_only("delete a campaign that you did not make")?;
                }
                campaign.history.id
            }
        };
        let campaign = match self.load(id).await {
            Ok(campaign) if !campaign.present().state.lasting.is_retired => {
                return Err(Refusal::new(
                    Reason::CampaignNotRetired,
                    "Only a retired campaign can be deleted.",
                    "`longbox campaign retire NAME` first, and export it if you want a copy.",
                ));
            }
            // One that cannot be read cannot be retired either.
            Err(refusal) if refusal.reason == Reason::StoreDamaged => None,
            loaded => Some(loaded?),
        };
        self.log.delete(id).await.map_err(faults::store)?;
        campaign
            .iter()
            .for_each(|campaign| self.shelves.evict(campaign));
        Ok(())
    }

    /// A page of the campaigns that a caller's token is good for.
    pub async fn list(
        &self,
        caller: &Caller,
        request: &ListCampaignsRequest,
    ) -> Result<ListCampaignsResponse, Refusal> {
        if let Caller::Seat(_) = caller {
            let own = self.open(caller, "").await?;
            let campaigns = [
                vec![own.summary(caller)?],
                self.all_made_by(caller, &own).await,
            ]
            .concat();
            return Ok(ListCampaignsResponse {
                campaigns,
                next_page_token: String::new(),
            });
        }
        let size = paging::size(request.page_size);
        let mut listings = self.listings(&request.page_token, size + 1).await?;
        let mut page = ListCampaignsResponse::default();
        if listings.len() > size {
            listings.truncate(size);
            page.next_page_token.clone_from(&listings[size - 1].name);
        }
        for Listing { name, id } in listings {
            // One campaign that cannot be read must not hide the rest.
            let summary = self.peek(id).await;
            page.campaigns
                .push(summary.unwrap_or_else(|refusal| v1::Campaign {
                    name,
                    fault: refusal.message,
                    ..v1::Campaign::default()
                }));
        }
        Ok(page)
    }

    /// What waits on the admin in a campaign, without keeping it loaded.
    pub async fn admins_inbox(
        &self,
        caller: &Caller,
        name: &str,
    ) -> Result<Vec<v1::InboxItem>, Refusal> {
        caller.admin_only("read the admin's inbox")?;
        let id = self.find(name).await?;
        let state = match self.shelves.has(id) {
            true => self.load(id).await?.present().state.clone(),
            false => self.read_to_head(id).await?.1,
        };
        faults::contained(|| Ok(state.inbox(&Viewer::admin())))
    }

    pub(crate) async fn listings(
        &self,
        after: &str,
        limit: usize,
    ) -> Result<Vec<Listing>, Refusal> {
        self.log.listings(after, limit).await.map_err(faults::store)
    }

    pub(crate) async fn find(&self, name: &str) -> Result<LogId, Refusal> {
        let folded = names::fold(name);
        let Some(id) = self.log.find(&folded).await.map_err(faults::store)? else {
            let message = format!("There is no campaign called {}.", names::shown(name));
            let hint =
                "`longbox campaign list` shows them, and `longbox campaign use NAME` picks one.";
            return Err(Refusal::new(Reason::UnknownCampaign, message, hint));
        };
        Ok(id)
    }

    async fn only_campaign(&self) -> Result<LogId, Refusal> {
        let (message, hint) = match self.listings("", 2).await?.as_slice() {
            [only] => return Ok(only.id),
            [] => (
                "This server has no campaigns yet.",
                "`longbox campaign new NAME --game GAME` starts one.",
            ),
            _ => (
                "No campaign is named, and this server has several.",
                "`longbox campaign list` shows them, and `longbox campaign use NAME` picks one.",
            ),
        };
        Err(Refusal::new(Reason::UnknownCampaign, message, hint))
    }

    pub(crate) async fn load(&self, id: LogId) -> Result<Campaign, Refusal> {
        let deleted = || {
            Refusal::new(
                Reason::UnknownCampaign,
                "The campaign has been deleted.",
                "`longbox campaign list` shows those that are left.",
            )
        };
        self.load_if_listed(id).await?.ok_or_else(deleted)
    }

    /// A campaign, caught up with whatever other servers have written to it.
    async fn load_if_listed(&self, id: LogId) -> Result<Option<Campaign>, Refusal> {
        loop {
            if !self.shelves.has(id) && !self.log.is_listed(id).await.map_err(faults::store)? {
                return Ok(None);
            }
            let campaign = self
                .shelves
                .slot(id)
                .get_or_try_init(|| self.start(id))
                .await?
                .clone();
            if campaign.catch_up().await? {
                return Ok(Some(campaign));
            }
            self.shelves.evict(&campaign);
        }
    }

    async fn start(&self, id: LogId) -> Result<Campaign, Refusal> {
        let (history, state) = self.read_to_head(id).await?;
        tracing::debug!(%id, revision = state.revision(), "campaign loaded");
        self.shelves.label(names::fold(&state.lasting.name), id);
        let outside = Arc::clone(&self.options.outside);
        let followers = Followers::default();
        let (inbox, watching) = owner::spawn(
            history.clone(),
            state,
            Arc::clone(&outside),
            followers.clone(),
            Arc::clone(&self.timekeeper),
            self.options.limits.daily_bytes,
        )
        .await?;
        let heavy_reads = Arc::new(HeavyReads::new(Arc::clone(&self.cores), id));
        let mut chores = JoinSet::new();
        chores.spawn(keep_indexes_up(
            history.clone(),
            watching.clone(),
            Arc::clone(&heavy_reads),
        ));
        Ok(Campaign {
            is_shared: self.log.is_shared(),
            home: None,
            history,
            outside,
            inbox,
            watching,
            followers,
            closing: self.closing.child_token(),
            heavy_reads,
            _chores: Arc::new(chores),
            usage: Arc::clone(&self.usage),
        })
    }

    /// A campaign in brief, without keeping it loaded.
    async fn peek(&self, id: LogId) -> Result<v1::Campaign, Refusal> {
        if self.shelves.has(id) {
            return self.load(id).await?.summary(&Caller::Admin);
        }
        Ok(self.read_to_head(id).await?.1.summary(&Viewer::admin()))
    }

    async fn read_to_head(&self, id: LogId) -> Result<(History, State), Refusal> {
        let history = self.history(id).await?;
        let head = self.log.head(id).await.map_err(faults::store)?;
        let state = history.state_at(head).await?;
        Ok((history, state))
    }

    /// A log, with the rules of the game that its first commit names.
    pub(crate) async fn history(&self, id: LogId) -> Result<History, Refusal> {
        let first = Entry::decode(
            1,
            history::records(&*self.log, id, 0, 1).await?.swap_remove(0),
        )?;
        Ok(History {
            log: Arc::clone(&self.log),
            id,
            rules: rules_named_in(&first, &self.games)?,
            snapshot_interval: self.options.snapshot_interval.get(),
        })
    }
}

/// The rules of the game that a log's first commit names.
fn rules_named_in(first: &Entry, games: &[Arc<Ruleset>]) -> Result<Arc<Ruleset>, Refusal> {
    let Some(Fact::CampaignCreated(created)) = first.facts().next() else {
        return Err(faults::damaged(
            "Revision 1 does not create a campaign.".to_owned(),
        ));
    };
    let Some(rules) = games.iter().find(|game| game.id == created.game) else {
        let message = format!(
            "This longbox does not know the game {}.",
            names::shown(&created.game)
        );
        return Err(faults::newer(message));
    };
    Ok(Arc::clone(rules))
}
