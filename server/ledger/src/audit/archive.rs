//! Auditing an archive: a file, or the pieces of one as they come.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;

use longbox_proto::v1::AuditReport;

use super::{Auditor, Survey};
use crate::archive::{Flaw, Reader};
use crate::{Hash, Link, Opened};

/// What someone kept of a history, to prove that it has not been rewritten since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Earlier {
    /// The hash of some commit.
    Hash(Hash),
    /// The end of an archive.
    Link(Link),
}

/// One reading of an archive. An audit needs one or two.
#[derive(Debug)]
pub struct Reading {
    reader: Reader,
    checks: Checks,
    flaw: Option<Flaw>,
}

#[derive(Debug)]
struct Checks {
    pass: Pass,
    against: Option<Earlier>,
    /// The history has been seen to pass through what was kept.
    has_met: bool,
}

#[derive(Debug)]
enum Pass {
    First(Box<Survey>),
    Second(Box<Auditor>),
}

impl Checks {
    fn check(&mut self, commit: &Opened<'_>) -> Result<(), Flaw> {
        let link = commit.sealed.link();
        let has_parted = match self.against.filter(|_| !self.has_met) {
            Some(Earlier::Hash(hash) | Earlier::Link(Link { hash, .. })) if hash == link.hash => {
                self.has_met = true;
                false
            }
            Some(Earlier::Link(earlier)) => earlier.revision == link.revision,
            _ => false,
        };
        match &mut self.pass {
            Pass::First(survey) => survey.read(commit),
            Pass::Second(_) if has_parted => {
                return Err("the earlier archive has another history up to here".into());
            }
            Pass::Second(auditor) => auditor.check(commit)?,
        }
        Ok(())
    }

    fn unmet(&self) -> Option<Flaw> {
        Some(match self.against.filter(|_| !self.has_met)? {
            Earlier::Hash(_) => "no commit has the earlier hash".into(),
            Earlier::Link(Link { revision, .. }) => {
                format!("the earlier archive goes further, to revision {revision}").into()
            }
        })
    }
}

impl Reading {
    /// The first.
    pub fn new(against: Option<Earlier>) -> Self {
        Self::of(Pass::First(Box::default()), against)
    }

    fn of(pass: Pass, against: Option<Earlier>) -> Self {
        let checks = Checks {
            pass,
            against,
            has_met: false,
        };
        Self {
            reader: Reader::default(),
            checks,
            flaw: None,
        }
    }

    /// Reads the next piece, unless a flaw has been found.
    pub fn feed(&mut self, piece: &[u8]) {
        if self.flaw.is_none() {
            self.flaw = (self.reader.feed(piece, &mut |it| self.checks.check(&it))).err();
        }
    }

    /// Whether it has found a flaw, and so has no use for the rest.
    pub fn has_stopped(&self) -> bool {
        self.flaw.is_some()
    }

    /// What was found, or else another reading, to be fed the same archive from its start.
    pub fn finish(mut self) -> ControlFlow<AuditReport, Self> {
        let at_the_end = || self.reader.finish(&mut |it| self.checks.check(&it)).err();
        let flaw = (self.flaw.or_else(at_the_end)).or_else(|| self.checks.unmet());
        let Checks { pass, against, .. } = self.checks;
        let again =
            |auditor| ControlFlow::Continue(Self::of(Pass::Second(Box::new(auditor)), against));
        let report = match pass {
            // Whatever stopped this reading stops the next, unless that finds an earlier flaw.
            Pass::First(survey) if flaw.is_some() => return again(survey.into_auditor()),
            Pass::First(survey) => match survey.finish() {
                ControlFlow::Break(report) => report,
                ControlFlow::Continue(auditor) => return again(auditor),
            },
            Pass::Second(auditor) => auditor.report(),
        };
        let heading = self.reader.heading();
        ControlFlow::Break(AuditReport {
            campaign: heading.map(|it| it.campaign.clone()).unwrap_or_default(),
            failure: flaw.map(Into::into),
            ..report
        })
    }

    /// Feeds it a whole archive, and does so again if need be. `progress` is told how many bytes each
    /// reading has reached.
    pub fn complete(
        mut self,
        archive: &mut (impl Read + Seek),
        mut progress: impl FnMut(u64),
    ) -> io::Result<AuditReport> {
        loop {
            archive.rewind()?;
            read(archive, &mut progress, |piece| {
                self.feed(piece);
                !self.has_stopped()
            })?;
            match self.finish() {
                ControlFlow::Break(report) => return Ok(report),
                ControlFlow::Continue(again) => self = again,
            }
        }
    }
}

/// Audits an archive. `progress` is as for [`Reading::complete`].
pub fn audit(
    archive: &mut (impl Read + Seek),
    against: Option<Earlier>,
    progress: impl FnMut(u64),
) -> io::Result<AuditReport> {
    Reading::new(against).complete(archive, progress)
}

/// Where an archive ends, if its chain and its text are sound.
pub fn end_of(
    archive: &mut impl Read,
    mut progress: impl FnMut(u64),
) -> io::Result<Result<Link, Flaw>> {
    let (mut reader, mut fed) = (Reader::default(), Ok(()));
    read(archive, &mut progress, |piece| {
        fed = reader.feed(piece, &mut |_| Ok(()));
        fed.is_ok()
    })?;
    Ok(fed.and_then(|()| reader.finish(&mut |_| Ok(()))))
}

/// Feeds it a piece at a time, to its end or until `feed` wants no more.
fn read(
    archive: &mut impl Read,
    progress: &mut impl FnMut(u64),
    mut feed: impl FnMut(&[u8]) -> bool,
) -> io::Result<()> {
    let (mut piece, mut reached) = (vec![0; 64 * 1024], 0);
    loop {
        let length = match archive.read(&mut piece) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        reached += length as u64;
        progress(reached);
        if !feed(&piece[..length]) {
            return Ok(());
        }
    }
}
