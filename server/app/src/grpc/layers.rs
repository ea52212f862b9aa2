//! The middleware: one concern each.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use http::HeaderMap;
use http_body_util::BodyExt;
use longbox_campaign::{Credentials, Library, Speaker};
use longbox_rules::{Reason, Refusal};
use tonic::Code;
use tracing::{Instrument, Span};

use super::MAX_REQUEST;
use super::status::status;
use crate::admin_token::{AdminToken, bearer};
use crate::metrics::Metrics;

/// The calls that take as long as their campaign or their file is large.
const UNTIMED: [&str; 6] = [
    "/longbox.v1.CampaignService/DeleteCampaign",
    "/longbox.v1.CampaignService/ForkCampaign",
    "/longbox.v1.CampaignService/ImportCampaign",
    "/longbox.v1.HistoryService/GetAuditReport",
    "/longbox.v1.TableService/ReadRoster",
    "/longbox.v1.TableService/Upload",
];

/// The calls whose token the library checks on the way to the campaign's owner, which is quicker.
const COMMANDS: [&str; 2] = [
    "/longbox.v1.TableService/RunLine",
    "/longbox.v1.TableService/Submit",
];

/// What tokens are checked against.
pub type Doorkeeper = (AdminToken, Arc<Library>);

/// Lets through only requests with a good token, and tells the services whose it is.
pub async fn check_token(
    State((admin, library)): State<Doorkeeper>,
    mut request: Request,
    next: Next,
) -> Response {
    let checked = async {
        let credentials = credentials(&admin, &request)?;
        if !COMMANDS.contains(&request.uri().path()) {
            let caller = library.identify(&credentials).await?;
            request.extensions_mut().insert(caller);
        }
        request.extensions_mut().insert(credentials);
        Ok(())
    };
    match checked.await {
        Ok(()) => next.run(request).await,
        Err(refusal) => status(refusal).into_http(),
    }
}

fn credentials(admin: &AdminToken, request: &Request) -> Result<Credentials, Refusal> {
    let Some(token) = bearer(request.headers()) else {
        let hint = "Set LONGBOX_TOKEN, or send `authorization: Bearer TOKEN`. The admin's is in admin.token in the server's data folder.";
        return Err(Refusal::new(
            Reason::BadToken,
            "The request has no token.",
            hint,
        ));
    };
    match (admin.is(token), speaker(request.headers())) {
        (true, None) => Ok(Credentials::Admin),
        // Acting as the admin here would hand a player's chat line every power.
        (true, Some(_)) => Err(Refusal::new(
            Reason::NotAllowed,
            "The admin speaks for nobody.",
            "Use a bridge seat's token.",
        )),
        (false, speaker) => Ok(Credentials::Token {
            token: token.to_owned(),
            speaker,
            address: (request.extensions().get::<IpAddr>().copied())
                .unwrap_or(Ipv4Addr::UNSPECIFIED.into()),
        }),
    }
}

/// The seat that a bridge is speaking for. A name that cannot be read matches no seat.
fn speaker(headers: &HeaderMap) -> Option<Speaker> {
    if let Some(id) = headers.get("longbox-speaker-id") {
        return Some(Speaker::Enrolled(
            String::from_utf8_lossy(id.as_bytes()).into_owned(),
        ));
    }
    let name = match headers.get("longbox-speaker-bin") {
        Some(encoded) => BASE64_STANDARD_NO_PAD
            .decode(encoded.to_str().unwrap_or("").trim_end_matches('='))
            .unwrap_or_default(),
        None => headers.get("longbox-speaker")?.as_bytes().to_vec(),
    };
    Some(Speaker::Named(String::from_utf8_lossy(&name).into_owned()))
}

/// Gives up on a call that takes too long, with an error that says what to do.
pub async fn time_out(State(limit): State<Duration>, request: Request, next: Next) -> Response {
    if UNTIMED.contains(&request.uri().path()) {
        return next.run(request).await;
    }
    tokio::time::timeout(limit, next.run(request))
        .await
        .unwrap_or_else(|_| status(longbox_campaign::timed_out(limit)).into_http())
}

/// Logs and counts each call. A command adds its request id to the span.
pub async fn observe(
    State(metrics): State<Arc<Metrics>>,
    request: Request,
    next: Next,
) -> Response {
    let (uri, start) = (request.uri().clone(), Instant::now());
    let span = call_span(uri.path(), request.extensions().get().copied());
    let response = next.run(request).instrument(span.clone()).await;
    // An error that comes before any reply is in the headers.
    let code = code_in(response.headers());
    // Until a call has reached its service, its path could be anything, and each would be a new series.
    let is_known = matches!(
        code,
        Code::Ok
            | Code::InvalidArgument
            | Code::NotFound
            | Code::FailedPrecondition
            | Code::AlreadyExists
            | Code::Aborted
            | Code::OutOfRange
    );
    let method = uri
        .path()
        .rsplit('/')
        .next()
        .filter(|_| is_known)
        .unwrap_or("any");
    note_answer(&metrics, &span, method, code, start);
    // One that comes later is in the trailers.
    let method = method.to_owned();
    response.map(|body| {
        Body::new(body.map_frame(move |frame| {
            if let Some(code) = frame.trailers_ref().map(code_in)
                && code != Code::Ok
            {
                tracing::info!(target: "longbox::calls", parent: &span, ?code, "stream failed");
                metrics.count_failed_stream(&method, code);
            }
            frame
        }))
    })
}

pub fn call_span(path: &str, address: Option<IpAddr>) -> Span {
    let address = address.map(tracing::field::display);
    tracing::info_span!(target: "longbox::calls", "call", path, address, request_id = tracing::field::Empty)
}

pub fn note_answer(metrics: &Metrics, span: &Span, method: &str, code: Code, start: Instant) {
    let took = start.elapsed();
    tracing::info!(target: "longbox::calls", parent: span, ?code, micros = took.as_micros() as u64, "answered");
    metrics.count_call(method, code, took);
}

fn code_in(headers: &HeaderMap) -> Code {
    (headers.get("grpc-status")).map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()))
}

/// tonic refuses an oversize message with a bare `OUT_OF_RANGE`, where gRPC specifies
/// `RESOURCE_EXHAUSTED`. Our own use of that code always has details.
pub async fn explain_oversize(response: Response) -> Response {
    let headers = response.headers();
    if code_in(headers) != Code::OutOfRange || headers.contains_key("grpc-status-details-bin") {
        return response;
    }
    status(too_large()).into_http()
}

pub fn too_large() -> Refusal {
    let refusal = Refusal::new(
        Reason::RequestTooLarge,
        format!("A request is at most {} MiB.", MAX_REQUEST >> 20),
        "Send less at once. A file goes in pieces of at most 1 MiB.",
    );
    refusal.with("max_bytes", MAX_REQUEST)
}

/// The reply to a call that panicked.
pub fn panicked(_: Box<dyn std::any::Any + Send>) -> Response {
    status(longbox_campaign::internal_fault()).into_http()
}
