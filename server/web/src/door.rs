//! Signing in.
//!
//! An invitation holds its token after `#`, which browsers send nowhere. The script posts it once, and
//! from then on it is in a cookie that scripts cannot read and that goes to its own table alone.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams, State};
use axum::http::HeaderMap;
use axum::http::header::{COOKIE, ORIGIN, SET_COOKIE};
use axum::http::request::Parts;
use axum::response::IntoResponse;
use axum::{Extension, Form};
use longbox_campaign::{Caller, Campaign, Library};
use longbox_proto::v1::{self, ListCampaignsRequest, SeatRole};
use longbox_rules::{Reason, Refusal};
use maud::Markup;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use crate::guard;
use crate::problem::Problem;
use crate::views::frame;

const COOKIE_NAME: &str = "longbox";
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

type TokenCheck<T> = Box<dyn Fn(&str) -> T + Send + Sync>;

/// What tokens are checked against.
pub struct Door {
    /// The campaigns, which know their own seats.
    pub library: Arc<Library>,
    /// Whether a token is the admin's.
    pub is_admin: TokenCheck<bool>,
    /// The campaigns that a token may referee without a seat, as a demo's link does.
    pub guest_of: TokenCheck<Vec<String>>,
}

/// Where a campaign's table is.
pub fn table_path(campaign: &str) -> String {
    format!("/t/{}", utf8_percent_encode(campaign, IN_PATH))
}

impl Door {
    async fn caller(
        &self,
        token: &str,
        campaign: &str,
        address: IpAddr,
    ) -> Result<Caller, Refusal> {
        if (self.is_admin)(token) || (self.guest_of)(token).iter().any(|name| name == campaign) {
            return Ok(Caller::Admin);
        }
        self.library.admit(token, None, address).await
    }

    /// The tables that a token without a seat is good for.
    async fn tables(&self, token: &str) -> Result<Vec<String>, Refusal> {
        if !(self.is_admin)(token) {
            return Ok((self.guest_of)(token));
        }
        let first_page = ListCampaignsRequest {
            page_size: u32::MAX,
            ..Default::default()
        };
        let page = self.library.list(&Caller::Admin, &first_page).await?;
        Ok(page
            .campaigns
            .into_iter()
            .map(|campaign| campaign.name)
            .collect())
    }

    /// A seat's cookie has the longer path, and so comes before the admin's. If that seat has been
    /// revoked, the next is tried.
    async fn seat(
        &self,
        headers: &HeaderMap,
        name: &str,
        address: IpAddr,
    ) -> Result<Seated, Refusal> {
        let mut refusal = Refusal::new(
            Reason::BadToken,
            "This browser has no seat at that table.",
            "Open the link in your invitation.",
        );
        for token in tokens(headers) {
            match self.caller(token, name, address).await {
                Ok(caller) => {
                    let campaign = self.library.open(&caller, name).await?;
                    let summary = campaign.summary(&caller)?;
                    return Ok(Seated {
                        path: table_path(&summary.name),
                        caller,
                        campaign,
                        summary,
                    });
                }
                Err(why) => refusal = why,
            }
        }
        Err(refusal)
    }
}

fn tokens(headers: &HeaderMap) -> Vec<&str> {
    let cookies = headers
        .get_all(COOKIE)
        .iter()
        .filter_map(|header| header.to_str().ok())
        .flat_map(|header| header.split(';'));
    cookies
        .filter_map(|cookie| cookie.trim().strip_prefix(COOKIE_NAME)?.strip_prefix('='))
        .take(2)
        .collect()
}

fn cookie(
    token: &str,
    path: &str,
    seconds: u32,
    headers: &HeaderMap,
) -> [(axum::http::HeaderName, String); 1] {
    let is_https = headers
        .get(ORIGIN)
        .is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let secure = if is_https { "; Secure" } else { "" };
    [(
        SET_COOKIE,
        format!(
            "{COOKIE_NAME}={token}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"
        ),
    )]
}

/// Someone at the table that the path names.
pub struct Seated {
    pub caller: Caller,
    pub campaign: Campaign,
    /// As it stood when the request came.
    pub summary: v1::Campaign,
    /// Of the table's page.
    pub path: String,
}

impl Seated {
    pub fn seat(&self) -> v1::Seat {
        self.summary
            .seat
            .clone()
            .and_then(|listing| listing.seat)
            .unwrap_or_default()
    }

    pub fn is_referee(&self) -> bool {
        self.seat().role() == SeatRole::Referee
    }
}

impl FromRequestParts<Arc<Door>> for Seated {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Problem> {
        let path = RawPathParams::from_request_parts(parts, door).await.ok();
        let name = path.iter().flatten().next().map_or("", |(_, name)| name);
        let problem = if guard::wants_piece(&parts.headers) {
            Problem::piece
        } else {
            Problem::page
        };
        let address = parts
            .extensions
            .get()
            .copied()
            .unwrap_or(Ipv4Addr::UNSPECIFIED.into());
        door.seat(&parts.headers, name, address)
            .await
            .map_err(problem)
    }
}

/// The sign-in form, and the admin's list of tables.
pub async fn front(State(door): State<Arc<Door>>, headers: HeaderMap) -> Result<Markup, Problem> {
    let token = tokens(&headers).pop().unwrap_or_default();
    Ok(frame::front(
        &door.tables(token).await.map_err(Problem::page)?,
    ))
}

#[derive(Deserialize)]
pub struct SignIn {
    token: String,
}

/// Sets the cookie, and replies with the path to go to.
pub async fn sign_in(
    State(door): State<Arc<Door>>,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<impl IntoResponse, Problem> {
    let token = form.token.trim();
    let (scope, next) = match (door.guest_of)(token).first() {
        Some(first) => ("/".to_owned(), table_path(first)),
        None if (door.is_admin)(token) => ("/".to_owned(), "/".to_owned()),
        None => {
            let caller = door.library.admit(token, None, address).await?;
            let path = table_path(&door.library.open(&caller, "").await?.summary(&caller)?.name);
            (path.clone(), path)
        }
    };
    if token.contains(';') {
        return Err(Refusal::bad_value(
            "A browser cannot keep a token that holds `;`.",
            "Use a referee's invitation instead.",
        )
        .into());
    }
    Ok((cookie(token, &scope, COOKIE_SECONDS, &headers), next))
}

#[derive(Deserialize)]
pub struct SignOut {
    /// Empty for the admin.
    campaign: String,
}

/// Forgets the cookie. The seat stays until it is revoked.
pub async fn sign_out(headers: HeaderMap, Form(form): Form<SignOut>) -> impl IntoResponse {
    let scope = if form.campaign.is_empty() {
        "/".to_owned()
    } else {
        table_path(&form.campaign)
    };
    (cookie("", &scope, 0, &headers), "/")
}
