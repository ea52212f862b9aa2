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
use longbox_campaign::Caller;
use longbox_proto::v1::ListCampaignsRequest;
use longbox_rules::{Reason, Refusal};
use maud::Markup;
use serde::Deserialize;

use crate::gate::cookies;
use crate::gate::door::{Door, Visitor};
use crate::gate::problem::Problem;
use crate::table::address::{ADMIN_SEAT, Address, table_path};
use crate::table::seat_in;
use crate::views::frame;

/// The sign-in form, and the admin's list of tables.
pub async fn front(State(door): State<Arc<Door>>, headers: HeaderMap) -> Result<Markup, Problem> {
    let held = cookies::held(&headers);
    if !held.iter().any(|held| (door.is_admin)(&held.token)) {
        let demos = held.iter().flat_map(|held| (door.guest_of)(&held.token));
        return Ok(frame::front(&Vec::from_iter(demos)));
    }
    let first_page = ListCampaignsRequest {
        page_size: u32::MAX,
        ..Default::default()
    };
    let page = door.library.list(&Caller::Admin, &first_page).await;
    let all = page.map_err(Problem::page)?.campaigns.into_iter();
    Ok(frame::front(&Vec::from_iter(all.map(|one| one.name))))
}

/// The seats that this browser holds at a table.
pub async fn seats(visitor: Visitor) -> Result<Markup, Problem> {
    let mut seats = Vec::new();
    for held in &visitor.held {
        match visitor.sit_with(&held.token).await {
            Ok(seated) => seats.push(seated),
            Err(refusal) if refusal.reason == Reason::BadToken => {}
            Err(refusal) => return Err(Problem::page(refusal)),
        }
    }
    seats.sort_by_key(|seated| seated.address.seat);
    seats.dedup_by_key(|seated| seated.address.seat);
    Ok(frame::seats(&seats))
}

#[derive(Deserialize)]
pub struct SignIn {
    token: String,
}

/// Where a good token is kept, and where it leads.
struct Welcome {
    cookie: String,
    scope: String,
    /// `None` for the admin, who chooses one.
    table: Option<Address>,
}

async fn welcome(door: &Door, token: &str, address: IpAddr) -> Result<Welcome, Refusal> {
    let everywhere = |cookie: &str, table| Welcome {
        cookie: cookie.to_owned(),
        scope: "/".to_owned(),
        table,
    };
    if let Some(first) = (door.guest_of)(token).first() {
        let table = Address::new(first, ADMIN_SEAT);
        return Ok(everywhere(cookies::GUEST, Some(table)));
    }
    if (door.is_admin)(token) {
        if token.contains(';') {
            return Err(Refusal::bad_value(
                "A browser cannot keep a token that holds `;`.",
                "Use a referee's invitation instead.",
            ));
        }
        return Ok(everywhere(cookies::PLAIN, None));
    }
    let caller = door.library.admit(token, None, address).await?;
    let summary = door.library.open(&caller, "").await?.summary(&caller)?;
    let table = Address::new(&summary.name, seat_in(&summary).id);
    Ok(Welcome {
        cookie: cookies::name_for(table.seat),
        scope: table.path.clone(),
        table: Some(table),
    })
}

/// Adds a token to those that the browser holds, and replies with the link to go to.
pub async fn take_seat(
    State(door): State<Arc<Door>>,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<impl IntoResponse, Problem> {
    let token = form.token.trim();
    let welcome = welcome(&door, token, address).await?;
    let cookie = cookies::keep(&welcome.cookie, token, &welcome.scope, &headers);
    let next = welcome.table.map_or("/".to_owned(), |table| table.link(""));
    Ok(([cookie], next))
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
    let token = form.token.trim();
    let welcome = welcome(&door, token, address).await?;
    let cookie = cookies::keep(cookies::PLAIN, token, &welcome.scope, &headers);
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
