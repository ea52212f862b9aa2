//! One character's own pages.

mod charts;
mod sheet;
mod workshop;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use crate::gate::door::Door;

pub fn routes() -> Router<Arc<Door>> {
    Router::new()
        .route("/t/{campaign}/new", get(workshop::starting))
        .route("/t/{campaign}/new/latest", get(workshop::latest_draft))
        .route("/t/{campaign}/new/{character}", get(workshop::making))
        .route("/t/{campaign}/downtime", get(workshop::downtime))
        .route("/t/{campaign}/downtime/{character}", get(workshop::career))
        .route("/t/{campaign}/sheet/{character}", get(sheet::own_copy))
        .route(
            "/t/{campaign}/sheet/{character}/as-player",
            get(sheet::players_copy),
        )
        .route(
            "/t/{campaign}/sheet/{character}/charts",
            get(charts::charts),
        )
}
