//! The middleware: one concern each.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use longbox_campaign::Caller;
use longbox_rules::{Reason, Refusal};

use super::status::status;
use crate::admin_token::AdminToken;

const TIMEOUT: Duration = Duration::from_secs(30);

/// Lets through only requests with a good token, and tells the services whose it is.
pub async fn check_token(
    State(admin): State<AdminToken>,
    mut request: Request,
    next: Next,
) -> Response {
    let message = match bearer(&request) {
        Some(token) if admin.is(token) => {
            request.extensions_mut().insert(Caller::Admin);
            return next.run(request).await;
        }
        Some(_) => "The token is not one of this server's.",
        None => "The request has no token.",
    };
    let hint = "Set LONGBOX_TOKEN, or send `authorization: Bearer TOKEN`. The admin's is in admin.token in the server's data folder.";
    status(Refusal::new(Reason::BadToken, message, hint)).into_http()
}

fn bearer(request: &Request) -> Option<&str> {
    let value = request
        .headers()
        .get(http::header::AUTHORIZATION)?
        .to_str()
        .ok()?;
    let (scheme, token) = value.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Gives up on a call that takes too long, with an error that says what to do.
pub async fn time_out(request: Request, next: Next) -> Response {
    tokio::time::timeout(TIMEOUT, next.run(request))
        .await
        .unwrap_or_else(|_| {
            let message = format!("The call took more than {} seconds.", TIMEOUT.as_secs());
            let hint = "A command may still land: retry it with the same request id.";
            status(Refusal::new(Reason::TimedOut, message, hint)).into_http()
        })
}
