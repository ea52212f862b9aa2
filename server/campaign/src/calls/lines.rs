//! Table lines. Each is read, and passed to the typed call that does the same.

use longbox_documents::render;
use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{
    self, CommitFilter, Given, ListChangesRequest, ListSeatsRequest, Markup, RunLineRequest,
    RunLineResponse, SubmitResponse, Viewpoint,
};
use longbox_rules::verbs::{Lookup, Request};
use longbox_rules::{Refusal, Viewer};

use crate::calls::paging;
use crate::calls::views::{bookmarks_page, page_of_choices};
use crate::decide::Route;
use crate::loaded::job::Job;
use crate::state::State;
use crate::{Caller, Campaign};

impl Campaign {
    /// Runs a table line.
    pub async fn run_line(
        &self,
        caller: &Caller,
        request: RunLineRequest,
    ) -> Result<RunLineResponse, Refusal> {
        let scene = request.scene.clone();
        self.run_line_in(caller, request, &scene).await
    }

    /// Runs a table line as if it ended in `--scene SCENE`, unless it says otherwise.
    pub async fn run_line_in(
        &self,
        caller: &Caller,
        request: RunLineRequest,
        scene: &str,
    ) -> Result<RunLineResponse, Refusal> {
        let (line, markup) = (request.line.clone(), request.markup());
        let answered = self.answer_line(caller, request, scene).await;
        let mut response =
            answered.map_err(|refusal| self.history.rules.language.blame(&line, refusal))?;
        match &response.reply {
            // Not a heavy read, which would be refused if the command had ended its author's seat.
            Some(Reply::Commit(commit)) => {
                response.rendered = render::commit(commit, markup);
                response.aside = self.aside_to_author(commit, markup).await?;
            }
            // A recap is rendered as it is written.
            Some(Reply::Recap(_)) => {}
            _ if markup == Markup::Unspecified => {}
            _ => {
                let rendered = move || RunLineResponse {
                    rendered: render::reply(&response, markup),
                    ..response
                };
                return self.work_out(caller, rendered).await;
            }
        }
        Ok(response)
    }

    async fn answer_line(
        &self,
        caller: &Caller,
        request: RunLineRequest,
        scene: &str,
    ) -> Result<RunLineResponse, Refusal> {
        let language = &self.history.rules.language;
        let refusal = match language.read(&request.line) {
            Ok(command @ Request::Command(_)) => {
                return self.answer_request(caller, command, &request, scene).await;
            }
            // The owner reads it again, against the very table that it is decided at.
            Err(_) if language.is_a_command_with_names(&request.line) => {
                return self.give_line(caller, None, request, scene).await;
            }
            Ok(asked) => match self.answer_request(caller, asked, &request, scene).await {
                Ok(response) => return Ok(response),
                Err(refusal) => refusal,
            },
            Err(refusal) => refusal,
        };
        let line = request.line.clone();
        let reread = move |state: &State, viewer: &Viewer| {
            (state.table).reread(&state.rules.language, viewer, &line, refusal)
        };
        let meant = self.view(caller, None, reread).await?;
        self.answer_request(caller, meant, &request, scene).await
    }

    async fn give_line(
        &self,
        caller: &Caller,
        command: Option<v1::Command>,
        request: RunLineRequest,
        scene: &str,
    ) -> Result<RunLineResponse, Refusal> {
        let job = Job {
            caller: caller.clone(),
            given: Given {
                command,
                line: request.line,
            },
            request_id: request.request_id,
            expected_revision: request.expected_revision,
            route: Route::Table,
            scene: scene.to_owned(),
            picture: None,
        };
        let SubmitResponse {
            commit,
            outcome,
            repeated,
            ..
        } = match request.validate_only {
            true => self.rehearse(job).await?,
            false => self.give(job).await?,
        };
        Ok(RunLineResponse {
            outcome,
            repeated,
            reply: commit.map(Reply::Commit),
            ..RunLineResponse::default()
        })
    }

    async fn answer_request(
        &self,
        caller: &Caller,
        mut asked: Request,
        request: &RunLineRequest,
        scene: &str,
    ) -> Result<RunLineResponse, Refusal> {
        asked.default_to_scene(scene);
        Ok(match asked {
            Request::Command(command) => {
                (self.give_line(caller, Some(*command), request.clone(), scene)).await?
            }
            Request::Question(question, viewpoint) => {
                let name = self.present().state.lasting.name.clone();
                let answer = move |state: &State, viewer: &Viewer| {
                    let mut response = state.table.answer(viewer, state.revision(), &question)?;
                    response.reply = match response.reply {
                        Some(Reply::Table(table)) => {
                            Some(Reply::Table(state.captioned(table, name, viewer)))
                        }
                        Some(Reply::Choices(all)) => {
                            Some(Reply::Choices(page_of_choices(all, u32::MAX, "")?))
                        }
                        other => other,
                    };
                    Ok(response)
                };
                self.view(caller, Some(viewpoint), answer).await?
            }
            Request::Lookup(lookup, viewpoint) => {
                self.look_up(caller, lookup, viewpoint, request.markup())
                    .await?
            }
            Request::Odds(request) => {
                let v1::GetOddsResponse { outcome, odds } = self.odds(caller, *request).await?;
                let reply = odds.map(|odds| match odds {
                    Odds::Distribution(distribution) => Reply::Distribution(distribution),
                    Odds::Prospects(prospects) => Reply::Prospects(prospects),
                });
                RunLineResponse {
                    outcome,
                    reply,
                    ..RunLineResponse::default()
                }
            }
            Request::Simulate(request) => self.simulation(caller, *request).await?.into_reply(),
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

    /// The verb with just this name, in full.
    pub fn verb_help(&self, name: &str) -> Option<v1::VerbHelp> {
        self.history.rules.language.verb_help(name)
    }

    /// Whether the game has a verb with just this name.
    pub fn has_verb(&self, name: &str) -> bool {
        (self.history.rules.language.verbs()).any(|verb| verb.name == name)
    }

    /// A line's verb, with what it gives each parameter.
    pub fn form_of(&self, line: &str) -> Result<v1::Form, Refusal> {
        self.history.rules.language.form_of(line)
    }

    /// Ways to finish the last word of a line, in a scene or with `""` the caller's current one.
    pub async fn complete(
        &self,
        caller: &Caller,
        line: String,
        scene: &str,
    ) -> Result<v1::CompleteLineResponse, Refusal> {
        self.view(caller, in_scene(scene), move |state, viewer| {
            Ok(state.table.complete(viewer, &state.rules.language, &line))
        })
        .await
    }

    /// A page of the values that one of a verb's parameters could take.
    pub async fn candidates(
        &self,
        caller: &Caller,
        request: v1::ListCandidatesRequest,
    ) -> Result<v1::ListCandidatesResponse, Refusal> {
        self.view(caller, in_scene(&request.scene), move |state, viewer| {
            let all = state
                .table
                .candidates(viewer, &state.rules.language, &request)?;
            let (candidates, next_page_token) =
                paging::cut(all, request.page_size, &request.page_token)?;
            Ok(v1::ListCandidatesResponse {
                candidates,
                next_page_token,
            })
        })
        .await
    }

    /// Answers a line that asks about the campaign or its log, with as much as one page holds.
    async fn look_up(
        &self,
        caller: &Caller,
        lookup: Lookup,
        viewpoint: Viewpoint,
        markup: Markup,
    ) -> Result<RunLineResponse, Refusal> {
        let (viewpoint, page_size) = (Some(viewpoint), u32::MAX);
        let mut rendered = String::new();
        let reply = match lookup {
            Lookup::Log {
                last,
                characters,
                text,
            } => {
                let filter = CommitFilter {
                    characters,
                    text,
                    ..CommitFilter::default()
                };
                Reply::Commits(
                    self.log_at(caller, viewpoint.unwrap_or_default(), last, filter)
                        .await?,
                )
            }
            Lookup::Recap { scenario, full } => {
                let post = self
                    .recap_at(caller, viewpoint.unwrap_or_default(), scenario, full)
                    .await?;
                rendered = render::post(&post, markup);
                Reply::Recap(v1::Recap {
                    text: post.plain_text(),
                })
            }
            Lookup::Notes { text, all } => {
                let request = v1::ListNotesRequest {
                    viewpoint,
                    text,
                    all_authors: all,
                    ..Default::default()
                };
                Reply::Notes(self.notes(caller, request).await?)
            }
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
            Lookup::Inbox => {
                let request = v1::GetInboxRequest {
                    viewpoint,
                    page_size,
                    ..Default::default()
                };
                Reply::Inbox(self.inbox(caller, request).await?)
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
        };
        Ok(RunLineResponse {
            outcome: match &reply {
                Reply::Inbox(inbox) => inbox.items.len().to_string(),
                _ => String::new(),
            },
            reply: Some(reply),
            rendered,
            ..RunLineResponse::default()
        })
    }
}

fn in_scene(scene: &str) -> Option<Viewpoint> {
    (!scene.is_empty()).then(|| Viewpoint {
        scene: scene.to_owned(),
        ..Viewpoint::default()
    })
}
