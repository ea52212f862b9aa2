//! A file for the browser to save.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const IN_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

/// It is never shown in place, whatever it holds. If `file` breaks off, the browser marks it as failed.
pub fn download(name: &str, file: impl Into<Body>) -> Response {
    let name = utf8_percent_encode(name, IN_NAME);
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename*=UTF-8''{name}"),
        ),
    ];
    (headers, file.into()).into_response()
}
