//! `check`, `salvage` and `restore`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use longbox_campaign::{Library, Restored, Salvaged};
use tempfile::NamedTempFile;

use crate::error::Error;

pub async fn check(library: &Library) -> Result<(), Error> {
    let findings = library.check().await?;
    for (name, finding) in &findings {
        match finding {
            Ok(revision) => writeln!(io::stdout(), "{name:?}: sound, through revision {revision}")?,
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

pub async fn restore(library: &Library, file: &Path) -> Result<(), Error> {
    let backup = BufReader::new(File::open(file).map_err(Error::in_file(file))?);
    let report = library.restore(backup).await?;
    for campaign in &report {
        writeln!(io::stdout(), "{:?}: {}", campaign.name, outcome(campaign))?;
    }
    writeln!(
        io::stdout(),
        "Seats' tokens work as they did when the backup was made. Start the server on this store."
    )?;
    match report.iter().filter(|it| it.flaw.is_some()).count() {
        0 => Ok(()),
        flawed => Err(Error::RestoredInPart(flawed)),
    }
}

fn outcome(campaign: &Restored) -> String {
    let Restored {
        revision,
        last_revision,
        flaw,
        ..
    } = campaign;
    let mut text = match revision {
        0 => "left out".to_owned(),
        _ => format!("restored, with fresh dice from revision {}", revision + 1),
    };
    if revision < last_revision {
        text +=
            &format!("\n  It was damaged: {revision} of its {last_revision} commits are restored.");
    }
    if let Some(flaw) = flaw {
        text += &format!("\n  {}", flaw.message.escape_debug());
    }
    text
}

pub fn salvage(folder: &Path, file: &Path) -> Result<(), Error> {
    let remains = longbox_store::carve(folder)?;
    let report = write_new(file, |backup| longbox_campaign::salvage(remains, backup))?;
    for (
        place,
        Salvaged {
            name,
            revision,
            acknowledged,
            strays,
        },
    ) in (1..).zip(report)
    {
        let lost = if revision < acknowledged {
            format!(", of {acknowledged} that were acknowledged")
        } else {
            String::new()
        };
        writeln!(
            io::stdout(),
            "{name:?}: recovered through revision {revision}{lost}"
        )?;
        if !strays.is_empty() {
            let beside = file.with_added_extension(format!("strays-{place}.jsonl"));
            write_new(&beside, |out| out.write_all(&strays))?;
            let count = strays.iter().filter(|&&byte| byte == b'\n').count();
            writeln!(
                io::stdout(),
                "  Revision {} is lost. The {count} intact commits after it can be read in {}",
                revision + 1,
                beside.display()
            )?;
        }
    }
    Ok(writeln!(
        io::stdout(),
        "Next: longbox-server restore {} --data NEW-FOLDER",
        file.display()
    )?)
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
        draft.as_file().sync_all()?;
        draft.persist_noclobber(file)?;
        Ok(written)
    };
    attempt().map_err(Error::in_file(file))
}
