//! `longbox backup`.

use std::io::{self, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show;

/// Back the whole server up, seats and dice secrets included; for the admin
///
/// `longbox-server restore` reads it. Keep it as private as the data folder.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write, which is replaced only by a whole backup
    file: PathBuf,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let unwritable = |error: io::Error| {
        Failure::failed(format!("Cannot write {}: {error}.", args.file.display()))
            .hint("Check the folder, and its free space.")
    };
    let folder = std::path::absolute(&args.file)
        .map_err(unwritable)?
        .with_file_name("");
    let mut draft = NamedTempFile::new_in(folder).map_err(unwritable)?;
    let mut pieces = session.client(options).await?.back_up().await?;
    while let Some(piece) = pieces.next().await? {
        draft.write_all(&piece.data).map_err(unwritable)?;
    }
    draft.as_file().sync_all().map_err(unwritable)?;
    draft
        .persist(&args.file)
        .map_err(|failed| unwritable(failed.error))?;
    show::notice(format!("Backed up to {}.", args.file.display()));
    Ok(())
}
