//! A character's sheet.

use axum::extract::{Path, Query};
use longbox_proto::v1::{self, SeatRole};
use longbox_rules::Refusal;
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::View;
use crate::views::pictures::{self, Links};
use crate::views::{board, frame, sheet};
use crate::words::parted;

async fn sheet_of(seated: &Seated, id: u32, view: View) -> Result<v1::Sheet, Refusal> {
    seated
        .campaign
        .sheet(&seated.caller, &format!("@{id}"), view.anywhere(seated))
        .await
}

pub async fn page(
    seated: Seated,
    Path((_, id)): Path<(String, u32)>,
    Query(view): Query<View>,
) -> Result<Markup, Problem> {
    let sheet = sheet_of(&seated, id, view).await.map_err(Problem::page)?;
    let figure = sheet.figure.clone().unwrap_or_default();
    let links = Links {
        seated: &seated,
        at: view.at,
    };
    let seat = seated.seat();
    let is_theirs =
        seated.is_referee() || (seat.role() == SeatRole::Player && seat.characters.contains(&id));
    let body = html! {
        header {
            (links.portrait(&figure))
            h1 { (figure.name) }
            p.faint { (parted([&figure.side, &figure.turn, &format!("as of #{}", sheet.revision)])) }
            (board::vitals(&figure))
            @if is_theirs && view.at.is_none() { (pictures::portrait_forms(&figure)) }
        }
        // Folding the history takes longer than the sheet, so it comes afterwards.
        #charts data-load=(seated.address.link_at(&format!("/sheet/{id}/charts"), Some(sheet.revision))) {}
        @if sheet.sections.is_empty() { p { "Their sheet is not yours to see." } }
        (sheet::sections(&sheet.sections))
    };
    let print = html! { button data-print { "Print" } };
    Ok(frame::screen(&seated, &figure.name, print, body))
}
