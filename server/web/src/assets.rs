//! The style sheet, the icon and the script's modules, which are built into the server.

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
pub const MODULES: [(&str, &str); 8] = [
    asset!("/js/controls.js"),
    asset!("/js/dom.js"),
    asset!("/js/live.js"),
    asset!("/js/outbox.js"),
    asset!("/js/requests.js"),
    asset!("/js/screen.js"),
    asset!("/js/session.js"),
    asset!("/js/table-screen.js"),
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let scripts = MODULES.into_iter().chain([asset!("/table.js")]);
    scripts
        .map(|script| ("text/javascript; charset=utf-8", script))
        .chain([
            ("text/css; charset=utf-8", asset!("/table.css")),
            ("image/svg+xml", asset!("/icon.svg")),
        ])
        .fold(Router::new(), |router, (kind, (path, text))| {
            router.route(
                path,
                get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
            )
        })
}
