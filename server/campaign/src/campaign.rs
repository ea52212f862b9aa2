//! A loaded campaign: giving it commands, and looking at its table.

use std::sync::Arc;

use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{
    self, Given, ListBookmarksRequest, ListBookmarksResponse, ListChangesRequest,
    ListChoicesRequest, ListChoicesResponse, ListSeatsRequest, ListSettingsRequest,
    ListSettingsResponse, RunLineRequest, RunLineResponse, SubmitRequest, SubmitResponse,
    Viewpoint,
};
use longbox_rules::language::{Lookup, Request};
use longbox_rules::{Refusal, ScratchDice, Viewer};
use tokio::sync::{oneshot, watch};
use tokio_util::sync::CancellationToken;

use crate::decide::{Route, referee_only};
use crate::entry::Entry;
use crate::history::History;
use crate::limits::Usage;
use crate::owner::{Inbox, Job, Message, Present};
use crate::recent::Followers;
use crate::spare_time::SpareTime;
use crate::state::State;
use crate::{Caller, Outside, faults, paging, retries};

/// A handle to a loaded campaign. Every call answers with only what its caller's seat may see.
#[derive(Clone)]
pub struct Campaign {
    pub(crate) history: History,
    pub(crate) outside: Arc<dyn Outside>,
    pub(crate) inbox: Inbox,
    pub(crate) watching: watch::Receiver<Arc<Present>>,
    pub(crate) followers: Followers,
    pub(crate) closing: CancellationToken,
    pub(crate) spare_time: Arc<SpareTime>,
    pub(crate) usage: Arc<Usage>,
    /// Other servers write to its log too.
    pub(crate) is_shared: bool,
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
        if request.validate_only {
            return self.rehearse(caller, &request.command.unwrap_or_default());
        }
        self.give(Job {
            caller: caller.clone(),
            given: Given {
                command: request.command,
                line: String::new(),
            },
            request_id: request.request_id,
            expected_revision: request.expected_revision,
            route: Route::Table,
        })
        .await
    }

    /// What a command would do. A player could learn secrets that way, and leave no trace.
    fn rehearse(&self, caller: &Caller, command: &v1::Command) -> Result<SubmitResponse, Refusal> {
        let (present, viewer) = self.now(caller)?;
        referee_only(&viewer, "preview a command")?;
        let told = faults::contained(|| {
            present
                .state
                .table
                .decide(&viewer, command, &mut ScratchDice::default())
        })?;
        let commit = v1::Commit {
            events: viewer.sift(&told),
            ..v1::Commit::default()
        };
        Ok(SubmitResponse {
            commit: Some(commit),
            ..SubmitResponse::default()
        })
    }

    /// Ways to finish the last word of a line.
    pub fn complete(
        &self,
        caller: &Caller,
        line: &str,
    ) -> Result<v1::CompleteLineResponse, Refusal> {
        let (present, viewer) = self.now(caller)?;
        Ok(present
            .state
            .table
            .complete(&viewer, &self.history.rules.language, line))
    }

    /// A page of the sheets that the caller may see, as a roster.
    pub async fn export_roster(
        &self,
        caller: &Caller,
        request: v1::ExportRosterRequest,
    ) -> Result<v1::ExportRosterResponse, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint).await?;
        let mut roster = state.table.export_roster(&viewer);
        (roster.rows, roster.next_page_token) =
            paging::cut(roster.rows, request.page_size, &request.page_token)?;
        Ok(roster)
    }

    /// Runs a table line.
    pub async fn run_line(
        &self,
        caller: &Caller,
        request: RunLineRequest,
    ) -> Result<RunLineResponse, Refusal> {
        let mut response = match self.history.rules.language.read(&request.line)? {
            Request::Command(command) => {
                let job = Job {
                    caller: caller.clone(),
                    given: Given {
                        command: Some(*command),
                        line: request.line,
                    },
                    request_id: request.request_id,
                    expected_revision: request.expected_revision,
                    route: Route::Table,
                };
                let SubmitResponse {
                    commit,
                    outcome,
                    repeated,
                } = self.give(job).await?;
                RunLineResponse {
                    outcome,
                    repeated,
                    reply: commit.map(Reply::Commit),
                }
            }
            Request::Question(question, viewpoint) => {
                let (state, viewer) = self.look(caller, Some(viewpoint)).await?;
                let mut response = state.table.answer(&viewer, state.revision(), &question)?;
                if let Some(Reply::Table(table)) = &mut response.reply {
                    self.caption(table, &state);
                }
                response
            }
            Request::Lookup(lookup, viewpoint) => {
                let reply = Some(self.look_up(caller, lookup, viewpoint).await?);
                RunLineResponse {
                    reply,
                    ..RunLineResponse::default()
                }
            }
            Request::Odds(request) => {
                let v1::GetOddsResponse { outcome, odds } = self.odds(caller, *request).await?;
                let reply = odds.map(|odds| match odds {
                    Odds::Distribution(distribution) => Reply::Distribution(distribution),
                    Odds::Prospects(prospects) => Reply::Prospects(prospects),
                });
                RunLineResponse {
                    outcome,
                    repeated: false,
                    reply,
                }
            }
            Request::Simulate(request) => RunLineResponse {
                reply: Some(Reply::Simulation(self.simulation(caller, request).await?)),
                ..RunLineResponse::default()
            },
            Request::Help(help) => RunLineResponse {
                reply: Some(Reply::Help(help)),
                ..RunLineResponse::default()
            },
        };
        if let Some(Reply::Choices(all)) = &mut response.reply {
            (all.choices, all.next_page_token) =
                paging::cut(std::mem::take(&mut all.choices), u32::MAX, "")?;
        }
        Ok(response)
    }

    /// The table at a glance.
    pub async fn table(
        &self,
        caller: &Caller,
        viewpoint: Option<Viewpoint>,
    ) -> Result<v1::Table, Refusal> {
        let (state, viewer) = self.look(caller, viewpoint).await?;
        let mut table = state.table.view(&viewer);
        self.caption(&mut table, &state);
        Ok(table)
    }

    /// A character's sheet.
    pub async fn sheet(
        &self,
        caller: &Caller,
        name: &str,
        viewpoint: Option<Viewpoint>,
    ) -> Result<v1::Sheet, Refusal> {
        let (state, viewer) = self.look(caller, viewpoint).await?;
        Ok(v1::Sheet {
            revision: state.revision(),
            ..state.table.sheet(&viewer, name)?
        })
    }

    /// One of the game's reports.
    pub async fn report(
        &self,
        caller: &Caller,
        request: v1::GetReportRequest,
    ) -> Result<v1::Report, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint).await?;
        Ok(v1::Report {
            revision: state.revision(),
            ..state
                .table
                .report(&viewer, &request.name, &request.subject)?
        })
    }

    /// What a character can do now.
    pub async fn choices(
        &self,
        caller: &Caller,
        request: &ListChoicesRequest,
    ) -> Result<ListChoicesResponse, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint.clone()).await?;
        let all = state.table.choices(&viewer, &request.character)?;
        let (choices, next_page_token) =
            paging::cut(all.choices, request.page_size, &request.page_token)?;
        Ok(ListChoicesResponse {
            character_name: all.character_name,
            choices,
            next_page_token,
        })
    }

    /// The campaign's options.
    pub fn settings(
        &self,
        caller: &Caller,
        request: &ListSettingsRequest,
    ) -> Result<ListSettingsResponse, Refusal> {
        let all = self.now(caller)?.0.state.table.settings();
        let (settings, next_page_token) = paging::cut(all, request.page_size, &request.page_token)?;
        Ok(ListSettingsResponse {
            settings,
            next_page_token,
        })
    }

    /// A page of the bookmarks.
    pub fn bookmarks(
        &self,
        caller: &Caller,
        request: &ListBookmarksRequest,
    ) -> Result<ListBookmarksResponse, Refusal> {
        bookmarks_page(
            &self.now(caller)?.0.state,
            request.page_size,
            &request.page_token,
        )
    }

    /// A digest of the whole present state, secrets included, for checking that two ways of
    /// reaching it agree.
    pub fn state_digest(&self) -> longbox_ledger::Hash {
        longbox_ledger::Hash::of(&self.present().state.snapshot())
    }

    pub(crate) async fn give(&self, job: Job) -> Result<SubmitResponse, Refusal> {
        retries::check_request_id(&job.request_id)?;
        tracing::Span::current().record("request_id", &job.request_id);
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
        self.now(caller)
    }

    /// Answers a line that asks about the campaign or its log, with as much as one page holds.
    async fn look_up(
        &self,
        caller: &Caller,
        lookup: Lookup,
        viewpoint: Viewpoint,
    ) -> Result<Reply, Refusal> {
        let (viewpoint, page_size) = (Some(viewpoint), u32::MAX);
        Ok(match lookup {
            Lookup::Changes { character, field } => {
                let request = ListChangesRequest {
                    character,
                    field,
                    viewpoint,
                    page_size,
                    ..Default::default()
                };
                Reply::Changes(self.changes(caller, request).await?)
            }
            Lookup::Seats => Reply::Seats(
                self.seats(
                    caller,
                    ListSeatsRequest {
                        viewpoint,
                        page_size,
                        ..Default::default()
                    },
                )
                .await?,
            ),
            Lookup::Bookmarks => Reply::Bookmarks(bookmarks_page(
                &self.look(caller, viewpoint).await?.0,
                page_size,
                "",
            )?),
        })
    }

    fn caption(&self, table: &mut v1::Table, state: &State) {
        table
            .campaign
            .clone_from(&self.present().state.standing.name);
        table.revision = state.revision();
        table.hash = state.standing.head.hash.to_string();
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

fn bookmarks_page(
    state: &State,
    page_size: u32,
    page_token: &str,
) -> Result<ListBookmarksResponse, Refusal> {
    let (bookmarks, next_page_token) =
        paging::cut(state.standing.bookmarks.to_vec(), page_size, page_token)?;
    Ok(ListBookmarksResponse {
        bookmarks,
        next_page_token,
    })
}
