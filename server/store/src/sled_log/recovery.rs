//! From whatever a crash left to a store in which everything is whole, listed and durable.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::chunks::{Chunks, Series, Space};
use super::error::{Fault, Loss, OpenError, catching};
use super::folder::{Folder, if_present};
use super::marks::{Mark, Marks};
use super::snapshots::Snapshots;
use crate::LogId;

/// A store that is ready for its writer.
pub(super) struct Recovered {
    pub chunks: Chunks,
    pub catalogue: Arc<Catalogue>,
    pub marks: Marks,
}

pub(super) fn recover(folder: &Folder) -> Result<Recovered, OpenError> {
    let dir = || folder.root().to_owned();
    let explain = |fault| match fault {
        Fault::Io(cause) => folder.unusable(cause),
        Fault::Damaged(cause) => OpenError::Damaged { dir: dir(), cause },
    };
    let marks = Marks::read(&folder.high_water()).map_err(|error| folder.unusable(error))?;
    if let Err(error) = folder.keep_db() {
        tracing::warn!(%error, "cannot copy the store before opening it; if it is damaged, less can be salvaged");
    }
    let survey = catching(|| Survey::take(folder, &marks)).map_err(explain)?;
    // Nothing is cleared away, and no mark is lowered, until the store is known to be complete.
    let losses = survey.losses(&marks);
    if !losses.is_empty() {
        return Err(OpenError::Incomplete { dir: dir(), losses });
    }
    let recovered = catching(|| survey.settle(folder, &marks)).map_err(explain)?;
    if_present(fs::remove_file(folder.kept_db())).map_err(|error| folder.unusable(error))?;
    Ok(recovered)
}

/// What sled recovered.
struct Survey {
    chunks: Chunks,
    catalogue: Catalogue,
    deleted: HashSet<LogId>,
}

impl Survey {
    /// Reads each log from its mark on, so the cost does not grow with the length of the logs.
    fn take(folder: &Folder, marks: &[Mark]) -> Result<Self, Fault> {
        let marked: HashMap<_, _> = marks.iter().map(|mark| (mark.id, mark.revision)).collect();
        let chunks = Chunks::open(&folder.log())?;
        let survey = Self {
            deleted: chunks.ids(Space::Deleted)?.into_iter().collect(),
            chunks,
            catalogue: Catalogue::default(),
        };
        for id in survey
            .chunks
            .ids(Space::Names)?
            .into_iter()
            .filter(|id| !survey.deleted.contains(id))
        {
            let mark = marked.get(&id).copied().unwrap_or(0);
            catching(|| survey.enter(id, mark)).map_err(|fault| match fault {
                Fault::Damaged(cause) => Fault::Damaged(format!("log {id}: {cause}")),
                other => other,
            })?;
        }
        Ok(survey)
    }

    /// Enters a log in the catalogue, unless its listing was torn.
    fn enter(&self, id: LogId, mark: u64) -> Result<(), Fault> {
        let Some(name) = self.chunks.cursor(Series::name(id), 0).next_record()? else {
            return Ok(());
        };
        let mut head = self.last_whole_record(id, mark.saturating_sub(1))?;
        if head < mark {
            // The marked record is gone, and so perhaps are others before it.
            head = self.last_whole_record(id, 0)?;
        }
        self.catalogue.set_head(id, head);
        self.catalogue
            .list(id, String::from_utf8_lossy(&name).into());
        Ok(())
    }

    fn last_whole_record(&self, id: LogId, after: u64) -> Result<u64, Fault> {
        let mut cursor = self.chunks.cursor(Series::records(id), after);
        let mut revision = after;
        while cursor.next_record()?.is_some() {
            revision += 1;
        }
        Ok(revision)
    }

    fn losses(&self, marks: &[Mark]) -> Vec<Loss> {
        let loss = |mark: &Mark| {
            let listed = self.catalogue.name(mark.id);
            let head = listed.map(|_| self.catalogue.head(mark.id));
            head.is_none_or(|head| head < mark.revision).then(|| Loss {
                id: mark.id,
                name: mark.name.to_string(),
                head,
                acknowledged: mark.revision,
            })
        };
        marks
            .iter()
            .filter(|mark| !self.deleted.contains(&mark.id))
            .filter_map(loss)
            .collect()
    }

    /// Clears away drafts and torn records, then syncs and marks what is left.
    fn settle(self, folder: &Folder, marks: &[Mark]) -> Result<Recovered, Fault> {
        let Self {
            chunks,
            catalogue,
            deleted,
        } = self;
        for id in chunks.ids(Space::Names)? {
            if catalogue.name(id).is_none() {
                chunks.trim(Series::name(id), 0, usize::MAX)?;
            }
        }
        for id in chunks.ids(Space::Records)? {
            // A draft is not in the catalogue, so its head is 0 and all of it goes.
            chunks.trim(Series::records(id), catalogue.head(id), usize::MAX)?;
        }
        // A log with no mark may have been cut back, and would grow into its old snapshots.
        Snapshots::new(folder.snapshots()).retain(
            marks
                .iter()
                .map(|mark| mark.id)
                .filter(|id| !deleted.contains(id)),
        )?;

        chunks.flush()?;
        folder.sync_log()?;
        Ok(Recovered {
            marks: Marks::replace(&folder.high_water(), &catalogue.marks())?,
            chunks,
            catalogue: Arc::new(catalogue),
        })
    }
}
