//! What every HTTP request passes through: rate limits, mishaps and the recording.

use std::io::Write;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, Method, Response, Uri};
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto;
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::world::{Mishap, World};
use super::{Shared, routes};

const LIMIT: u32 = 5;
/// Far shorter than Discord's, so that a fight takes seconds.
const WINDOW: Duration = Duration::from_millis(200);

pub struct Request {
    pub method: String,
    /// After `/api/v10`.
    pub path: String,
    pub query: String,
    pub authorization: Option<String>,
    pub body: Value,
}

pub async fn serve(listener: TcpListener, world: Shared) {
    let service = TowerToHyperService::new(Router::new().fallback(handle).with_state(world));
    let server = auto::Builder::new(TokioExecutor::new());
    while let Ok((socket, _)) = listener.accept().await {
        let connection = server.serve_connection(TokioIo::new(socket), service.clone());
        tokio::spawn(connection.into_owned());
    }
}

async fn handle(
    State(world): State<Shared>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response<Body> {
    let header = |name| Some(headers.get(name)?.to_str().ok()?.to_owned());
    let request = Request {
        method: method.to_string(),
        path: uri.path().trim_start_matches("/api/v10").to_owned(),
        query: uri.query().unwrap_or_default().to_owned(),
        authorization: header("authorization"),
        body: serde_json::from_slice(&body).unwrap_or_default(),
    };
    record(json!({
        "method": request.method, "path": uri.path(), "query": request.query, "body": request.body,
        "content_type": header("content-type"), "user_agent": header("user-agent"),
        "has_token": request.authorization.is_some(),
    }));
    let response = pass(&mut world.lock().unwrap(), &request);
    match response {
        Some(response) => response,
        None => std::future::pending().await,
    }
}

/// For `tests/discord-requests`.
fn record(request: Value) {
    if let Some(path) = std::env::var_os("LONGBOX_DISCORD_RECORDING") {
        let mut file = std::fs::File::options()
            .create(true)
            .append(true)
            .open(path)
            .unwrap();
        file.write_all(format!("{request}\n").as_bytes()).unwrap();
    }
}

fn pass(world: &mut World, request: &Request) -> Option<Response<Body>> {
    let (now, name) = (
        Instant::now(),
        format!("{} {} {}", request.method, request.path, request.body),
    );
    if world
        .told_to_wait
        .remove(&name)
        .is_some_and(|until| now < until)
    {
        world
            .offences
            .push(format!("did not wait before sending again: {name}"));
    }
    let mishap = mishap(world, request);

    // A bucket is a method and a kind of route, counted for each channel or token.
    let parts = Vec::from_iter(request.path.split('/'));
    let bucket = format!("{}-{}-{}", request.method, parts[1], parts.len());
    let owner = parts.get(if parts[1] == "channels" { 2 } else { 3 });
    let (ends, used) = world
        .buckets
        .entry(format!("{bucket} {owner:?}"))
        .or_insert((now, 0));
    if *ends <= now {
        (*ends, *used) = (now + WINDOW, 0);
    }
    *used += 1;
    let (ends, used) = (*ends, *used);
    let seconds = ((ends - now).as_millis() + 1) as f64 / 1000.0;
    let limits = Response::builder()
        .header("x-ratelimit-bucket", bucket)
        .header("x-ratelimit-limit", LIMIT)
        .header("x-ratelimit-remaining", LIMIT.saturating_sub(used))
        .header("x-ratelimit-reset-after", seconds.to_string());

    let (head, scope) = match mishap {
        _ if used > LIMIT => {
            world.overruns += 1;
            (limits, "user")
        }
        Some(Mishap::GlobalLimit) => (
            Response::builder().header("x-ratelimit-global", "true"),
            "global",
        ),
        Some(Mishap::SharedLimit) => (limits, "shared"),
        Some(Mishap::BadGateway) => {
            return Response::builder().status(502).body("<html>".into()).ok();
        }
        _ => {
            let (status, reply) = routes::route(world, request);
            let body = match mishap {
                Some(Mishap::Hang) => return None,
                Some(_) => {
                    let broken = tokio_stream::once(Err::<Bytes, _>("dropped"));
                    return Response::builder().body(Body::from_stream(broken)).ok();
                }
                None if reply.is_null() => Body::empty(),
                None => reply.to_string().into(),
            };
            return limits.status(status).body(body).ok();
        }
    };
    world.told_to_wait.insert(name, ends);
    let reply =
        json!({"message": "Too fast.", "retry_after": seconds, "global": scope == "global"});
    let head = head
        .status(429)
        .header("x-ratelimit-scope", scope)
        .header("retry-after", 1);
    head.body(reply.to_string().into()).ok()
}

fn mishap(world: &mut World, request: &Request) -> Option<Mishap> {
    world.requests += 1;
    let content = request.body["content"]
        .as_str()
        .filter(|_| request.body["nonce"].is_string());
    let trap = world
        .trap
        .take_if(|(text, _)| content.is_some_and(|it| it.contains(text.as_str())));
    let place = (world.requests / 7).checked_rem(world.weather.len());
    let weather = place.filter(|_| world.requests.is_multiple_of(7));
    trap.map(|(_, mishap)| mishap)
        .or(weather.map(|place| world.weather[place]))
}
