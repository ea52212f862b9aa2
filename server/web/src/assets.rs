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
pub const MODULES: &[(&str, &str)] = &[
    asset!("/js/completion.js"),
    asset!("/js/controls.js"),
    asset!("/js/copying.js"),
    asset!("/js/dom.js"),
    asset!("/js/forms.js"),
    asset!("/js/live.js"),
    asset!("/js/map.js"),
    asset!("/js/map-pointer.js"),
    asset!("/js/map-sketch.js"),
    asset!("/js/map-taps.js"),
    asset!("/js/map-view.js"),
    asset!("/js/outbox.js"),
    asset!("/js/posting.js"),
    asset!("/js/requests.js"),
    asset!("/js/screen.js"),
    asset!("/js/session.js"),
    asset!("/js/table-screen.js"),
];

/// One style sheet, so that a phone asks once. A later part may overrule an earlier.
const STYLE: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/frame.css"),
    include_str!("../assets/forms.css"),
    include_str!("../assets/table.css"),
    include_str!("../assets/odds.css"),
    include_str!("../assets/map.css"),
    include_str!("../assets/sheet.css"),
    include_str!("../assets/affairs.css"),
    include_str!("../assets/manual.css"),
    include_str!("../assets/overlay.css"),
);

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let scripts = MODULES.iter().copied().chain([asset!("/table.js")]);
    scripts
        .map(|script| ("text/javascript; charset=utf-8", script))
        .chain([
            ("text/css; charset=utf-8", ("/table.css", STYLE)),
            ("image/svg+xml", asset!("/icon.svg")),
        ])
        .fold(Router::new(), |router, (kind, (path, text))| {
            router.route(
                path,
                get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
            )
        })
}
