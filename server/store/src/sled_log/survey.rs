//! Finding out what sled has recovered.

use std::collections::{HashMap, HashSet};

use super::catalogue::Catalogue;
use super::chunks::{Chunks, Series, Space, missing};
use super::error::{Fault, Loss};
use super::marks::Mark;
use super::opening::Opening;
use crate::LogId;

pub(super) struct Survey<'a> {
    chunks: &'a Chunks,
    catalogue: Catalogue,
    deleted: HashSet<LogId>,
}

impl<'a> Survey<'a> {
    /// Reads each log's name and its end.
    pub fn take(chunks: &'a Chunks, marks: &[Mark]) -> Result<Self, Fault> {
        let marked: HashMap<_, _> = marks.iter().map(|mark| (mark.id, mark.revision)).collect();
        let survey = Self {
            chunks,
            catalogue: Catalogue::default(),
            deleted: chunks.ids(Space::Deleted)?.into_iter().collect(),
        };
        for id in chunks.ids(Space::Names)? {
            // A log whose listing was torn is still a draft.
            if !survey.deleted.contains(&id)
                && let Some(name) = chunks.get(Series::name(id), 1)?
            {
                let head = survey.head(id, marked.get(&id).copied().unwrap_or(0))?;
                survey.catalogue.set_head(id, head);
                (survey.catalogue).list(id, String::from_utf8_lossy(&name).into());
            }
        }
        Ok(survey)
    }

    /// The last record that is whole, or that was acknowledged and is known to be lost.
    fn head(&self, id: LogId, mark: u64) -> Result<u64, Fault> {
        let series = Series::records(id);
        for revision in (1..=self.chunks.last_revision(series)?).rev() {
            match self.chunks.get(series, revision) {
                Ok(Some(_)) => return Ok(revision),
                Err(Fault::Lost(_)) if revision <= mark => return Ok(revision),
                Ok(None) | Err(Fault::Lost(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(0)
    }

    pub fn losses(&self, marks: &[Mark]) -> Vec<Loss> {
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

    /// Reads back what has been written since the last opening. sled has just indexed that, and on
    /// meeting damage there it drops the writes that follow, whichever log they are of.
    pub fn read_since(&self, last: &Opening) -> Result<(), Fault> {
        for Mark { id, revision, .. } in self.catalogue.marks() {
            for revision in last.head(id) + 1..=revision {
                match self.chunks.get(Series::records(id), revision) {
                    Ok(Some(_)) | Err(Fault::Lost(_)) => {}
                    Ok(None) => return Err(missing(revision)),
                    Err(fault) => return Err(fault),
                }
            }
        }
        Ok(())
    }

    /// Clears away drafts and torn records, and gives what is left.
    pub fn clear_leftovers(self) -> Result<Catalogue, Fault> {
        let Self {
            chunks, catalogue, ..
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
        Ok(catalogue)
    }
}
