//! Reading an archive piece by piece, holding one line at a time.

use std::collections::BTreeSet;
use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AudienceClass, Finding};
use serde::Deserialize;

use super::commit_line::{CommitLine, Verbatim};
use super::lines::{FORMAT_WITH_PICTURES, Heading, PictureLine};
use super::object::Object;
use crate::picture::{self, Content, Joiner};
use crate::{Fault, Link, Opened};

/// Room for the largest commit, with every character of its text escaped.
const MAX_LINE: usize = 16 * 1024 * 1024;

/// The first thing wrong with an archive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flaw {
    /// From 1; 0 if it is not known.
    pub line: u64,
    /// The first revision that cannot be trusted; 0 if the flaw is in the heading or a picture.
    pub revision: u64,
    /// What is wrong, as a clause.
    pub cause: String,
    /// A newer longbox could read it.
    pub newer_format: bool,
}

impl From<String> for Flaw {
    fn from(cause: String) -> Self {
        Self {
            cause,
            ..Self::default()
        }
    }
}

impl From<&str> for Flaw {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Self {
        Self {
            newer_format: matches!(fault, Fault::NewerFormat(_)),
            ..fault.to_string().into()
        }
    }
}

impl From<Flaw> for Finding {
    fn from(flaw: Flaw) -> Self {
        Self {
            revision: flaw.revision,
            line: flaw.line,
            message: flaw.cause,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.revision) {
            (line, 0) => write!(f, "line {line}: {}", self.cause),
            (0, revision) => write!(f, "revision {revision}: {}", self.cause),
            (line, revision) => write!(f, "line {line} (revision {revision}): {}", self.cause),
        }
    }
}

impl std::error::Error for Flaw {}

/// Checks an archive's form, its chain, and that its readable text is what its hashed bytes say.
#[derive(Debug, Default)]
pub struct Reader {
    partial_line: Vec<u8>,
    scratch: Vec<u8>,
    lines: u64,
    heading: Option<(u64, Heading)>,
    last: Link,
    /// As the commits give them.
    campaign: String,
    game: String,
    /// The pictures that events have named, less those that have been read.
    named: BTreeSet<String>,
    joiner: Joiner,
    pictures_read: usize,
    /// Those that the latest piece of the file completed.
    pictures: Vec<Content>,
}

impl Reader {
    /// The heading, once it has been read.
    pub fn heading(&self) -> Option<&Heading> {
        self.heading.as_ref().map(|(_, heading)| heading)
    }

    /// Reads the next piece of the file, and passes each sound commit in it to `each`. A flaw that
    /// `each` finds is given the commit's line and revision.
    pub fn feed(
        &mut self,
        mut piece: &[u8],
        each: &mut impl FnMut(Opened<'_>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.pictures.clear();
        while let Some(end) = memchr::memchr(b'\n', piece) {
            let line;
            (line, piece) = piece.split_at(end + 1);
            if self.partial_line.is_empty() {
                self.read_line(line, each)?;
            } else {
                self.partial_line.extend_from_slice(line);
                self.end_line(each)?;
            }
        }
        self.partial_line.extend_from_slice(piece);
        if self.partial_line.len() > MAX_LINE {
            self.end_line(each)?;
        }
        Ok(())
    }

    /// The pictures that the last call completed.
    pub fn take_pictures(&mut self) -> Vec<Content> {
        std::mem::take(&mut self.pictures)
    }

    /// Reads the end of the file, and gives the end of the chain.
    pub fn finish(
        &mut self,
        each: &mut impl FnMut(Opened<'_>) -> Result<(), Flaw>,
    ) -> Result<Link, Flaw> {
        if !self.partial_line.is_empty() {
            self.end_line(each)?;
        }
        let Some((line, heading)) = &self.heading else {
            return Err(Flaw {
                line: 1,
                ..Flaw::from("the file is empty")
            });
        };
        let Link { revision, .. } = self.last;
        if revision < heading.revision.max(1) {
            let cause = format!(
                "the archive is cut off: its heading promises {} revisions",
                heading.revision
            );
            return Err(Flaw {
                line: self.lines + 1,
                revision: revision + 1,
                ..cause.into()
            });
        }
        if self.awaits_a_picture() {
            return Err(Flaw {
                line: self.lines + 1,
                ..Flaw::from("the archive is cut off: its heading promises more pictures")
            });
        }
        if heading.hash != self.last.hash.to_string() {
            let cause = "the last commit does not have the hash that the heading gives";
            return Err(Flaw {
                line: *line,
                revision,
                ..cause.into()
            });
        }
        if (&heading.campaign, &heading.game) != (&self.campaign, &self.game) {
            let cause = "the heading's campaign or game is not the one in the commits";
            return Err(Flaw {
                line: *line,
                ..cause.into()
            });
        }
        Ok(self.last)
    }

    fn end_line(
        &mut self,
        each: &mut impl FnMut(Opened<'_>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let whole = std::mem::take(&mut self.partial_line);
        self.read_line(&whole, each)
    }

    fn read_line(
        &mut self,
        whole: &[u8],
        each: &mut impl FnMut(Opened<'_>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.lines += 1;
        let line = self.lines;
        let text = whole
            .strip_prefix("\u{FEFF}".as_bytes())
            .unwrap_or(whole)
            .trim_ascii();
        let is_a_picture = self.awaits_a_picture();
        let revision = if self.heading.is_some() && !is_a_picture {
            self.last.revision + 1
        } else {
            0
        };
        let read = if whole.len() > MAX_LINE {
            Err(format!("the line is longer than {MAX_LINE} bytes").into())
        } else if text.is_empty() {
            Ok(())
        } else if self.heading.is_none() {
            read_heading(text).map(|heading| self.heading = Some((line, heading)))
        } else if is_a_picture {
            self.read_picture(text)
        } else {
            self.read_commit(text, each)
        };
        read.map_err(|flaw| Flaw {
            line,
            revision,
            ..flaw
        })
    }

    fn awaits_a_picture(&self) -> bool {
        self.heading().is_some_and(|heading| {
            heading.revision == self.last.revision
                && heading
                    .pictures
                    .is_some_and(|all| self.pictures_read < all.get())
        })
    }

    fn read_picture(&mut self, text: &[u8]) -> Result<(), Flaw> {
        let Object::<PictureLine>(line) = serde_json::from_slice(text).map_err(not_a_line)?;
        if !self.named.contains(&line.picture) {
            return Err("no event names that picture, or it has come already".into());
        }
        let piece = (BASE64_STANDARD.decode(&line.data)).map_err(|_| "`data` is not base64")?;
        if let Some(whole) = self.joiner.add(&line.picture, line.size, &piece)? {
            self.named.remove(&line.picture);
            self.pictures_read += 1;
            self.pictures.push(whole);
        }
        Ok(())
    }

    fn read_commit(
        &mut self,
        text: &[u8],
        each: &mut impl FnMut(Opened<'_>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        if self
            .heading()
            .is_some_and(|heading| heading.revision == self.last.revision)
        {
            return Err("there is more after the last revision that the heading gives".into());
        }
        if let Some(line) = Verbatim::of(text)
            && let Some(commit) = line.open(&mut self.scratch)
        {
            return self.follow(&commit).and_then(|()| each(commit));
        }
        let Object::<CommitLine>(line) = serde_json::from_slice(text).map_err(not_a_line)?;
        let sealed = line.sealed()?;
        let commit = line.open(&sealed)?;
        self.follow(&commit).and_then(|()| each(commit))
    }

    /// Takes a commit as the next in the chain.
    fn follow(&mut self, commit: &Opened<'_>) -> Result<(), Flaw> {
        self.last.leads_to(commit.sealed.header())?;
        if (commit.parts.iter())
            .any(|it| it.class == AudienceClass::ServerOnly && !it.is_withheld())
        {
            return Err("it holds a server-only part".into());
        }
        for (_, event) in commit.events() {
            match &event.fact {
                Some(Fact::CampaignCreated(created)) if self.last.revision == 0 => {
                    (self.campaign, self.game) = (created.name.clone(), created.game.clone());
                }
                Some(Fact::HistoryAdopted(adopted)) => self.campaign.clone_from(&adopted.name),
                Some(fact) => {
                    if let Some(named) = picture::named_in(fact) {
                        self.named.insert(named.hash.clone());
                    }
                }
                None => {}
            }
        }
        self.last = commit.sealed.link();
        Ok(())
    }
}

fn read_heading(text: &[u8]) -> Result<Heading, Flaw> {
    /// All that every format's heading has in common.
    #[derive(Deserialize)]
    struct Version {
        longbox_archive: u32,
    }

    if text.starts_with(&[0xFF, 0xFE]) || text.starts_with(&[0xFE, 0xFF]) {
        return Err("the file was saved as UTF-16, and an archive is UTF-8".into());
    }
    match serde_json::from_slice(text) {
        Ok(Version {
            longbox_archive: format @ 1..=FORMAT_WITH_PICTURES,
        }) => {
            let heading: Heading = serde_json::from_slice(text).map_err(not_a_line)?;
            match heading.pictures.is_some() == (format == FORMAT_WITH_PICTURES) {
                true => Ok(heading),
                false => Err("a heading has `pictures` exactly if it is of format 2".into()),
            }
        }
        Ok(Version {
            longbox_archive: newer @ 1..,
        }) => Err(Fault::NewerFormat(newer).into()),
        _ => Err("this is not the heading of a longbox archive".into()),
    }
}

fn not_a_line(error: serde_json::Error) -> Flaw {
    let column = error.column();
    if error.is_eof() {
        format!("the line is cut off at column {column}").into()
    } else if error.is_data() {
        format!("a field is missing, unknown or of the wrong type, at column {column}").into()
    } else {
        format!("the line is not JSON, at column {column}").into()
    }
}
