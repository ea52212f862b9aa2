//! `longbox picture set` and `portrait set`. The table has `remove`, which needs no file.

use std::path::PathBuf;

use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::{ReplaceMapPicture, ReplacePortrait};

use super::upload;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;

/// Change the picture under a map
#[derive(Debug, clap::Subcommand)]
pub enum MapPicture {
    /// Put a picture under the scene's map, stretched to cover it
    Set {
        /// A PNG, JPEG or WebP file of at most 64 MiB, or a Universal VTT file that holds one; - for standard input
        file: PathBuf,
        /// The scene whose map it is [default: your current scene]
        #[arg(long)]
        scene: Option<String>,
    },
}

/// Change a character's portrait
#[derive(Debug, clap::Subcommand)]
pub enum Portrait {
    /// Give a character a portrait, which whoever can see them sees too
    Set {
        /// Whose it is: a character, or a numbered group
        name: String,
        /// A PNG, JPEG or WebP file of at most 64 MiB; - for standard input
        file: PathBuf,
    },
}

/// Performs `picture set`.
pub async fn set_map_picture(
    args: MapPicture,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let MapPicture::Set { file, scene } = args;
    let purpose = Purpose::MapPicture(ReplaceMapPicture {});
    upload::send(&file, purpose, scene, options, session)
        .await
        .map(drop)
}

/// Performs `portrait set`.
pub async fn set_portrait(
    args: Portrait,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let Portrait::Set { name, file } = args;
    let purpose = Purpose::Portrait(ReplacePortrait { character: name });
    upload::send(&file, purpose, None, options, session)
        .await
        .map(drop)
}
