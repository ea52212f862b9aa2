//! The tokens that a browser holds, each in a cookie that scripts cannot read.
//!
//! | Name | Path | Holds |
//! |---|---|---|
//! | `longbox-seat-ID` | Its table | A seat's token |
//! | `longbox-guest` | `/` | A demo's key |
//! | `longbox` | `/` | What stands for the admin's token |
//! | `longbox` | Its table, or `/` | A seat's token, or a demo's key, from `POST /session` |
//! | `longbox-table-NAME` | `/` | No token. It tells the front page, which is sent no seat's, where to ask |

use axum::http::header::{COOKIE, ORIGIN, SET_COOKIE};
use axum::http::{HeaderMap, HeaderName};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub const PLAIN: &str = "longbox";
pub const GUEST: &str = "longbox-guest";
const SEAT_PREFIX: &str = "longbox-seat-";
const TABLE_PREFIX: &str = "longbox-table-";

/// The longest that browsers allow.
const LIFETIME: Duration = Duration::days(400);

pub fn name_for(seat: u32) -> String {
    format!("{SEAT_PREFIX}{seat}")
}

/// The name of the cookie that says that a browser has a seat at a table.
pub fn marker_for(campaign: &str) -> String {
    format!(
        "{TABLE_PREFIX}{}",
        utf8_percent_encode(campaign, NON_ALPHANUMERIC)
    )
}

/// The campaigns that have such a marker.
pub fn marked(headers: &HeaderMap) -> Vec<String> {
    let campaign = |cookie: Cookie| {
        let encoded = cookie.name().strip_prefix(TABLE_PREFIX)?;
        Some(percent_decode_str(encoded).decode_utf8().ok()?.into_owned())
    };
    all(headers).filter_map(campaign).collect()
}

/// Not a jar, which would keep only one of the two that may be called `longbox`.
fn all(headers: &HeaderMap) -> impl Iterator<Item = Cookie<'_>> {
    (headers.get_all(COOKIE).iter())
        .flat_map(|header| Cookie::split_parse(String::from_utf8_lossy(header.as_bytes())))
        .flatten()
}

/// One of our cookies that holds a token.
pub struct Held {
    pub name: String,
    pub token: String,
    /// The seat that its name says it is for.
    pub seat: Option<u32>,
}

/// The seats taken latest come first, and the admin's token last.
pub fn held(headers: &HeaderMap) -> Vec<Held> {
    let (mut seats, mut others) = (Vec::new(), Vec::new());
    for cookie in all(headers) {
        let id = cookie.name().strip_prefix(SEAT_PREFIX);
        let held = Held {
            name: cookie.name().to_owned(),
            token: cookie.value().to_owned(),
            seat: id.and_then(|id| id.parse().ok()),
        };
        if held.seat.is_some() {
            seats.push(held);
        } else if [PLAIN, GUEST].contains(&cookie.name()) {
            others.push(held);
        }
    }
    // Browsers send those with longer paths first, and then the older first.
    seats.into_iter().rev().chain(others).collect()
}

/// The header that has a browser keep a token.
pub fn keep(name: &str, token: &str, path: &str, request: &HeaderMap) -> (HeaderName, String) {
    set(Cookie::new(name, token), path, LIFETIME, request)
}

/// The header that has a browser forget one.
pub fn forget(name: &str, path: &str, request: &HeaderMap) -> (HeaderName, String) {
    set(Cookie::new(name, ""), path, Duration::ZERO, request)
}

fn set(cookie: Cookie, path: &str, life: Duration, request: &HeaderMap) -> (HeaderName, String) {
    // A proxy may be doing TLS, so only the browser knows.
    let is_https =
        (request.get(ORIGIN)).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build(cookie)
        .path(path)
        .max_age(life)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_https);
    (SET_COOKIE, cookie.to_string())
}
