//! A server's campaigns: making them, finding them, and loading each on first use.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{
    self, Command, CreateCampaign, CreateCampaignRequest, Given, ListCampaignsRequest,
    ListCampaignsResponse,
};
use longbox_rules::{Reason, Refusal, Ruleset, Viewer, names};
use longbox_store::{Listing, Log, LogId, StoreError};
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use crate::entry::Entry;
use crate::history::{self, History};
use crate::state::State;
use crate::{Caller, Campaign, Outside, System, faults, owner, paging, retries};

/// What a [`Library`] can be tuned with.
#[derive(Clone)]
pub struct Options {
    /// The clock and randomness.
    pub outside: Arc<dyn Outside>,
    /// The commits between snapshots, and so the most that are folded to reach any revision.
    pub snapshot_interval: NonZeroU64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            outside: Arc::new(System),
            snapshot_interval: const { NonZeroU64::new(256).expect("not zero") },
        }
    }
}

/// The campaigns in one store.
pub struct Library {
    log: Arc<dyn Log>,
    games: Vec<Arc<Ruleset>>,
    options: Options,
    shelves: Mutex<Shelves>,
    closing: CancellationToken,
}

/// Locked only to look something up, never while loading: one slow campaign holds up no other.
#[derive(Default)]
struct Shelves {
    ids: HashMap<String, LogId>,
    loaded: HashMap<LogId, Arc<OnceCell<Campaign>>>,
}

impl Library {
    /// The campaigns in `log`, which may be of any of `games`.
    pub fn new(log: Arc<dyn Log>, games: Vec<Ruleset>, options: Options) -> Self {
        Self {
            log,
            games: games.into_iter().map(Arc::new).collect(),
            options,
            shelves: Mutex::default(),
            closing: CancellationToken::new(),
        }
    }

    /// Ends every subscription, present and future. Commands are still served.
    pub fn end_subscriptions(&self) {
        self.closing.cancel();
    }

    /// Whether commands can be logged.
    pub fn is_writable(&self) -> bool {
        self.log.is_writable()
    }

    /// Starts a campaign.
    pub async fn create(
        &self,
        caller: &Caller,
        request: CreateCampaignRequest,
    ) -> Result<Campaign, Refusal> {
        let Caller::Admin = caller;
        retries::check_request_id(&request.request_id)?;
        let name = names::checked_name("campaign", &request.name)?;
        let rules = names::choose(
            "game",
            &request.game,
            self.games.iter().map(|game| (game.id, game)),
        )?;
        let create = CreateCampaign {
            name: name.clone(),
            game: rules.id.to_owned(),
        };
        let command = Command {
            action: Some(create.into()),
            ..Command::default()
        };
        let given = Given {
            command: Some(command),
            line: String::new(),
        };
        let outside = &*self.options.outside;
        let first = State::empty(Arc::clone(rules)).draft(
            &Viewer::admin(),
            given,
            request.request_id,
            outside,
        )?;

        let id = LogId(u64::from_be_bytes(outside.random()));
        self.log
            .append(id, 1, vec![first.record])
            .await
            .map_err(faults::store)?;
        self.shelve(id, &name, &first.entry).await
    }

    /// Lists a finished draft under its name. If the name is taken, the draft is dropped, and the
    /// campaign that has the name is the answer only if this same request made it.
    async fn shelve(&self, id: LogId, name: &str, first_own: &Entry) -> Result<Campaign, Refusal> {
        match self.log.list_as(id, &names::fold(name)).await {
            Ok(()) => return self.load(id).await,
            Err(StoreError::NameTaken) => self.log.discard(id).await.map_err(faults::store)?,
            Err(error) => return Err(faults::store(error)),
        }
        let holder = self.load(self.find(name).await?).await?;
        let theirs = holder.history.entry(1).await?;
        if first_own.header.request_id.is_empty()
            || theirs.header.request_id != first_own.header.request_id
        {
            let message = format!("There is already a campaign called {}.", names::shown(name));
            return Err(Refusal::new(
                Reason::NameTaken,
                message,
                "Choose another name, or use that one.",
            ));
        }
        if theirs.given.command != first_own.given.command {
            return Err(retries::reused(theirs.revision()));
        }
        Ok(holder)
    }

    /// The campaign that a caller means by `name`, loaded if need be.
    pub async fn open(&self, caller: &Caller, name: &str) -> Result<Campaign, Refusal> {
        let id = match caller {
            Caller::Admin if name.is_empty() => self.only_campaign().await?,
            Caller::Admin => self.find(name).await?,
        };
        self.load(id).await
    }

    /// A page of the campaigns that a caller's token is good for.
    pub async fn list(
        &self,
        caller: &Caller,
        request: &ListCampaignsRequest,
    ) -> Result<ListCampaignsResponse, Refusal> {
        let Caller::Admin = caller;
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

    async fn find(&self, name: &str) -> Result<LogId, Refusal> {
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

    async fn load(&self, id: LogId) -> Result<Campaign, Refusal> {
        let slot = Arc::clone(self.shelves().loaded.entry(id).or_default());
        let loading = slot.get_or_try_init(async || {
            let (history, state) = self.read_to_head(id).await?;
            tracing::debug!(%id, revision = state.revision(), "campaign loaded");
            let (inbox, watching) =
                owner::spawn(history.clone(), state, Arc::clone(&self.options.outside)).await?;
            Ok(Campaign {
                history,
                inbox,
                watching,
                closing: self.closing.clone(),
            })
        });
        loading.await.cloned()
    }

    /// A campaign in brief, without keeping it loaded.
    async fn peek(&self, id: LogId) -> Result<v1::Campaign, Refusal> {
        let loaded = self
            .shelves()
            .loaded
            .get(&id)
            .and_then(|slot| slot.get().map(Campaign::present));
        match loaded {
            Some(present) => Ok(present.state.summary()),
            None => Ok(self.read_to_head(id).await?.1.summary()),
        }
    }

    async fn read_to_head(&self, id: LogId) -> Result<(History, State), Refusal> {
        let first = history::records(&*self.log, id, 0, 1).await?.swap_remove(0);
        let history = self.history(id, &Entry::decode(1, first)?)?;
        let head = self.log.head(id).await.map_err(faults::store)?;
        let state = history.state_at(head).await?;
        Ok((history, state))
    }

    /// The history of the log that begins with `first`.
    fn history(&self, id: LogId, first: &Entry) -> Result<History, Refusal> {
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
