//! Checking a history without trusting whoever kept it.
//!
//! A dice secret is revealed after the rolls that it made, so an audit reads the history twice. The
//! first reading, a [`Survey`], keeps only what was revealed; the second, an [`Auditor`], checks
//! each commit against that. Neither holds the commits.

mod archive;
mod claims;
mod dice;
mod kept;
mod luck;

use std::collections::BTreeMap;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AudienceClass, AuditReport, Event, Part, Revealed, Role, part};
use prost::Message;

pub use self::archive::{Earlier, FirstReading, SecondReading, audit, end_of};
use self::claims::Claimants;
use self::dice::{DiceAudit, Secrets};
use self::kept::KeptFaces;
use self::luck::Tally;
use crate::archive::Flaw;
use crate::{Hash, Sealed};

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
#[derive(Debug, Default)]
pub struct Survey {
    secrets: Secrets,
    kept: KeptFaces,
    /// The digests of the parts that have been revealed, by the revision said to hold them.
    revealed: BTreeMap<u64, Vec<Hash>>,
}

impl Survey {
    /// Reads the next commit.
    pub fn read(&mut self, sealed: &Sealed) -> Result<(), Flaw> {
        for (_, event) in sealed.events()? {
            match event.fact {
                Some(Fact::DiceRevealed(revealed)) => self.secrets.learn(&revealed),
                Some(Fact::Rolled(rolled)) => self.kept.survey(&rolled),
                Some(Fact::Revealed(revealed)) => {
                    self.revealed
                        .entry(revealed.revision)
                        .or_default()
                        .push(Hash::of(&revealed.part));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// The second reading.
#[derive(Debug)]
pub struct Auditor {
    /// Narrowed, as each revision is passed, to the digests that it really holds.
    revealed: BTreeMap<u64, Vec<Hash>>,
    dice: DiceAudit,
    kept: KeptFaces,
    luck: Tally,
    claimants: Claimants,
    report: AuditReport,
}

impl Auditor {
    /// Starts on the history that `survey` has read.
    pub fn new(survey: Survey) -> Self {
        Self {
            revealed: survey.revealed,
            dice: DiceAudit::new(survey.secrets),
            kept: survey.kept,
            luck: Tally::default(),
            claimants: Claimants::default(),
            report: AuditReport::default(),
        }
    }

    /// Checks the next commit, whose place in the chain has been checked already.
    pub fn check(&mut self, sealed: &Sealed) -> Result<(), Flaw> {
        let (header, events) = (sealed.header(), sealed.events()?);
        if let Some(claimed) = self.revealed.get_mut(&header.revision) {
            claimed.retain(|&digest| sealed.has_part(digest));
        }
        let mut undone: &[u64] = &[];
        let (mut amends, mut redoes) = (false, false);
        for (class, event) in &events {
            let fact = event.fact.as_ref();
            if AUDITED.contains(&event.kind.as_str())
                && !event.glimpse
                && fact.is_none_or(|it| it.kind() != event.kind)
            {
                return Err(format!("an event is told as `{}`, and is none", event.kind).into());
            }
            let Some(fact) = fact else { continue };
            check_told_truly(*class, event, fact, events.len())?;
            self.dice.check(*class, fact)?;
            self.luck.read(header, fact);
            match fact {
                // Those that are decided again were counted when they were made.
                Fact::Claimed(claimed) if !amends && !redoes => self.claimants.read(claimed),
                Fact::Amended(_) => amends = true,
                Fact::Redone(_) => redoes = true,
                Fact::Revealed(revealed) => {
                    self.check_restated(header.revision, revealed, event)?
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
        self.kept.check(sealed, &events, amends || redoes)?;

        let report = &mut self.report;
        report.amendments += u64::from(amends);
        report.redos += u64::from(redoes);
        report.withheld_parts += sealed.withheld().count() as u64;
        report.overrides += u64::from(events.iter().any(|(_, event)| event.kind == "overridden"));
        report.undos += u64::from(!undone.is_empty());
        (report.revision, report.hash) = (header.revision, sealed.link().hash.to_string());
        Ok(())
    }

    fn check_restated(&self, now: u64, revealed: &Revealed, told: &Event) -> Result<(), Flaw> {
        let digest = Hash::of(&revealed.part);
        let was_sealed = self
            .revealed
            .get(&revealed.revision)
            .is_some_and(|real| real.contains(&digest));
        let original = Part::decode(revealed.part.as_slice())
            .ok()
            .and_then(|part| part.content);
        let same_words =
            matches!(original, Some(part::Content::Event(event)) if event.text == told.text);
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
    class: AudienceClass,
    event: &Event,
    fact: &Fact,
    events_in_commit: usize,
) -> Result<(), Flaw> {
    let is_public = class == AudienceClass::Public;
    let is_shown = event.role() == Role::Headline;
    let truly = match fact {
        Fact::Rolled(rolled) => {
            let total = rolled.total.to_string();
            let gives_total = |rest: &str| {
                rest.strip_prefix(&total)
                    .is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_digit()))
            };
            event.text.split("= ").skip(1).any(gives_total)
                && (event.outcome.is_empty() || event.outcome == total)
        }
        Fact::DiceCut(cut) => {
            is_public && is_shown && events_in_commit == 1 && event.text.ends_with(&cut.text)
        }
        Fact::HistoryAdopted(_) | Fact::Undone(_) | Fact::Redone(_) => is_public && is_shown,
        Fact::DiceSealed(_) | Fact::Amended(_) => is_public,
        Fact::DiceRevealed(_) | Fact::Revealed(_) | Fact::Overridden(_) => true,
        _ => return Ok(()),
    };
    if truly && event.kind == fact.kind() && !event.glimpse {
        return Ok(());
    }
    Err(format!("a `{}` event is not told as what it is", fact.kind()).into())
}
