//! Making a backup out of what is left of a damaged store.

use std::collections::BTreeMap;
use std::io::{self, Write};

use longbox_ledger::backup::Writer;
use longbox_ledger::picture::Content;
use longbox_ledger::{Link, Sealed, archive};
use longbox_proto::v1::BackupLog;
use longbox_proto::v1::backup_entry::Entry;
use longbox_proto::v1::event::Fact;
use longbox_store::{LogId, Remains};

use crate::state::seats::Seats;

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
    /// The names of the seats whose tokens work in the backup.
    pub seats: Vec<String>,
    /// Those of them whose tokens a stray ended.
    pub ended_tokens: Vec<EndedToken>,
}

/// A token that a lost commit ended, and that will work again.
#[derive(Debug)]
pub struct EndedToken {
    /// The name of its seat.
    pub seat: String,
    /// The commit that ended it.
    pub revision: u64,
    /// If not, the seat was given a new token.
    pub is_revoked: bool,
}

/// Writes a backup of each log's unbroken start, and its intact pictures.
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
        let (mut link, mut seats) = (Link::default(), Seats::default());
        // Of two commits for one place, the one that was built on is the one that counted.
        while let Some(next) = after(link).max_by_key(|next| {
            (
                after(next.link()).next().is_some(),
                next.header().time.map(|time| time.seconds),
            )
        }) {
            if link.revision == 0 {
                // The marks may be gone, and a restore must still learn that commits were lost.
                let last_found = remains.records.keys().next_back().copied();
                writer.add(Entry::Log(BackupLog {
                    id: id.0,
                    name: remains.name.clone(),
                    last_revision: remains.acknowledged.max(last_found.unwrap_or(0)),
                }));
            }
            link = next.link();
            for fact in facts(&next) {
                seats.evolve(&fact);
            }
            writer.add(Entry::Record(next.encode().into()));
            backup.write_all(&writer.take())?;
        }
        for (name, bytes) in remains.pictures.iter().filter(|_| link.revision > 0) {
            let picture = Content::of(bytes.clone());
            if picture.hash().0 == name.0 {
                writer.add_picture(&picture);
                backup.write_all(&writer.take())?;
            }
        }
        let (mut strays, mut ended_tokens) = (Vec::new(), Vec::new());
        for stray in remains
            .records
            .keys()
            .filter(|&&revision| revision > link.revision)
            .flat_map(|&revision| at(revision))
        {
            ended_tokens.extend(tokens_ended_by(&stray, &seats));
            // One whose parts are damaged has nothing to show, and must not cost the rest.
            archive::write_commit(&stray, |_| true, &mut strays).ok();
        }
        report.push(Salvaged {
            name: remains.name,
            revision: link.revision,
            acknowledged: remains.acknowledged,
            strays,
            seats: seats.iter().map(|seat| seat.name.clone()).collect(),
            ended_tokens,
        });
    }
    backup.write_all(&writer.finish())?;
    Ok(report)
}

/// None if the commit does not open, which a restore will report.
fn facts(commit: &Sealed) -> Vec<Fact> {
    crate::state::entry::Entry::open(commit)
        .map(|entry| entry.facts().cloned().collect())
        .unwrap_or_default()
}

fn tokens_ended_by(stray: &Sealed, seats: &Seats) -> impl Iterator<Item = EndedToken> {
    facts(stray).into_iter().filter_map(|fact| {
        let (id, is_revoked) = match fact {
            Fact::SeatRevoked(revoked) => (revoked.seat, true),
            Fact::SeatTokenKept(kept) => (kept.seat, false),
            _ => return None,
        };
        Some(EndedToken {
            seat: seats.get(id)?.name.clone(),
            revision: stray.link().revision,
            is_revoked,
        })
    })
}
