//! Serving a map's picture, or a portrait.

use axum::body::Body;
use axum::extract::{Path, Query};
use axum::http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::IntoResponse;
use longbox_proto::map::v1::PictureFormat;
use tokio_stream::StreamExt;

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::View;

/// A map is drawn afresh after every move, and a hash never comes to mean another picture.
const KEEP: &str = "private, max-age=86400, immutable";

pub async fn serve(
    seated: Seated,
    Path((_, hash)): Path<(String, String)>,
    Query(view): Query<View>,
) -> Result<impl IntoResponse, Problem> {
    let found = (seated.campaign).picture(&seated.caller, hash, view.anywhere(&seated));
    let (picture, pieces) = found.await?;
    let kind = match picture.format() {
        PictureFormat::Png => "image/png",
        PictureFormat::Jpeg => "image/jpeg",
        PictureFormat::Webp => "image/webp",
        PictureFormat::Unspecified => "application/octet-stream",
    };
    let pieces = pieces.map(|piece| piece.map_err(|refusal| refusal.message));
    Ok((
        [(CONTENT_TYPE, kind), (CACHE_CONTROL, KEEP)],
        [(CONTENT_LENGTH, picture.size)],
        Body::from_stream(pieces),
    ))
}
