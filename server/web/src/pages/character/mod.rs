//! One character's own pages.

mod charts;
mod sheet;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use crate::gate::door::Door;

pub fn routes() -> Router<Arc<Door>> {
    Router::new()
        .route("/t/{campaign}/sheet/{character}", get(sheet::page))
        .route(
            "/t/{campaign}/sheet/{character}/charts",
            get(charts::charts),
        )
}
