//! A character's sheet.

use axum::extract::{Path, Query};
use longbox_proto::v1::SeatRole;
use longbox_rules::{CharacterId, Purpose};
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::{Seated, View};
use crate::views::frame;
use crate::views::pictures::{self, Links};
use crate::views::worksheet::Desk;
use crate::words::parted;

pub async fn own_copy(
    seated: Seated,
    Path((_, id)): Path<(String, u32)>,
    Query(view): Query<View>,
) -> Result<Markup, Problem> {
    page(&seated, view, CharacterId(id), false).await
}

/// For a referee to print and hand over.
pub async fn players_copy(
    seated: Seated,
    Path((_, id)): Path<(String, u32)>,
    Query(view): Query<View>,
) -> Result<Markup, Problem> {
    page(&seated, view, CharacterId(id), seated.is_referee()).await
}

async fn page(
    seated: &Seated,
    view: View,
    who: CharacterId,
    is_players: bool,
) -> Result<Markup, Problem> {
    let purpose = match is_players {
        true => Purpose::PlayersSheet(who),
        false => Purpose::Sheet(who),
    };
    let sheet = seated
        .campaign
        .worksheet(&seated.caller, purpose, view.anywhere(seated));
    let sheet = sheet.await.map_err(Problem::page)?;
    let figure = sheet.figure.clone().unwrap_or_default();
    let desk = Desk {
        at: view.at,
        is_for_reading: true,
        ..Desk::new(&seated.address)
    };
    let seat = seated.seat();
    let is_theirs = seated.is_referee()
        || (seat.role() == SeatRole::Player && seat.characters.contains(&who.0));
    let revision = view.at.unwrap_or(seated.summary.revision);
    let charts = seated
        .address
        .link_at(&format!("/sheet/{}/charts", who.0), Some(revision));
    let links = Links {
        seated,
        at: view.at,
    };
    let body = html! {
        .worksheet.sheet {
            header {
                (links.portrait(&figure))
                h1 { (figure.name) }
                p.faint {
                    (parted([&figure.side, &seated.summary.name, &format!("as of #{revision}")]))
                    @if figure.bystander { " " span.badge { "bystander" } }
                    @if figure.hidden { " " span.badge.secret { "hidden" } }
                }
                .buttons { button data-print { "Print" } (desk.links(&sheet)) }
                @if is_theirs && seated.can_act() && view.at.is_none() { (pictures::portrait_forms(&figure)) }
            }
            @if is_players {
                p.copy.for-screen { "This is what their player sees. " a href=(desk.link(Purpose::Sheet(who))) { "Back to the referee's copy" } }
            } @else if sheet.rows().any(|row| row.is_secret) {
                p.copy { "This is the referee's copy, with secrets marked. " a.for-screen href=(desk.link(Purpose::PlayersSheet(who))) { "See the player's version" } }
            }
            @if !sheet.lead.is_empty() { p { (sheet.lead) } }
            (desk.parts(&sheet))
            // Folding the history takes longer than the sheet, so it comes afterwards. It is drawn for
            // whoever asks, so it has no place on someone else's copy.
            @if !is_players { #charts data-load=(charts) {} }
        }
    };
    Ok(frame::screen(
        seated,
        &figure.name,
        "web-characters#the-sheet",
        body,
    ))
}
