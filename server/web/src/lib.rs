//! The table in a browser.
//!
//! Pages are drawn on the server from the same neutral views as the API gives, through the same
//! [`Caller`](longbox_campaign::Caller), so they know no rules and can show no more than the API
//! would. One small script swaps in the pieces that the server sends.

mod charts;
mod door;
mod guard;
mod live;
mod problem;
mod sheet_page;
mod table_page;
mod views;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};

pub use door::Door;

/// Room for the longest line, percent-encoded.
const MAX_FORM: usize = 64 * 1024;

/// Every page of the web table. Each request must have the caller's `IpAddr` as an extension.
pub fn routes(door: Door) -> Router {
    let asset = |kind: &'static str, text: &'static str| {
        get(move || async move { ([(CONTENT_TYPE, kind)], text) })
    };
    Router::new()
        .route("/", get(door::front))
        .route("/session", post(door::sign_in))
        .route("/session/end", post(door::sign_out))
        .route("/t/{campaign}", get(table_page::page))
        .route("/t/{campaign}/overlay", get(table_page::overlay))
        .route("/t/{campaign}/panes", get(table_page::panes))
        .route("/t/{campaign}/earlier", get(table_page::earlier))
        .route("/t/{campaign}/line", post(table_page::run_line))
        .route("/t/{campaign}/live", get(live::follow))
        .route("/t/{campaign}/sheet/{character}", get(sheet_page::page))
        .route(
            "/t/{campaign}/sheet/{character}/charts",
            get(charts::charts),
        )
        .route(
            "/table.css",
            asset(
                "text/css; charset=utf-8",
                include_str!("../assets/table.css"),
            ),
        )
        .route(
            "/table.js",
            asset(
                "text/javascript; charset=utf-8",
                include_str!("../assets/table.js"),
            ),
        )
        .route(
            "/icon.svg",
            asset("image/svg+xml", include_str!("../assets/icon.svg")),
        )
        .route_layer(DefaultBodyLimit::max(MAX_FORM))
        .route_layer(axum::middleware::from_fn(guard::guard))
        .with_state(Arc::new(door))
}
