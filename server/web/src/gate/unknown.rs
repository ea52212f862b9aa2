//! Paths that no route has.

use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;

use crate::gate::guard;
use crate::views::frame;

/// A redirect for a path that ends in `/`, and otherwise a page that says 404.
pub fn unknown_path(uri: &Uri) -> Response {
    guard::with_headers(match without_trailing_slash(uri) {
        Some(link) => Redirect::permanent(&link).into_response(),
        None => {
            let body = html! {
                p.refusal { strong { "There is no such page." } " Check the address." }
                p { a href="/" { "Go to the front page" } }
            };
            (StatusCode::NOT_FOUND, frame::card(body)).into_response()
        }
    })
}

fn without_trailing_slash(uri: &Uri) -> Option<String> {
    let path = uri.path().strip_suffix('/')?.trim_end_matches('/');
    // A browser would take what follows `//` or `/\` for another host.
    if path.strip_prefix('/')?.starts_with(['/', '\\']) {
        return None;
    }
    Some(match uri.query() {
        Some(query) => format!("{path}?{query}"),
        None => path.to_owned(),
    })
}
