//! Signing in and out.
//!
//! An invitation holds its token after `#`, which browsers send nowhere. The script posts it once, and
//! from then on it is in a [cookie](crate::gate::cookies).

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse};
use axum::{Extension, Form};
use longbox_rules::{Reason, Refusal};
use maud::Markup;
use serde::Deserialize;

use crate::gate::cookies;
use crate::gate::door::{Door, Key, Visitor};
use crate::gate::problem::Problem;
use crate::table::address::{ADMIN_SEAT, Address, table_path};
use crate::table::seat_in;
use crate::views::frame;

/// The seats that this browser holds at a table.
pub async fn seats(visitor: Visitor) -> Result<Markup, Problem> {
    let seats = visitor.sit_in_each(|_| true).await;
    Ok(frame::seats(&seats.map_err(Problem::page)?))
}

#[derive(Deserialize)]
pub struct SignIn {
    token: String,
}

/// What a browser is to keep, where, and where that leads.
struct Welcome {
    cookie: String,
    token: String,
    scope: String,
    /// `None` for the admin, who chooses one.
    table: Option<Address>,
    /// The campaign in which it is a seat's.
    seat_at: Option<String>,
}

/// The token in an invitation's link, or in itself.
fn token_in<'a>(door: &Door, pasted: &'a str) -> &'a str {
    let pasted = pasted.trim();
    // The admin chooses their own, which may look like anything.
    match pasted.split_once('#') {
        Some((_, fragment)) if (door.key)(pasted).is_none() => fragment
            .split_once('/')
            .map_or(fragment, |(token, _page)| token),
        _ => pasted,
    }
}

async fn welcome(door: &Door, pasted: &str, address: IpAddr) -> Result<Welcome, Refusal> {
    let token = token_in(door, pasted);
    let everywhere = |cookie: &str, token: &str, table| Welcome {
        cookie: cookie.to_owned(),
        token: token.to_owned(),
        scope: "/".to_owned(),
        table,
        seat_at: None,
    };
    match (door.key)(token) {
        Some(Key::Admin | Key::Link) => Ok(everywhere(cookies::PLAIN, &door.admin_cookie, None)),
        Some(Key::ExpiredLink) => Err(Refusal::new(
            Reason::BadToken,
            "That link has run out.",
            "Start the server again for a new one, or paste the token that is in admin.token in its data folder.",
        )),
        Some(Key::Guest(campaigns)) => {
            let first = campaigns.first().map(|name| Address::new(name, ADMIN_SEAT));
            Ok(everywhere(cookies::GUEST, token, first))
        }
        None => {
            let caller = door.library.admit(token, None, address).await?;
            let summary = door.library.open(&caller, "").await?.summary(&caller)?;
            let table = Address::new(&summary.name, seat_in(&summary).id);
            Ok(Welcome {
                cookie: cookies::name_for(table.seat),
                token: token.to_owned(),
                scope: table.path.clone(),
                table: Some(table),
                seat_at: Some(summary.name),
            })
        }
    }
}

/// Adds a token to those that the browser holds, and replies with the link to go to.
pub async fn take_seat(
    State(door): State<Arc<Door>>,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<impl IntoResponse, Problem> {
    let welcome = welcome(&door, &form.token, address).await?;
    let cookie = cookies::keep(&welcome.cookie, &welcome.token, &welcome.scope, &headers);
    let marker =
        (welcome.seat_at).map(|at| cookies::keep(&cookies::marker_for(&at), "1", "/", &headers));
    let next = welcome.table.map_or("/".to_owned(), |table| table.link(""));
    Ok(([cookie], AppendHeaders(marker), next))
}

#[derive(Deserialize)]
pub struct Leaving {
    seat: u32,
}

/// Forgets one seat's token, and leaves the others. The seat stays until it is revoked.
pub async fn leave(
    visitor: Visitor,
    Query(Leaving { seat }): Query<Leaving>,
    headers: HeaderMap,
) -> impl IntoResponse {
    let scope = match seat {
        ADMIN_SEAT => "/".to_owned(),
        _ => table_path(&visitor.campaign),
    };
    let mut forgotten = Vec::new();
    for held in Vec::from_iter(visitor.held_for(seat)) {
        let is_anothers = held.seat.is_none()
            && (visitor.sit_with(&held.token).await).is_ok_and(|it| it.address.seat != seat);
        if !is_anothers {
            forgotten.push(cookies::forget(&held.name, &scope, &headers));
        }
    }
    (AppendHeaders(forgotten), "/")
}

/// For programs, which hold one seat at a table: sets the cookie `longbox`, and replies with the
/// table's path.
pub async fn sign_in(
    State(door): State<Arc<Door>>,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<impl IntoResponse, Problem> {
    let welcome = welcome(&door, &form.token, address).await?;
    let cookie = cookies::keep(cookies::PLAIN, &welcome.token, &welcome.scope, &headers);
    let next = welcome.table.map_or("/".to_owned(), |table| table.path);
    Ok(([cookie], next))
}

#[derive(Deserialize)]
pub struct SignOut {
    /// Empty for the admin.
    campaign: String,
}

/// Undoes [`sign_in`], and signs the admin out.
pub async fn sign_out(headers: HeaderMap, Form(form): Form<SignOut>) -> impl IntoResponse {
    let (names, scope): (&[&str], _) = match form.campaign.as_str() {
        "" => (&[cookies::PLAIN, cookies::GUEST], "/".to_owned()),
        campaign => (&[cookies::PLAIN], table_path(campaign)),
    };
    let forgotten = (names.iter()).map(|name| cookies::forget(name, &scope, &headers));
    (AppendHeaders(Vec::from_iter(forgotten)), "/")
}
