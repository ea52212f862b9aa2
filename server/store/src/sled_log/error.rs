//! What can go wrong with the folder.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::{fmt, io};

use super::folder::HIGH_WATER;
use crate::LogId;

/// The most losses that one message spells out.
const LOSSES_SHOWN: usize = 20;

/// Why a store did not open. Each message says what happened and what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Another store has the folder open.
    #[error("another server is using {dir}. Stop it, or give this one a folder of its own.")]
    InUse {
        /// The store's folder.
        dir: PathBuf,
    },
    /// The operating system refused something.
    #[error(
        "cannot use {dir}: {cause}. Check that it is a folder this user may write to, on a disk \
         with free space."
    )]
    Unusable {
        /// The store's folder.
        dir: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The files cannot be read as a store.
    #[error(
        "the store in {dir} is damaged: {cause}. Run `longbox-server salvage`, or restore a backup."
    )]
    Damaged {
        /// The store's folder.
        dir: PathBuf,
        /// What was found.
        cause: String,
    },
    /// The store is shorter than its high-water mark.
    #[error(
        "the store in {dir} has lost commits that it acknowledged:\n{}Run `longbox-server salvage`, \
         or restore a backup. To give those commits up instead, delete {}.",
        lines(.losses),
        .dir.join(HIGH_WATER).display()
    )]
    Incomplete {
        /// The store's folder.
        dir: PathBuf,
        /// Every log that falls short.
        losses: Vec<Loss>,
    },
}

/// A log that is shorter than it once was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The log.
    pub id: LogId,
    /// The name it was listed under, or the start of a long one.
    pub name: String,
    /// The last revision that is left; `None` if the log's listing is gone too.
    pub head: Option<u64>,
    /// The last revision known to have been durable.
    pub acknowledged: u64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} (log {}): ", self.name, self.id)?;
        let last = self.acknowledged;
        match self.head.map(|head| head + 1) {
            None => write!(f, "the whole log, up to revision {last}"),
            Some(first) if first == last => write!(f, "revision {last}"),
            Some(first) => write!(f, "revisions {first} to {last}"),
        }
    }
}

fn lines(losses: &[Loss]) -> String {
    let shown = losses.iter().take(LOSSES_SHOWN);
    let mut lines: String = shown.map(|loss| format!("  {loss}\n")).collect();
    if losses.len() > LOSSES_SHOWN {
        lines += &format!("  and {} more logs\n", losses.len() - LOSSES_SHOWN);
    }
    lines
}

/// A failure beneath the store, before it is known whom to tell.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Damaged(String),
    /// Damage that an earlier [mending](super::mending) could not make good.
    #[error("revision {0} is lost")]
    Lost(u64),
}

impl From<sled::Error> for Fault {
    fn from(error: sled::Error) -> Self {
        match error {
            // Running off the end of the file is what a truncated one looks like.
            sled::Error::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                Self::Io(error)
            }
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// Runs `task`, turning a panic into a fault: sled panics on some damaged files. The caller must
/// not go on using what `task` was changing.
pub(super) fn catching<T>(task: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(task)).unwrap_or_else(|panic| {
        let message = (panic.downcast_ref::<String>().map(String::as_str))
            .or_else(|| panic.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        Err(Fault::Damaged(format!("sled panicked: {message}")))
    })
}
