//! Sending a file to the table, for the verbs that do.

use std::path::Path;

use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::{Commit, UploadRequest};

use crate::failure::Failure;
use crate::input_file;
use crate::options::Options;
use crate::session::Session;
use crate::show::{self, Detail};

/// The most that a server takes of any file.
const MAX_FILE_MIB: u64 = 128;

/// Sends a file, and prints the commit that it makes.
pub async fn send(
    path: &Path,
    purpose: Purpose,
    scene: Option<String>,
    options: &Options,
    session: &mut Session,
) -> Result<Commit, Failure> {
    let data = input_file::read(path, MAX_FILE_MIB).map_err(|error| {
        Failure::failed(format!("Cannot read {}: {error}.", path.display())).hint(format!(
            "Give a picture of at most 64 MiB, or a Universal VTT file of at most {MAX_FILE_MIB}."
        ))
    })?;
    let request_id = super::request_id(options);
    let request = UploadRequest {
        campaign: session.campaign(options),
        request_id: request_id.clone(),
        scene: scene.unwrap_or_default(),
        data,
        purpose: Some(purpose),
        ..UploadRequest::default()
    };
    let response = session.client(options).await?.upload(request).await;
    let commit = (response.map_err(|error| super::unanswered(error, &request_id))?).commit;
    show::print_commits(commit.as_slice(), options.format(), Detail::Story)?;
    Ok(commit.unwrap_or_default())
}
