//! What every request must show, and what every reply tells the browser.

use axum::extract::Request;
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use longbox_rules::{Reason, Refusal};

use crate::problem::Problem;

/// Our script sends this header. A form cannot, and another site's script may not, since no route
/// in the web table answers a CORS preflight.
const OWN_SCRIPT: &str = "x-longbox-page";

const HEADERS: [(&str, &str); 5] = [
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
    let mut response = if is_ours || matches!(*request.method(), Method::GET | Method::HEAD) {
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
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Whether the script asked for a piece of a page, rather than the browser for a whole one.
pub fn wants_piece(headers: &axum::http::HeaderMap) -> bool {
    headers.contains_key(OWN_SCRIPT)
}
