//! A server's campaigns: finding them, and loading each on first use.

use std::collections::HashMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{self, ListCampaignsRequest, ListCampaignsResponse};
use longbox_rules::{Reason, Refusal, Ruleset, Viewer, names};
use longbox_store::{Listing, Log, LogId};
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use crate::caller::{Pass, bad_token};
use crate::entry::Entry;
use crate::history::{self, History};
use crate::spare_time::SpareTime;
use crate::state::State;
use crate::{Caller, Campaign, Outside, System, faults, owner, paging};

/// What a [`Library`] can be tuned with.
#[derive(Clone)]
pub struct Options {
    /// The clock and randomness.
    pub outside: Arc<dyn Outside>,
    /// The commits between snapshots, and so the most that are folded to reach any revision.
    pub snapshot_interval: NonZeroU64,
    /// How many threads odds and simulations may use.
    pub cores: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            outside: Arc::new(System),
            snapshot_interval: const { NonZeroU64::new(256).expect("not zero") },
            cores: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }
}

/// The campaigns in one store.
pub struct Library {
    pub(crate) log: Arc<dyn Log>,
    pub(crate) games: Vec<Arc<Ruleset>>,
    pub(crate) options: Options,
    shelves: Mutex<Shelves>,
    closing: CancellationToken,
    spare_time: Arc<SpareTime>,
}

/// Locked only to look something up, never while loading: one slow campaign holds up no other.
#[derive(Default)]
struct Shelves {
    ids: HashMap<String, LogId>,
    loaded: HashMap<LogId, Arc<OnceCell<Campaign>>>,
}

impl Library {
    /// The campaigns in `log`, which may be of any of `games`.
    pub fn new(log: Arc<dyn Log>, mut games: Vec<Ruleset>, options: Options) -> Self {
        Ruleset::introduce(&mut games);
        Self {
            log,
            games: games.into_iter().map(Arc::new).collect(),
            spare_time: Arc::new(SpareTime::new(options.cores)),
            options,
            shelves: Mutex::default(),
            closing: CancellationToken::new(),
        }
    }

    /// Ends every stream, present and future. Commands are still served.
    pub fn end_streams(&self) {
        self.closing.cancel();
    }

    /// Whether commands can be logged.
    pub fn is_writable(&self) -> bool {
        self.log.is_writable()
    }

    /// The caller that a seat's token makes; for a bridge, perhaps speaking for another seat.
    pub async fn admit(&self, token: &str, speaker: Option<String>) -> Result<Caller, Refusal> {
        let pass = Pass::from_token(token, speaker)?;
        let id = pass.campaign;
        if self.loaded(id).is_none() && !self.log.is_listed(id).await.map_err(faults::store)? {
            return Err(bad_token());
        }
        let caller = Caller::Seat(pass);
        self.load(id).await?.now(&caller)?;
        Ok(caller)
    }

    /// The campaign that a caller means by `name`, loaded if need be.
    pub async fn open(&self, caller: &Caller, name: &str) -> Result<Campaign, Refusal> {
        let pass = match caller {
            Caller::Admin if name.is_empty() => {
                return self.load(self.only_campaign().await?).await;
            }
            Caller::Admin => return self.load(self.find(name).await?).await,
            Caller::Seat(pass) => pass,
        };
        let campaign = self.load(pass.campaign).await?;
        let own_name = campaign.present().state.standing.name.clone();
        // The same answer whether or not the other campaign exists.
        if !name.is_empty() && names::fold(name) != names::fold(&own_name) {
            let message = format!("This token is for {} alone.", names::shown(&own_name));
            return Err(Refusal::new(
                Reason::NotAllowed,
                message,
                "Name that campaign, or use another token.",
            ));
        }
        Ok(campaign)
    }

    /// A page of the campaigns that a caller's token is good for.
    pub async fn list(
        &self,
        caller: &Caller,
        request: &ListCampaignsRequest,
    ) -> Result<ListCampaignsResponse, Refusal> {
        if let Caller::Seat(_) = caller {
            let campaigns = vec![self.open(caller, "").await?.summary(caller)?];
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
            page.campaigns.push(summary.unwrap_or(v1::Campaign {
                name,
                ..v1::Campaign::default()
            }));
        }
        Ok(page)
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn listings(&self, after: &str, limit: usize) -> Result<Vec<Listing>, Refusal> {
        self.log.listings(after, limit).await.map_err(faults::store)
    }

    pub(crate) async fn find(&self, name: &str) -> Result<LogId, Refusal> {
        let folded = names::fold(name);
        if let Some(&id) = self.shelves().ids.get(&folded) {
            return Ok(id);
        }
        let Some(id) = self.log.find(&folded).await.map_err(faults::store)? else {
            let message = format!("There is no campaign called {}.", names::shown(name));
            let hint =
                "`longbox campaign list` shows them, and `longbox campaign use NAME` picks one.";
            return Err(Refusal::new(Reason::UnknownCampaign, message, hint));
        };
        self.shelves().ids.insert(folded, id);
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
        let slot = Arc::clone(self.shelves().loaded.entry(id).or_default());
        let loading = slot.get_or_try_init(async || {
            let (history, state) = self.read_to_head(id).await?;
            tracing::debug!(%id, revision = state.revision(), "campaign loaded");
            let outside = Arc::clone(&self.options.outside);
            let (inbox, watching) =
                owner::spawn(history.clone(), state, Arc::clone(&outside)).await?;
            Ok(Campaign {
                history,
                outside,
                inbox,
                watching,
                closing: self.closing.clone(),
                spare_time: Arc::clone(&self.spare_time),
            })
        });
        loading.await.cloned()
    }

    fn loaded(&self, id: LogId) -> Option<Campaign> {
        self.shelves().loaded.get(&id)?.get().cloned()
    }

    /// A campaign in brief, without keeping it loaded.
    async fn peek(&self, id: LogId) -> Result<v1::Campaign, Refusal> {
        match self.loaded(id) {
            Some(campaign) => campaign.summary(&Caller::Admin),
            None => Ok(self.read_to_head(id).await?.1.summary(&Viewer::admin())),
        }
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
        let Some(Fact::CampaignCreated(created)) = first.facts().next() else {
            return Err(faults::damaged(
                "Revision 1 does not create a campaign.".to_owned(),
            ));
        };
        let Some(rules) = self.games.iter().find(|game| game.id == created.game) else {
            let message = format!(
                "This longbox does not know the game {}.",
                names::shown(&created.game)
            );
            return Err(faults::newer(message));
        };
        Ok(History {
            log: Arc::clone(&self.log),
            id,
            rules: Arc::clone(rules),
            snapshot_interval: self.options.snapshot_interval.get(),
        })
    }
}
