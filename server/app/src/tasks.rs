//! `check`, `compact`, `salvage` and `restore`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use longbox_campaign::{Checked, EndedToken, Library, Restored, Salvaged};
use longbox_store::{Compacted, PostgresLog};
use tempfile::NamedTempFile;

use crate::admin_token;
use crate::error::Error;

const LOST_COMMITS: &str = "The lost commits may have revoked seats, renewed tokens or hidden things. \
    If so, the old tokens work again, and what was hidden is in view.";

const REVIEW_SEATS: &str = "A token that was ended after a campaign's last restored commit works again, \
    so look at `longbox seats` in each, and end those with `longbox revoke SEAT` or \
    `longbox invite SEAT --renew`.";

pub async fn check(library: &Library) -> Result<(), Error> {
    let findings = library.check().await?;
    for (name, finding) in &findings {
        match finding {
            Ok(Checked {
                revision,
                missing_pictures,
            }) => {
                writeln!(io::stdout(), "{name:?}: sound, through revision {revision}")?;
                if *missing_pictures > 0 {
                    writeln!(
                        io::stdout(),
                        "  It lacks {missing_pictures} of its pictures, and plays without them."
                    )?;
                }
            }
            Err(flaw) => writeln!(io::stdout(), "{name:?}: {}", flaw.message.escape_debug())?,
        }
    }
    match findings
        .iter()
        .filter(|(_, finding)| finding.is_err())
        .count()
    {
        0 => Ok(writeln!(io::stdout(), "Every campaign is sound.")?),
        unsound => Err(Error::Unsound(unsound)),
    }
}

pub fn compact_folder(folder: &Path) -> Result<(), Error> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;

        // The new files would be root's, and the server could not open them.
        let ours = tempfile::tempfile_in(folder).and_then(|file| file.metadata());
        if ours.map_err(Error::in_file(folder))?.uid() == 0 && folder.metadata()?.uid() != 0 {
            return Err(Error::NotTheOwner(folder.to_owned()));
        }
    }
    Ok(write_compacted(longbox_store::compact(folder)?)?)
}

pub async fn compact_database(database: &PostgresLog) -> Result<(), Error> {
    let sizes = database.compact().await.map_err(Error::Compaction)?;
    Ok(write_compacted(sizes)?)
}

fn write_compacted(Compacted { before, after }: Compacted) -> io::Result<()> {
    let [before, after] = [before, after].map(|bytes| bytes as f64 / f64::from(1 << 20));
    writeln!(
        io::stdout(),
        "Compacted the store from {before:.1} MiB to {after:.1} MiB."
    )
}

/// `folder` is the data folder that will be served, if that is known.
pub async fn restore(library: &Library, file: &Path, folder: Option<&Path>) -> Result<(), Error> {
    let backup = BufReader::new(File::open(file).map_err(Error::in_file(file))?);
    let report = library.restore(backup).await?;
    let mut out = io::stdout();
    for campaign in &report {
        write_restored(&mut out, campaign)?;
    }
    let token_file = match folder {
        Some(folder) => folder.join(admin_token::FILE).display().to_string(),
        None => format!("{} in its data folder", admin_token::FILE),
    };
    writeln!(
        out,
        "The admin's token is not in a backup, so the old one may be refused. Unless {} is set, \
         the server takes it from {token_file}, and makes a new one there if it starts without. \
         Give that to `longbox` with --token or LONGBOX_TOKEN.",
        admin_token::VARIABLE
    )?;
    writeln!(
        out,
        "Next: start the server on this store, where players cannot reach it yet. {REVIEW_SEATS}"
    )?;
    match report.iter().filter(|it| it.flaw.is_some()).count() {
        0 => Ok(()),
        flawed => Err(Error::RestoredInPart(flawed)),
    }
}

fn write_restored(out: &mut impl Write, campaign: &Restored) -> io::Result<()> {
    let Restored {
        name,
        revision,
        last_revision,
        flaw,
        seats,
    } = campaign;
    match revision {
        0 => writeln!(out, "{name:?}: left out")?,
        _ => writeln!(
            out,
            "{name:?}: restored, with fresh dice from revision {}",
            revision + 1
        )?,
    }
    if revision < last_revision {
        writeln!(
            out,
            "  It was damaged: {revision} of its {last_revision} commits are restored."
        )?;
    }
    if let Some(flaw) = flaw {
        writeln!(out, "  {}", flaw.message.escape_debug())?;
    }
    if *revision > 0 && (revision < last_revision || flaw.is_some()) {
        writeln!(out, "  {LOST_COMMITS}")?;
    }
    // Even a whole backup lacks what was revoked after it was made.
    write_seats(out, seats)
}

pub fn salvage(folder: &Path, file: &Path) -> Result<(), Error> {
    let remains = longbox_store::carve(folder)?;
    let report = write_new(file, |backup| longbox_campaign::salvage(remains, backup))?;
    let mut out = io::stdout();
    for (place, campaign) in (1..).zip(&report) {
        let strays_file = file.with_added_extension(format!("strays-{place}.jsonl"));
        if !campaign.strays.is_empty() {
            write_new(&strays_file, |out| out.write_all(&campaign.strays))?;
        }
        write_salvaged(&mut out, campaign, &strays_file)?;
    }
    writeln!(
        out,
        "Next: longbox-server restore {} --data NEW-FOLDER",
        file.display()
    )?;
    if report.iter().any(is_cut_short) {
        writeln!(
            out,
            "Then start the server where players cannot reach it yet. {REVIEW_SEATS}"
        )?;
    }
    Ok(())
}

fn write_salvaged(out: &mut impl Write, campaign: &Salvaged, strays_file: &Path) -> io::Result<()> {
    let Salvaged {
        name,
        revision,
        acknowledged,
        strays,
        seats,
        ended_tokens,
    } = campaign;
    write!(out, "{name:?}: recovered through revision {revision}")?;
    if revision < acknowledged {
        write!(out, ", of {acknowledged} that were acknowledged")?;
    }
    writeln!(out)?;
    if !strays.is_empty() {
        let count = strays.iter().filter(|&&byte| byte == b'\n').count();
        writeln!(
            out,
            "  Revision {} is lost. The {count} intact commits after it can be read in {}",
            revision + 1,
            strays_file.display()
        )?;
    }
    if is_cut_short(campaign) {
        writeln!(out, "  {LOST_COMMITS}")?;
        write_seats(out, seats)?;
    }
    for EndedToken {
        seat,
        revision,
        is_revoked,
    } in ended_tokens
    {
        let deed = if *is_revoked { "revoked" } else { "renewed" };
        writeln!(
            out,
            "  {seat:?} was {deed} at revision {revision}, and must be {deed} again."
        )?;
    }
    Ok(())
}

/// Whether the backup has the campaign's start, but not its end.
fn is_cut_short(campaign: &Salvaged) -> bool {
    campaign.revision > 0
        && (campaign.revision < campaign.acknowledged || !campaign.strays.is_empty())
}

fn write_seats(out: &mut impl Write, seats: &[String]) -> io::Result<()> {
    if seats.is_empty() {
        return Ok(());
    }
    let quoted = Vec::from_iter(seats.iter().map(|name| format!("{name:?}")));
    writeln!(out, "  Seats whose tokens work: {}.", quoted.join(", "))
}

/// Writes a private file, whole or not at all, and never over another.
fn write_new<T>(
    file: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Error> {
    let attempt = || {
        let mut draft = BufWriter::new(NamedTempFile::new_in(
            std::path::absolute(file)?.with_file_name(""),
        )?);
        let written = write(&mut draft)?;
        let draft = draft.into_inner()?;
        longbox_disk::sync_file(draft.as_file())?;
        draft.persist_noclobber(file)?;
        Ok(written)
    };
    attempt().map_err(Error::in_file(file))
}
