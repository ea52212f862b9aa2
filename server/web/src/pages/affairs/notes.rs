//! Writing notes, and finding them again.

use axum::Form;
use axum::extract::Query;
use axum::response::IntoResponse;
use longbox_proto::v1::{Command, ListNotesRequest, NotePrivacy, Viewpoint, WriteNote};
use maud::{Markup, html};
use serde::Deserialize;

use super::{commands, parts};
use crate::gate::headers::NEXT;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::views::notes;

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    text: String,
    /// For those that did not fit in a later list.
    #[serde(default)]
    page: String,
}

pub async fn page(seated: Seated, Query(search): Query<Search>) -> Result<Markup, Problem> {
    let address = &seated.address;
    let request = ListNotesRequest {
        viewpoint: Some(Viewpoint {
            seat: address.eyes(),
            ..Viewpoint::default()
        }),
        text: search.text.trim().to_owned(),
        all_authors: true,
        page_token: search.page,
        ..ListNotesRequest::default()
    };
    let found = seated.campaign.notes(&seated.caller, request).await;
    let found = found.map_err(|refusal| Problem::page(refusal).with_way_back(address))?;
    let earlier = Filled::default()
        .with("text", &search.text)
        .with("page", &found.next_page_token);
    let content = html! {
        .panels {
            @if seated.can_act() { section.panel { h2 { "Write a note" } (writing(&seated)) } }
            section.panel #notes {
                h2 { "Notes so far" }
                (parts::asking(address, "/notes", "search", html! {
                    .arguments {
                        label { span { "Containing" } input type="search" name="text" value=(search.text); }
                        button { "Search" }
                    }
                }))
                @if found.notes.is_empty() {
                    p.faint { @if search.text.is_empty() { "There are none yet." } @else { "No note says that." } }
                }
                (notes::draw(&found.notes))
                @if !found.next_page_token.is_empty() { a href={ (address.link("/notes")) "&" (earlier.query()) } { "Earlier notes" } }
            }
        }
    };
    Ok(parts::still(&seated, "Notes", "story#notes", content))
}

pub async fn write(seated: Seated, Form(form): Form<Filled>) -> Result<impl IntoResponse, Problem> {
    let privacy = match form.own("readers") {
        "public" => NotePrivacy::Public,
        _ => NotePrivacy::Secret,
    };
    let note = WriteNote {
        text: form.own("text").replace("\r\n", "\n"),
        privacy: privacy.into(),
    };
    let command = Command {
        action: Some(note.into()),
        scene: seated.address.scene_word(),
        ..Command::default()
    };
    commands::submit(&seated, command, form.own("id")).await?;
    Ok([(NEXT, seated.address.link("/notes"))])
}

/// The choice is always spelled out, since what a note is by default depends on who writes it where.
fn writing(seated: &Seated) -> Markup {
    html! {
        form.stack #write-note data-post="/notes" {
            .field data-field="text" {
                label for="note" { "Note" }
                textarea #note name="text" rows="5" maxlength="10000" required {}
            }
            fieldset.field.choices {
                legend { "Who may read it" }
                label {
                    input type="radio" name="readers" value="secret" checked;
                    @if seated.is_referee() { "Referees only" } @else { "Only me and the referee" }
                }
                label { input type="radio" name="readers" value="public"; "Everyone" }
            }
            .buttons { button.primary { "Keep the note" } }
            div data-answer role="status" {}
        }
    }
}
