//! Checking a history without trusting whoever kept it.
//!
//! A dice secret is revealed after the rolls that it made, so an audit may read the history twice. The
//! first reading, a [`Survey`], keeps only what was revealed; the second, an [`Auditor`], checks
//! each commit against that. Neither holds the commits. A sound history that reveals nothing needs
//! only the first.

mod archive;
mod claims;
mod dice;
mod form;
mod kept;
mod luck;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AudienceClass, AuditReport, Event, Part, Revealed, Role, part};
use prost::Message;

pub use self::archive::{Earlier, Reading, audit, end_of};
use self::claims::Claimants;
use self::dice::{DiceAudit, Secrets};
use self::form::Form;
use self::kept::KeptFaces;
use self::luck::Tally;
use crate::archive::Flaw;
use crate::{Hash, Link, OpenPart, Opened};

/// The kinds of event on which the dice or the counts depend.
const AUDITED: [&str; 10] = [
    "amended",
    "redone",
    "rolled",
    "dice_cut",
    "dice_sealed",
    "dice_revealed",
    "history_adopted",
    "undone",
    "revealed",
    "overridden",
];

/// The first reading: what later commits disclose about earlier ones.
#[derive(Debug)]
pub struct Survey {
    disclosed: Disclosed,
    /// An audit that knows of no disclosure, until it fails, as it does at the first that it meets.
    unaided: Option<Auditor>,
}

#[derive(Debug, Default)]
struct Disclosed {
    secrets: Secrets,
    kept: KeptFaces,
    /// The digests of the parts that have been revealed, by the revision said to hold them.
    revealed: BTreeMap<u64, Vec<Hash>>,
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            disclosed: Disclosed::default(),
            unaided: Some(Auditor::new(Disclosed::default())),
        }
    }
}

impl Survey {
    /// Reads the next commit, whose place in the chain has been checked already.
    pub fn read(&mut self, commit: &Opened<'_>) {
        (self.unaided).take_if(|auditor| auditor.check(commit).is_err());
        if self.unaided.is_some() {
            return;
        }
        let disclosed = &mut self.disclosed;
        for (_, event) in commit.events() {
            match &event.fact {
                Some(Fact::DiceRevealed(revealed)) => disclosed.secrets.learn(revealed),
                Some(Fact::Rolled(rolled)) => disclosed.kept.survey(rolled),
                Some(Fact::Revealed(revealed)) => {
                    let digests = disclosed.revealed.entry(revealed.revision).or_default();
                    digests.push(Hash::of(&revealed.part));
                }
                _ => {}
            }
        }
    }

    /// The report of a history that has passed already, or else the auditor to read it again.
    pub fn finish(self) -> ControlFlow<AuditReport, Auditor> {
        match self.unaided {
            Some(auditor) => ControlFlow::Break(auditor.report()),
            None => ControlFlow::Continue(self.into_auditor()),
        }
    }

    fn into_auditor(self) -> Auditor {
        Auditor::new(self.disclosed)
    }
}

/// The second reading.
#[derive(Debug)]
pub struct Auditor {
    /// Narrowed, as each revision is passed, to the digests that it really holds.
    revealed: BTreeMap<u64, Vec<Hash>>,
    dice: DiceAudit,
    form: Form,
    kept: KeptFaces,
    luck: Tally,
    claimants: Claimants,
    last: Option<Link>,
    report: AuditReport,
}

impl Auditor {
    fn new(disclosed: Disclosed) -> Self {
        Self {
            revealed: disclosed.revealed,
            dice: DiceAudit::new(disclosed.secrets),
            form: Form::default(),
            kept: disclosed.kept,
            luck: Tally::default(),
            claimants: Claimants::default(),
            last: None,
            report: AuditReport::default(),
        }
    }

    /// Checks the next commit, whose place in the chain has been checked already.
    pub fn check(&mut self, commit: &Opened<'_>) -> Result<(), Flaw> {
        let (sealed, header) = (commit.sealed, commit.sealed.header());
        if let Some(claimed) = self.revealed.get_mut(&header.revision) {
            claimed.retain(|&digest| sealed.has_part(digest));
        }
        let mut undone: &[u64] = &[];
        let (mut amends, mut redoes, mut overrides) = (false, false, false);
        let event_count = commit.events().count();
        for (part, event) in commit.events() {
            let (kind, fact) = (&*part.kind, event.fact.as_ref());
            if AUDITED.contains(&kind) && !event.glimpse && fact.is_none_or(|it| it.kind() != kind)
            {
                return Err(format!("an event is told as `{kind}`, and is none").into());
            }
            overrides |= kind == "overridden";
            let Some(fact) = fact else { continue };
            check_told_truly(part, event, fact, event_count)?;
            self.dice.check(part.class, fact)?;
            self.luck.read(header, fact);
            match fact {
                // Those that are decided again were counted when they were made.
                Fact::Claimed(claimed) if !amends && !redoes => self.claimants.read(claimed),
                Fact::Amended(_) => amends = true,
                Fact::Redone(_) => redoes = true,
                Fact::Revealed(revealed) => {
                    self.check_restated(header.revision, revealed, &part.text)?
                }
                Fact::Undone(found) if undone.is_empty() && !found.revisions.is_empty() => {
                    undone = &found.revisions
                }
                Fact::Undone(_) => return Err("it has an undo of nothing, or two undos".into()),
                _ => {}
            }
        }
        let in_the_past = undone.is_sorted_by(|a, b| a < b)
            && undone.iter().all(|it| (1..header.revision).contains(it));
        if undone != header.undoes || !in_the_past {
            return Err("its header and its events do not agree on what it undoes".into());
        }
        if amends && undone.is_empty() {
            return Err("it amends a command without taking that back".into());
        }
        self.kept.check(commit, amends || redoes)?;
        self.form.check(commit)?;

        let report = &mut self.report;
        report.amendments += u64::from(amends);
        report.redos += u64::from(redoes);
        report.withheld_parts += sealed.withheld().count() as u64;
        report.overrides += u64::from(overrides);
        report.undos += u64::from(!undone.is_empty());
        self.last = Some(sealed.link());
        Ok(())
    }

    fn check_restated(&self, now: u64, revealed: &Revealed, text: &str) -> Result<(), Flaw> {
        let digest = Hash::of(&revealed.part);
        let was_sealed = self
            .revealed
            .get(&revealed.revision)
            .is_some_and(|real| real.contains(&digest));
        let original = Part::decode(revealed.part.as_slice())
            .ok()
            .and_then(|part| part.content);
        let same_words =
            matches!(original, Some(part::Content::Event(event)) if event.text == text);
        if (1..now).contains(&revealed.revision) && was_sealed && same_words {
            return Ok(());
        }
        Err(format!(
            "it reveals something that revision {} does not hold",
            revealed.revision
        )
        .into())
    }

    /// What has been found so far.
    pub fn report(mut self) -> AuditReport {
        if let Some(Link { revision, hash }) = self.last {
            (self.report.revision, self.report.hash) = (revision, hash.to_string());
        }
        self.dice.count_into(&mut self.report);
        self.kept.count_into(&mut self.report);
        self.luck.count_into(&mut self.report);
        self.claimants.count_into(&mut self.report);
        self.report
    }
}

/// Checks that a fact on which the dice or the counts depend cannot pass for something else, in
/// the archive's text or in any client.
fn check_told_truly(
    part: &OpenPart<'_>,
    event: &Event,
    fact: &Fact,
    events_in_commit: usize,
) -> Result<(), Flaw> {
    let is_public = part.class == AudienceClass::Public;
    let is_shown = event.role() == Role::Headline;
    let truly = match fact {
        Fact::Rolled(rolled) => {
            let total = rolled.total.to_string();
            let gives_total = |rest: &str| {
                (rest
                    .strip_prefix(' ')
                    .and_then(|rest| rest.strip_prefix(&total)))
                .is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_digit()))
            };
            // The total is usually last.
            (part.text.rmatch_indices('=')).any(|(at, _)| gives_total(&part.text[at + 1..]))
                && (event.outcome.is_empty() || event.outcome == total)
        }
        Fact::DiceCut(cut) => {
            is_public && is_shown && events_in_commit == 1 && part.text.ends_with(&cut.text)
        }
        Fact::HistoryAdopted(_) | Fact::Undone(_) | Fact::Redone(_) => is_public && is_shown,
        Fact::DiceSealed(_) | Fact::Amended(_) => is_public,
        Fact::DiceRevealed(_) | Fact::Revealed(_) | Fact::Overridden(_) => true,
        _ => return Ok(()),
    };
    if truly && part.kind == fact.kind() && !event.glimpse {
        return Ok(());
    }
    Err(format!("a `{}` event is not told as what it is", fact.kind()).into())
}
