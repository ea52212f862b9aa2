//! Checking each kept face against the roll that it names.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AuditReport, Die, FaceOrigin, Rolled};

use crate::archive::Flaw;
use crate::{Holds, Opened};

#[derive(Debug, Default)]
pub(super) struct KeptFaces {
    /// The commits that some kept face names, by revision.
    named: BTreeMap<u64, Named>,
    kept: u64,
    unverifiable: u64,
}

#[derive(Debug, Default)]
struct Named {
    /// By part, once the commit has been read. `None` for one that is withheld.
    rolls: BTreeMap<u32, Option<Rolled>>,
    is_undone: bool,
}

fn kept_in(rolled: &Rolled) -> impl Iterator<Item = (&Die, FaceOrigin)> {
    rolled.dice.iter().filter_map(|die| Some((die, die.kept?)))
}

impl KeptFaces {
    /// For the first reading, so that the second need hold no other commit's rolls.
    pub fn survey(&mut self, rolled: &Rolled) {
        for (_, origin) in kept_in(rolled) {
            self.named.entry(origin.revision).or_default();
        }
    }

    /// Checks the next commit. `mends` if it says that it is an amendment or a redo.
    pub fn check(&mut self, commit: &Opened<'_>, mends: bool) -> Result<(), Flaw> {
        for revision in &commit.sealed.header().undoes {
            (self.named.entry(*revision)).and_modify(|named| named.is_undone = true);
        }
        let mut used = BTreeSet::new();
        for (_, event) in commit.events() {
            let Some(Fact::Rolled(rolled)) = &event.fact else {
                continue;
            };
            for (die, origin) in kept_in(rolled) {
                if !mends || !die.entered {
                    return Err("a face is kept where none can be".into());
                }
                if !used.insert((origin.revision, origin.part, origin.die)) {
                    return Err("one face is kept twice".into());
                }
                self.check_face(&rolled.purpose, die, origin)?;
            }
        }
        self.remember(commit);
        Ok(())
    }

    fn check_face(&mut self, purpose: &str, die: &Die, origin: FaceOrigin) -> Result<(), Flaw> {
        let revision = origin.revision;
        let not_held = || format!("it keeps a face that revision {revision} has not given up");
        let named = self.named.get(&revision).filter(|named| named.is_undone);
        let roll = named.and_then(|named| named.rolls.get(&origin.part));
        self.kept += 1;
        let Some(roll) = roll.ok_or_else(not_held)? else {
            self.unverifiable += 1;
            return Ok(());
        };
        let is_alike = |first: &&Die| {
            roll.purpose == purpose
                && first.kept.is_none()
                && (first.sides, first.entered) == (die.sides, !origin.drawn)
        };
        let first = roll.dice.get(origin.die as usize).filter(is_alike);
        match first.ok_or_else(not_held)?.face {
            face if face == die.face => Ok(()),
            face => Err(format!(
                "a kept d{} shows {}, and at revision {revision} it showed {face}",
                die.sides, die.face
            )
            .into()),
        }
    }

    fn remember(&mut self, commit: &Opened<'_>) {
        let Some(named) = self.named.get_mut(&commit.sealed.header().revision) else {
            return;
        };
        for (place, (part, event)) in (0..).zip(commit.contents()) {
            let roll = match event.and_then(|event| event.fact.as_ref()) {
                Some(Fact::Rolled(rolled)) => Some(rolled.clone()),
                _ if matches!(part.holds, Holds::Digest | Holds::Nothing) => None,
                _ => continue,
            };
            named.rolls.insert(place, roll);
        }
    }

    pub fn count_into(&self, report: &mut AuditReport) {
        report.dice_kept = self.kept;
        report.dice_kept_unverifiable = self.unverifiable;
    }
}
