//! Making a backup out of what is left of a damaged store.

use std::collections::BTreeMap;
use std::io::{self, Write};

use longbox_ledger::backup::Writer;
use longbox_ledger::{Link, Sealed, archive};
use longbox_proto::v1::BackupLog;
use longbox_proto::v1::backup_entry::Entry;
use longbox_store::{LogId, Remains};

/// What became of one campaign.
#[derive(Debug)]
pub struct Salvaged {
    /// The name that it was listed under.
    pub name: String,
    /// The backup has every commit up to this one.
    pub revision: u64,
    /// The last revision known to have been acknowledged.
    pub acknowledged: u64,
    /// Intact commits past a missing one, as archive lines. They can be read but not folded.
    pub strays: Vec<u8>,
}

/// Writes a backup of each log's unbroken start.
///
/// # Errors
///
/// If `backup` cannot be written.
pub fn salvage(
    logs: BTreeMap<LogId, Remains>,
    mut backup: impl Write,
) -> io::Result<Vec<Salvaged>> {
    let (mut writer, mut report) = (Writer::default(), Vec::new());
    for (id, remains) in logs {
        let at = |revision| {
            remains
                .records
                .get(&revision)
                .into_iter()
                .flatten()
                .filter_map(|record| Sealed::decode(record.clone()).ok())
        };
        let after = |link: Link| {
            at(link.revision + 1).filter(move |next| link.leads_to(next.header()).is_ok())
        };
        let mut link = Link::default();
        // Of two commits for one place, the one that was built on is the one that counted.
        while let Some(next) = after(link).max_by_key(|next| {
            (
                after(next.link()).next().is_some(),
                next.header().time.map(|time| time.seconds),
            )
        }) {
            if link.revision == 0 {
                writer.add(Entry::Log(BackupLog {
                    id: id.0,
                    name: remains.name.clone(),
                    last_revision: remains.acknowledged,
                }));
            }
            link = next.link();
            writer.add(Entry::Record(next.encode().into()));
            backup.write_all(&writer.take())?;
        }
        let mut strays = Vec::new();
        for stray in remains
            .records
            .keys()
            .filter(|&&revision| revision > link.revision)
            .flat_map(|&revision| at(revision))
        {
            stray
                .withholding(|_| true)
                .and_then(|seen| archive::write_commit(&seen, &mut strays))
                .map_err(io::Error::other)?;
        }
        report.push(Salvaged {
            name: remains.name,
            revision: link.revision,
            acknowledged: remains.acknowledged,
            strays,
        });
    }
    backup.write_all(&writer.finish())?;
    Ok(report)
}
