//! The style sheets, the icon and the script's modules, which are built into the server.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

/// A file's path on the server, and its text.
macro_rules! asset {
    ($path:literal) => {
        ($path, include_str!(concat!("../assets", $path)))
    };
}

/// All that `table.js` imports, directly or not.
pub const MODULES: [(&str, &str); 14] = [
    asset!("/js/controls.js"),
    asset!("/js/dom.js"),
    asset!("/js/live.js"),
    asset!("/js/map.js"),
    asset!("/js/map-pointer.js"),
    asset!("/js/map-sketch.js"),
    asset!("/js/map-taps.js"),
    asset!("/js/map-view.js"),
    asset!("/js/outbox.js"),
    asset!("/js/requests.js"),
    asset!("/js/screen.js"),
    asset!("/js/session.js"),
    asset!("/js/table-screen.js"),
    asset!("/js/uploads.js"),
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let scripts = MODULES.into_iter().chain([asset!("/table.js")]);
    scripts
        .map(|script| ("text/javascript; charset=utf-8", script))
        .chain([
            ("text/css; charset=utf-8", asset!("/table.css")),
            ("text/css; charset=utf-8", asset!("/map.css")),
            ("image/svg+xml", asset!("/icon.svg")),
        ])
        .fold(Router::new(), |router, (kind, (path, text))| {
            router.route(
                path,
                get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
            )
        })
}
