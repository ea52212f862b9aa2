//! Taking a file from a page. The request's body is the file, and its query says what for.

use axum::body::Body;
use axum::extract::Query;
use axum::response::IntoResponse;
use longbox_proto::v1::import_map::Scale;
use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::{ImportMap, ReplaceMapPicture, ReplacePortrait, UploadRequest};
use longbox_rules::points;
use serde::Deserialize;

use crate::gate::headers::REVISION;
use crate::gate::problem::Problem;
use crate::table::Seated;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Use {
    Map,
    Picture,
    Portrait,
}

#[derive(Deserialize)]
pub struct Sent {
    purpose: Use,
    /// The same file is sent again with the same id.
    id: String,
    size: u64,
    #[serde(default)]
    name: String,
    /// Of a map that is only a picture.
    #[serde(default)]
    width: String,
    #[serde(default)]
    character: String,
}

pub async fn take(
    seated: Seated,
    Query(sent): Query<Sent>,
    file: Body,
) -> Result<impl IntoResponse, Problem> {
    let purpose = match sent.purpose {
        Use::Map => {
            let width = Some(sent.width.trim()).filter(|width| !width.is_empty());
            let width = width.map(points::read_length).transpose()?;
            Purpose::ImportMap(ImportMap {
                scale: width.map(|width| Scale::Width(width.try_into().unwrap_or(0))),
                file_name: sent.name,
                ..ImportMap::default()
            })
        }
        Use::Picture => Purpose::MapPicture(ReplaceMapPicture {}),
        Use::Portrait => Purpose::Portrait(ReplacePortrait {
            character: sent.character,
        }),
    };
    let request = UploadRequest {
        request_id: sent.id,
        // A sheet's page belongs to the scene that it was opened from, which its character may have left.
        scene: match purpose {
            Purpose::Portrait(_) => String::new(),
            _ => seated.address.scene_word(),
        },
        size: sent.size,
        purpose: Some(purpose),
        ..UploadRequest::default()
    };
    let (file, patience) = (file.into_data_stream(), seated.call_timeout);
    let reply = seated
        .campaign
        .upload(&seated.caller, request, file, patience)
        .await;
    let reply = reply.map_err(|mut refusal| {
        if refusal.fact("parameter") == Some("width") {
            "Fill in the map’s width.".clone_into(&mut refusal.hint);
        }
        refusal
    })?;
    Ok([(REVISION, reply.commit.unwrap_or_default().revision)])
}
