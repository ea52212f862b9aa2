//! The table in a browser.
//!
//! Pages are drawn on the server from the same neutral views as the API gives, through the same
//! [`Caller`](longbox_campaign::Caller), so they know no rules and can show no more than the API
//! would. The script swaps in the pieces that the server sends.
//!
//! A screen's handler takes a `door::Seated`, links by its `address`, is framed by
//! `views::frame::seated`, and gives each button a `premise::Premise`. It then acts once, as the
//! seat that it shows, with no script of its own.

mod address;
mod assets;
mod cast_page;
mod charts;
mod cookies;
mod door;
mod guard;
mod lines;
mod live;
mod map_lines;
mod map_taps;
mod pictures;
mod premise;
mod problem;
mod scene_feed;
mod session;
mod sheet_page;
mod table_page;
mod unknown;
mod uploads;
mod views;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;

pub use door::Door;
pub use unknown::unknown_path;

/// Room for the longest line, percent-encoded.
const MAX_FORM: usize = 64 * 1024;

/// Every page of the web table. Each request must have the caller's `IpAddr` as an extension.
pub fn routes(door: Door) -> Router {
    let stack = ServiceBuilder::new()
        // Outermost, so that the refusals of the layers below have its headers too.
        .layer(from_fn(guard::guard))
        .layer(CatchPanicLayer::custom(guard::panicked))
        // Covers the wait for a reply or for a stream to open, and not the stream itself.
        .layer(from_fn_with_state(door.call_timeout, guard::time_out))
        .layer(DefaultBodyLimit::max(MAX_FORM));
    Router::new()
        .route("/", get(session::front))
        .route("/session", post(session::sign_in))
        .route("/session/seat", post(session::take_seat))
        .route("/session/end", post(session::sign_out))
        .route("/t/{campaign}", get(table_page::page))
        .route("/t/{campaign}/cast", get(cast_page::page))
        .route("/t/{campaign}/seats", get(session::seats))
        .route("/t/{campaign}/leave", post(session::leave))
        .route("/t/{campaign}/overlay", get(table_page::overlay))
        .route("/t/{campaign}/panes", get(table_page::panes))
        .route("/t/{campaign}/earlier", get(table_page::earlier))
        .route("/t/{campaign}/line", post(lines::run))
        .route("/t/{campaign}/live", get(live::follow))
        .route("/t/{campaign}/map/tap", get(map_taps::answer))
        .route("/t/{campaign}/picture/{hash}", get(pictures::serve))
        .route(guard::UPLOAD, post(uploads::take))
        .route("/t/{campaign}/sheet/{character}", get(sheet_page::page))
        .route(
            "/t/{campaign}/sheet/{character}/charts",
            get(charts::charts),
        )
        .merge(assets::routes())
        .route_layer(stack)
        .with_state(Arc::new(door))
}
