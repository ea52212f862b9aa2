//! The table in a browser.
//!
//! Pages are drawn on the server from the same neutral views as the API gives, through the same
//! [`Caller`](longbox_campaign::Caller), so they know no rules and can show no more than the API
//! would. The script swaps in the pieces that the server sends.
//!
//! Each of these imports only those before it: `words`, `assets`, `table`, `views`, `gate`, `pages`.

mod assets;
mod gate;
mod pages;
mod table;
mod views;
mod words;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn, from_fn_with_state};
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;

pub use gate::door::{Door, Key};
use gate::guard;
pub use gate::unknown::unknown_path;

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
    pages::routes()
        .merge(assets::routes())
        .route_layer(stack)
        .with_state(Arc::new(door))
}
