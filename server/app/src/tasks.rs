//! `check`, `salvage` and `restore`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use longbox_campaign::{Library, Salvaged};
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
    for (name, revision) in library.restore(backup).await? {
        writeln!(
            io::stdout(),
            "{name:?}: restored, with fresh dice from revision {revision}"
        )?;
    }
    Ok(writeln!(
        io::stdout(),
        "Seats' tokens work as they did when the backup was made. Start the server on this store."
    )?)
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
