//! The manual, at `/help`. It holds no secrets, so it needs no seat.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::views::{frame, manual};

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for &(file, markdown) in longbox_manual::PAGES {
        let page = move || async move {
            frame::manual(manual::title(markdown), manual::page(file, markdown))
        };
        router = router.route(&manual::address(file), get(page));
    }
    for &(file, png) in longbox_manual::PICTURES {
        let picture = move || async move { ([(CONTENT_TYPE, "image/png")], png) };
        router = router.route(&manual::address(file), get(picture));
    }
    router
}
