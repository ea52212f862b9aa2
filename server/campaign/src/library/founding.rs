//! Making campaigns: new, forked or imported.
//!
//! Each is written as a draft log that nobody can find, and then listed under its name in one step.
//! So it is all or nothing, even across a crash.

use std::sync::Arc;

use longbox_ledger::Opened;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    AdoptHistory, Command, CreateCampaign, CreateCampaignRequest, ForkCampaignRequest, Given,
    ImportCampaignRequest,
};
use longbox_rules::{Reason, Refusal, SceneId, names};
use longbox_store::{LogId, StoreError};
use tokio_stream::{Stream, StreamExt};

use crate::decide::{Past, Route, Supplies};
use crate::library::draft::DraftLog;
use crate::loaded::retries;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::organisers::within_quota;
use crate::state::seats::Author;
use crate::{Caller, Campaign, Library, faults};

/// A new campaign's name and first own command.
struct Founding {
    name: String,
    command: Command,
    request_id: String,
    /// It takes a history "up to now", which may have moved on by the time of a retry.
    open_ended: bool,
}

impl Founding {
    fn new(
        name: &str,
        request_id: String,
        action: impl FnOnce(String) -> Action,
    ) -> Result<Self, Refusal> {
        retries::check_request_id(&request_id)?;
        let name = names::checked_name("campaign", name)?;
        if matches!(name.as_str(), "." | "..") {
            let message = format!("A campaign cannot be called `{name}`.");
            let hint = "A browser would take that for a folder; choose another name.";
            return Err(Refusal::bad_value(message, hint));
        }
        let command = Command {
            action: Some(action(name.clone())),
            ..Command::default()
        };
        Ok(Self {
            name,
            command,
            request_id,
            open_ended: false,
        })
    }
}

impl Library {
    /// Starts a campaign.
    pub async fn create(
        &self,
        caller: &Caller,
        request: CreateCampaignRequest,
    ) -> Result<Campaign, Refusal> {
        let founder = self.founder(caller, "make campaigns").await?;
        let rules = names::choose(
            "game",
            &request.game,
            self.games.iter().map(|game| (game.id, game)),
        )?;
        let game = rules.id.to_owned();
        let founding = Founding::new(&request.name, request.request_id, |name| {
            CreateCampaign {
                name,
                game,
                founder,
            }
            .into()
        })?;
        self.found(caller, founding, async |_| {
            Ok(State::empty(Arc::clone(rules)))
        })
        .await
    }

    /// Starts a campaign from another's history.
    pub async fn fork(
        &self,
        caller: &Caller,
        request: ForkCampaignRequest,
    ) -> Result<Campaign, Refusal> {
        let founder = self.founder(caller, "fork campaigns").await?;
        let storage_mib = founder.as_ref().map(|it| it.storage_mib);
        let adopt = |name| {
            AdoptHistory {
                name,
                founder,
                imported: false,
            }
            .into()
        };
        let mut founding = Founding::new(&request.name, request.request_id, adopt)?;
        founding.open_ended = request
            .viewpoint
            .as_ref()
            .is_none_or(|viewpoint| viewpoint.moment.is_none());
        let source = self.open(caller, &request.campaign).await?;
        let whole = request
            .viewpoint
            .as_ref()
            .is_none_or(|viewpoint| viewpoint.seat.is_empty());
        source
            .now(caller)?
            .1
            .referee_of(SceneId::BENCH, "fork a campaign")?;
        let (past, _) = source.look(caller, request.viewpoint).await?;
        storage_mib.map_or(Ok(()), |storage_mib| {
            within_quota(past.lasting.stored_bytes.total, storage_mib)
        })?;
        let through = past.revision();
        if through == 0 || !whole {
            let hint = "Give revision 1 or later, and no seat.";
            return Err(Refusal::bad_value(
                "A fork takes the whole of a history up to some commit.",
                hint,
            ));
        }
        self.found(caller, founding, async |draft| {
            while draft.head < through {
                let mut records = Vec::new();
                for sealed in source.history.sealed_page(draft.head, through).await? {
                    let revision = sealed.link().revision;
                    // The dice secrets stay behind, or a what-if could foretell the real rolls.
                    let opened =
                        Opened::of(&sealed).map_err(|fault| faults::stored(revision, &fault))?;
                    records.push(opened.withholding(|_| true).encode());
                }
                draft.append(records).await?;
            }
            let state = self.history(draft.id).await?.state_at(through).await?;
            let is_named =
                |hash| (state.lasting.pictures.all()).any(|it| it.hash.parse() == Ok(hash));
            (source
                .history
                .pictures()
                .copy_to(&draft.pictures(), is_named))
            .await?;
            Ok(state)
        })
        .await
    }

    /// Verifies an archive, and starts a campaign from it.
    pub async fn import(
        &self,
        caller: &Caller,
        mut pieces: impl Stream<Item = Result<ImportCampaignRequest, Refusal>> + Unpin,
    ) -> Result<Campaign, Refusal> {
        caller.admin_only("import campaigns")?;
        let first = pieces.try_next().await?.unwrap_or_default();
        let adopt = |name| {
            AdoptHistory {
                name,
                imported: true,
                founder: None,
            }
            .into()
        };
        let founding = Founding::new(&first.name, first.request_id, adopt)?;
        let rest = pieces.map(|piece| piece.map(|piece| piece.data));
        let archive = tokio_stream::once(Ok(first.data)).chain(rest);
        let fill = async |draft: &mut DraftLog| self.fill_from_archive(draft, archive).await;
        self.found(caller, founding, fill).await
    }

    /// Lets `fill` write the history that a campaign takes over, then adds its first own commit.
    async fn found(
        &self,
        caller: &Caller,
        founding: Founding,
        fill: impl AsyncFnOnce(&mut DraftLog) -> Result<State, Refusal>,
    ) -> Result<Campaign, Refusal> {
        let key = names::fold(&founding.name);
        if let Some(id) = self.log.find(&key).await.map_err(faults::store)? {
            // Refused before any work, unless this may be a retry.
            let (holder, _) = self.first_try(id, &founding).await?;
            // An organiser's was counted the first time, so it must make no second draft.
            if caller.home().is_some() {
                return Ok(holder);
            }
        }
        if let Some(home) = caller.home() {
            self.has_room_for_another(home).await?;
        }
        let _under_way = self.usage.start_upload(caller)?;
        let outside = &*self.options.outside;
        let mut draft = self.new_draft();
        let id = draft.id;
        let state = fill(&mut draft).await?;

        let given = Given {
            command: Some(founding.command.clone()),
            line: String::new(),
        };
        let supplies = Supplies {
            bridge: 0,
            outside,
            past: Past::default(),
            route: Route::Founding,
        };
        let first_own = state.draft(
            &Author::admin(),
            given,
            founding.request_id.clone(),
            &supplies,
        )?;
        draft.append(vec![first_own.record]).await?;
        if let Some(home) = caller.home() {
            self.count(caller, home, id).await?;
        }
        match self.log.list_as(id, &key).await {
            Ok(()) => self.load(id).await,
            Err(StoreError::NameTaken) => {
                let (holder, theirs) = self
                    .first_try(self.find(&founding.name).await?, &founding)
                    .await?;
                let (taken, offered) = (theirs.revision(), first_own.entry.revision());
                let comparable = taken == offered || (founding.open_ended && taken < offered);
                let same_history = comparable
                    && self
                        .history(id)
                        .await?
                        .entry(taken)
                        .await?
                        .header
                        .previous_hash
                        == theirs.header.previous_hash;
                if same_history {
                    Ok(holder)
                } else {
                    Err(retries::reused(taken))
                }
            }
            Err(error) => Err(faults::store(error)),
        }
    }

    /// The campaign that has the name and its first own commit, if this same request made them.
    async fn first_try(
        &self,
        id: LogId,
        founding: &Founding,
    ) -> Result<(Campaign, Entry), Refusal> {
        let holder = self.load(id).await?;
        let theirs = holder
            .history
            .entry(holder.present().state.lasting.first_own)
            .await?;
        if founding.request_id.is_empty() || theirs.header.request_id != founding.request_id {
            let message = format!(
                "There is already a campaign called {}.",
                names::shown(&founding.name)
            );
            return Err(Refusal::new(
                Reason::NameTaken,
                message,
                "Choose another name, or use that one.",
            ));
        }
        if theirs.given.command.as_ref() != Some(&founding.command) {
            return Err(retries::reused(theirs.revision()));
        }
        Ok((holder, theirs))
    }
}
