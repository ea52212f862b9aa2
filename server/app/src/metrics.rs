//! `/metrics` and `/healthz`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;
use http::header::CONTENT_TYPE;
use http::{HeaderMap, StatusCode};
use http_body_util::BodyExt;
use longbox_campaign::Library;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::admin_token::{AdminToken, bearer};
use crate::connections::Connections;

type Labels<const N: usize> = [(&'static str, String); N];

/// None of them names a campaign or a seat.
pub struct Metrics {
    library: Arc<Library>,
    connections: Arc<Connections>,
    calls: Family<Labels<2>, Counter>,
    seconds: Family<Labels<1>, Histogram>,
    page_requests: Family<Labels<2>, Counter>,
    page_seconds: Family<Labels<1>, Histogram>,
    failed_streams: Family<Labels<2>, Counter>,
    /// In seconds since 1970.
    pub last_backup: Gauge,
}

impl Metrics {
    pub fn new(library: &Arc<Library>, connections: &Arc<Connections>) -> Self {
        Self {
            library: Arc::clone(library),
            connections: Arc::clone(connections),
            calls: Family::default(),
            seconds: Family::new_with_constructor(times),
            page_requests: Family::default(),
            page_seconds: Family::new_with_constructor(times),
            failed_streams: Family::default(),
            last_backup: Gauge::default(),
        }
    }

    pub fn count_call(&self, method: &str, code: tonic::Code, took: Duration) {
        let method = ("method", method.to_owned());
        self.calls
            .get_or_create(&[method.clone(), ("code", format!("{code:?}"))])
            .inc();
        self.seconds
            .get_or_create(&[method])
            .observe(took.as_secs_f64());
    }

    /// `stream` is a gRPC method, or names one of the page's.
    pub fn count_failed_stream(&self, stream: &str, code: tonic::Code) {
        let labels = [("stream", stream.to_owned()), ("code", format!("{code:?}"))];
        self.failed_streams.get_or_create(&labels).inc();
    }

    fn text(&self) -> String {
        let mut registry = Registry::with_prefix("longbox");
        registry.register("calls", "gRPC calls answered", self.calls.clone());
        registry.register(
            "call_seconds",
            "The time to a reply, or to the start of a stream",
            self.seconds.clone(),
        );
        registry.register(
            "page_requests",
            "Requests from the web table answered",
            self.page_requests.clone(),
        );
        registry.register(
            "page_request_seconds",
            "The time to the start of a reply to the web table",
            self.page_seconds.clone(),
        );
        registry.register(
            "streams_failed",
            "Streams that the server ended with an error",
            self.failed_streams.clone(),
        );
        registry.register(
            "last_backup_timestamp_seconds",
            "When the newest scheduled backup with no damaged campaign was made",
            self.last_backup.clone(),
        );
        let (campaigns, streams) = (self.library.loaded(), self.library.open_streams());
        for (name, help, value) in [
            ("campaigns_loaded", "Campaigns in memory", campaigns),
            (
                "streams_open",
                "Subscriptions, exports, audits and simulations",
                streams,
            ),
            (
                "connections_open",
                "TCP connections",
                self.connections.count(),
            ),
            (
                "last_backup_damaged_campaigns",
                "Campaigns that the latest backup could not read to their end",
                self.library.damaged_in_last_backup(),
            ),
            (
                "store_writable",
                "1 while commands can be logged",
                self.library.is_writable().into(),
            ),
        ] {
            let gauge: Gauge = Gauge::default();
            gauge.set(value as i64);
            registry.register(name, help, gauge);
        }
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }

    /// `guard` is the token that `/metrics` asks for.
    pub fn routes(self: &Arc<Self>, guard: Option<AdminToken>) -> Router {
        let (metrics, library) = (Arc::clone(self), Arc::clone(&self.library));
        let scrape = move |headers: HeaderMap| async move {
            if guard.is_some_and(|admin| !admin.is(bearer(&headers).unwrap_or_default())) {
                return Err((
                    StatusCode::UNAUTHORIZED,
                    "Send the admin's token as `authorization: Bearer TOKEN`.\n",
                ));
            }
            Ok((
                [(
                    CONTENT_TYPE,
                    "application/openmetrics-text; version=1.0.0; charset=utf-8",
                )],
                metrics.text(),
            ))
        };
        let health = move || async move {
            if library.is_writable() {
                (StatusCode::OK, "ok\n".to_owned())
            } else {
                let why = library
                    .why_not_writable()
                    .unwrap_or("the server's log says why");
                (
                    StatusCode::SERVICE_UNAVAILABLE,
                    format!("The store takes no writes; {why}.\n"),
                )
            }
        };
        Router::new()
            .route("/metrics", get(scrape))
            .route("/healthz", get(health))
    }
}

fn times() -> Histogram {
    Histogram::new(exponential_buckets(0.0005, 3.0, 10))
}

/// Counts by the route's pattern, since a path may name a campaign.
pub async fn count_page_request(
    State(metrics): State<Arc<Metrics>>,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Response {
    let start = Instant::now();
    let response = next.run(request).await;
    let route = ("route", route.as_str().to_owned());
    let status = ("status", response.status().as_str().to_owned());
    (metrics
        .page_requests
        .get_or_create(&[route.clone(), status]))
    .inc();
    (metrics.page_seconds.get_or_create(&[route])).observe(start.elapsed().as_secs_f64());
    response.map(|body| {
        Body::new(body.map_err(move |error| {
            metrics.count_failed_stream("download", tonic::Code::Unknown);
            error
        }))
    })
}
