//! The handlers, and their routes.

mod affairs;
mod cast;
mod character;
mod download;
mod forms;
mod founding;
mod front;
mod lines;
mod live;
mod manual;
mod map_taps;
mod pictures;
mod session;
mod table;
mod uploads;
mod verb_search;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use crate::gate::door::Door;
use crate::gate::guard;

pub fn routes() -> Router<Arc<Door>> {
    Router::new()
        .merge(front::routes())
        .merge(affairs::routes())
        .merge(manual::routes())
        .route("/session", post(session::sign_in))
        .route("/session/seat", post(session::take_seat))
        .route("/session/end", post(session::sign_out))
        .route("/t/{campaign}", get(table::page))
        .route("/t/{campaign}/cast", get(cast::page))
        .route("/t/{campaign}/seats", get(session::seats))
        .route("/t/{campaign}/leave", post(session::leave))
        .route("/t/{campaign}/overlay", get(table::overlay))
        .route("/t/{campaign}/panes", get(table::panes))
        .route("/t/{campaign}/earlier", get(table::earlier))
        .route("/t/{campaign}/line", post(lines::run))
        .route("/t/{campaign}/form", get(forms::show).post(forms::send))
        .route("/t/{campaign}/verbs", get(verb_search::search))
        .route("/t/{campaign}/complete", get(forms::complete))
        .route("/t/{campaign}/live", get(live::follow))
        .route("/t/{campaign}/map/tap", get(map_taps::answer))
        .route("/t/{campaign}/picture/{hash}", get(pictures::serve))
        .route(guard::UPLOAD, post(uploads::take))
        .merge(character::routes())
}
