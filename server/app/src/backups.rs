//! Backups on a schedule.
//!
//! Files are numbered, so a clock that jumps cannot make the newest look like the oldest.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use longbox_campaign::{Caller, Library};
use prometheus_client::metrics::gauge::Gauge;
use tempfile::NamedTempFile;
use tokio::io::AsyncWriteExt;
use tokio_stream::StreamExt;

/// The longest wait after a failure.
const RETRY: Duration = Duration::from_secs(10 * 60);

const UNFINISHED: &str = ".longbox-unfinished-";

pub struct Schedule {
    pub folder: PathBuf,
    pub every: Duration,
    pub keep: NonZeroUsize,
    pub last_success: Gauge,
}

impl Schedule {
    pub async fn run(self, library: Arc<Library>) {
        // The first wait goes by the newest file, so that restarts neither skip a backup nor crowd out
        // old ones. The others are timed, since the disk's clock need not agree with ours.
        let newest = self
            .backups()
            .ok()
            .and_then(|mut all| fs::metadata(all.pop()?.1).ok()?.modified().ok());
        newest.inspect(|&made| self.note_success(made));
        let age = newest.and_then(|made| made.elapsed().ok());
        let mut wait = age.map_or(Duration::ZERO, |age| self.every.saturating_sub(age));
        loop {
            tokio::time::sleep(wait).await;
            wait = match self.back_up(&library).await {
                Ok(file) => {
                    tracing::info!(?file, "backed up");
                    self.note_success(SystemTime::now());
                    self.every
                }
                Err(error) => {
                    tracing::error!(%error, folder = ?self.folder, "the backup failed, and the earlier ones are kept");
                    self.every.min(RETRY)
                }
            };
        }
    }

    fn note_success(&self, time: SystemTime) {
        self.last_success.set(
            time.duration_since(UNIX_EPOCH)
                .map_or(0, |since| since.as_secs().cast_signed()),
        );
    }

    /// Ours, with their numbers, oldest first.
    fn backups(&self) -> io::Result<Vec<(u64, PathBuf)>> {
        let number = |name: &str| {
            name.strip_prefix("longbox-")?
                .strip_suffix("Z.backup")?
                .split_once('-')?
                .0
                .parse()
                .ok()
        };
        let files = fs::read_dir(&self.folder)?.filter_map(Result::ok);
        let mut backups = Vec::from_iter(
            files.filter_map(|file| Some((number(file.file_name().to_str()?)?, file.path()))),
        );
        backups.sort();
        Ok(backups)
    }

    async fn back_up(&self, library: &Library) -> io::Result<PathBuf> {
        for file in fs::read_dir(&self.folder)?.filter_map(Result::ok) {
            if file.file_name().to_string_lossy().starts_with(UNFINISHED) {
                fs::remove_file(file.path())?;
            }
        }
        let draft = NamedTempFile::with_prefix_in(UNFINISHED, &self.folder)?;
        let mut out = tokio::fs::File::from_std(draft.reopen()?);
        let mut pieces = pin!(
            library
                .back_up(&Caller::Admin)
                .await
                .map_err(io::Error::other)?
        );
        while let Some(piece) = pieces.next().await {
            out.write_all(&piece.map_err(io::Error::other)?).await?;
        }
        out.flush().await?;
        out.sync_all().await?;

        let earlier = self.backups()?;
        let (number, time) = (
            earlier.last().map_or(0, |last| last.0) + 1,
            jiff::Timestamp::now(),
        );
        let file = self.folder.join(format!(
            "longbox-{number:06}-{}.backup",
            time.strftime("%Y%m%dT%H%M%SZ")
        ));
        draft.persist(&file)?;
        sync_folder(&self.folder)?;
        // Only now that the new one would outlast a power cut.
        earlier
            .iter()
            .rev()
            .skip(self.keep.get() - 1)
            .try_for_each(|(_, old)| fs::remove_file(old))?;
        Ok(file)
    }
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        fs::File::open(folder)?.sync_all()
    } else {
        Ok(())
    }
}
