//! Table lines. Each is read, and passed to the typed call that does the same.

use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{
    self, Given, ListChangesRequest, ListSeatsRequest, RunLineRequest, RunLineResponse,
    SubmitResponse, Viewpoint,
};
use longbox_rules::language::{Lookup, Request};
use longbox_rules::{Refusal, Viewer};

use crate::decide::Route;
use crate::owner::Job;
use crate::state::State;
use crate::views::bookmarks_page;
use crate::{Caller, Campaign};

impl Campaign {
    /// Runs a table line.
    pub async fn run_line(
        &self,
        caller: &Caller,
        request: RunLineRequest,
    ) -> Result<RunLineResponse, Refusal> {
        Ok(match self.history.rules.language.read(&request.line)? {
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
                let name = self.present().state.standing.name.clone();
                let answer = move |state: &State, viewer: &Viewer| {
                    let mut response = state.table.answer(viewer, state.revision(), &question)?;
                    response.reply = match response.reply {
                        Some(Reply::Table(table)) => {
                            Some(Reply::Table(state.captioned(table, name)))
                        }
                        Some(Reply::Choices(all)) => {
                            Some(Reply::Choices(state.page_of_choices(all, u32::MAX, "")?))
                        }
                        other => other,
                    };
                    Ok(response)
                };
                self.view(caller, Some(viewpoint), answer).await?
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
        })
    }

    /// Help on the game's verbs.
    pub fn help(&self, verb: &str) -> Result<v1::Help, Refusal> {
        self.history.rules.language.help(verb)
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
            Lookup::Bookmarks => {
                let read = move |state: &State, _: &Viewer| bookmarks_page(state, page_size, "");
                Reply::Bookmarks(self.view(caller, viewpoint, read).await?)
            }
        })
    }
}
