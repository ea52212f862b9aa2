//! What every request must show, how long it may take, and what every reply tells the browser.

use std::any::Any;
use std::time::Duration;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use longbox_rules::{Reason, Refusal};

use crate::gate::headers::OWN_SCRIPT;
use crate::gate::problem::Problem;

/// The route that takes as long as its file is large. It has a limit of its own on stalling.
pub const UPLOAD: &str = "/t/{campaign}/upload";
/// Likewise.
pub const IMPORT: &str = "/campaigns/import";
/// These take as long as their campaign is.
pub const FORK: &str = "/campaigns/fork";
pub const OWN_CAMPAIGNS: &str = "/t/{campaign}/campaigns";
pub const AUDIT: &str = "/t/{campaign}/records/audit";
const UNTIMED: [&str; 5] = [UPLOAD, IMPORT, FORK, OWN_CAMPAIGNS, AUDIT];

const HEADERS: [(&str, &str); 6] = [
    // Lets the script tell our answer from a proxy's.
    (OWN_SCRIPT, "1"),
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    // Pages hold secrets, and seats are revoked.
    ("cache-control", "no-store"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let is_ours = request.headers().contains_key(OWN_SCRIPT)
        && (request.headers().get("sec-fetch-site")).is_none_or(|site| site == "same-origin");
    let response = if is_ours || matches!(*request.method(), Method::GET | Method::HEAD) {
        next.run(request).await
    } else {
        let message = "That request did not come from the table's own page.";
        Problem::piece(Refusal::new(
            Reason::NotAllowed,
            message,
            "Turn JavaScript on, and reload the table.",
        ))
        .into_response()
    };
    with_headers(response)
}

/// Adds those that the reply has not set for itself.
pub fn with_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Gives up on a request that takes too long. Dropping it stops its work.
pub async fn time_out(State(limit): State<Duration>, request: Request, next: Next) -> Response {
    if (request.extensions().get::<MatchedPath>())
        .is_some_and(|route| UNTIMED.contains(&route.as_str()))
    {
        return next.run(request).await;
    }
    let refusal = Refusal {
        hint: "Try again, or ask for less, such as fewer fights in a simulation.".to_owned(),
        ..longbox_campaign::timed_out(limit)
    };
    let too_slow = Problem::suited_to(request.headers(), refusal);
    let response = tokio::time::timeout(limit, next.run(request)).await;
    response.unwrap_or_else(|_| too_slow.into_response())
}

/// The reply to a request that panicked.
pub fn panicked(_: Box<dyn Any + Send>) -> Response {
    Problem::piece(longbox_campaign::internal_fault()).into_response()
}
