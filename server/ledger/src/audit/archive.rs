//! Auditing an archive: a file, or the pieces of one as they come.

use std::io::{self, Read, Seek};

use longbox_proto::v1::AuditReport;

use super::{Auditor, Survey};
use crate::archive::{Flaw, Reader};
use crate::{Hash, Link, Sealed};

/// What someone kept of a history, to prove that it has not been rewritten since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Earlier {
    /// The hash of some commit.
    Hash(Hash),
    /// The end of an archive.
    Link(Link),
}

/// An archive being read for the first time.
#[derive(Debug, Default)]
pub struct FirstReading {
    reader: Reader,
    survey: Survey,
}

impl FirstReading {
    /// Reads the next piece. After a flaw, give it no more.
    pub fn feed(&mut self, piece: &[u8]) -> Result<(), Flaw> {
        (self.reader).feed(piece, &mut |sealed| self.survey.read(&sealed))
    }

    /// Starts again. A flaw that stopped this reading stops the next, unless that finds an earlier one.
    pub fn again(mut self, against: Option<Earlier>) -> SecondReading {
        let _ = self.reader.finish(&mut |sealed| self.survey.read(&sealed));
        SecondReading {
            reader: Reader::default(),
            checks: Checks {
                auditor: Auditor::new(self.survey),
                unmet: against,
            },
        }
    }
}

/// The same archive being read again.
#[derive(Debug)]
pub struct SecondReading {
    reader: Reader,
    checks: Checks,
}

#[derive(Debug)]
struct Checks {
    auditor: Auditor,
    /// What was kept, until the history has been seen to pass through it.
    unmet: Option<Earlier>,
}

impl Checks {
    fn check(&mut self, sealed: &Sealed) -> Result<(), Flaw> {
        let link = sealed.link();
        match self.unmet {
            Some(Earlier::Hash(hash) | Earlier::Link(Link { hash, .. })) if hash == link.hash => {
                self.unmet = None;
            }
            Some(Earlier::Link(earlier)) if earlier.revision == link.revision => {
                return Err("the earlier archive has another history up to here".into());
            }
            _ => {}
        }
        self.auditor.check(sealed)
    }
}

impl SecondReading {
    /// Reads the next piece. After a flaw, give it no more.
    pub fn feed(&mut self, piece: &[u8]) -> Result<(), Flaw> {
        (self.reader).feed(piece, &mut |sealed| self.checks.check(&sealed))
    }

    /// What was found. `fed` is what came of the last piece.
    pub fn report(mut self, fed: Result<(), Flaw>) -> AuditReport {
        let end = fed.and_then(|()| (self.reader).finish(&mut |sealed| self.checks.check(&sealed)));
        let unmet = self.checks.unmet.map(|earlier| match earlier {
            Earlier::Hash(_) => "no commit has the earlier hash".into(),
            Earlier::Link(Link { revision, .. }) => {
                format!("the earlier archive goes further, to revision {revision}").into()
            }
        });
        let heading = self.reader.heading();
        AuditReport {
            campaign: heading.map(|it| it.campaign.clone()).unwrap_or_default(),
            failure: end.err().or(unmet).map(Into::into),
            ..self.checks.auditor.report()
        }
    }
}

/// Audits an archive, reading it twice. `progress` is told the bytes of each piece that is read.
pub fn audit(
    archive: &mut (impl Read + Seek),
    against: Option<Earlier>,
    mut progress: impl FnMut(usize),
) -> io::Result<AuditReport> {
    let mut first = FirstReading::default();
    let _ = read(archive, &mut progress, |piece| first.feed(piece))?;
    archive.rewind()?;
    let mut second = first.again(against);
    let fed = read(archive, &mut progress, |piece| second.feed(piece))?;
    Ok(second.report(fed))
}

/// Where an archive ends, if its chain and its text are sound.
pub fn end_of(
    archive: &mut impl Read,
    mut progress: impl FnMut(usize),
) -> io::Result<Result<Link, Flaw>> {
    let (mut reader, mut pass) = (Reader::default(), |_| Ok(()));
    let fed = read(archive, &mut progress, |piece| {
        reader.feed(piece, &mut pass)
    })?;
    Ok(fed.and_then(|()| reader.finish(&mut pass)))
}

/// Feeds it a piece at a time, to its end or its first flaw.
fn read(
    archive: &mut impl Read,
    progress: &mut impl FnMut(usize),
    mut feed: impl FnMut(&[u8]) -> Result<(), Flaw>,
) -> io::Result<Result<(), Flaw>> {
    let mut piece = vec![0; 64 * 1024];
    loop {
        let length = match archive.read(&mut piece) {
            Ok(0) => return Ok(Ok(())),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        progress(length);
        if let Err(flaw) = feed(&piece[..length]) {
            return Ok(Err(flaw));
        }
    }
}
