//! The headers by which the page's script and the server speak to each other.

use axum::http::HeaderMap;

/// Our script sends this header. A form cannot, and another site's script may not, since no route
/// in the web table answers a CORS preflight.
pub const OWN_SCRIPT: &str = "x-longbox-page";

/// The revision of the commit that a request made.
pub const REVISION: &str = "x-longbox-revision";

/// The page to go on to, after a posted form.
pub const NEXT: &str = "x-longbox-next";

/// Whether the script asked for a piece of a page, rather than the browser for a whole one.
pub fn wants_piece(headers: &HeaderMap) -> bool {
    headers.contains_key(OWN_SCRIPT)
}
