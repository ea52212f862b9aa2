//! Verifying stored campaigns from their first commit to their last.

use std::ops::ControlFlow;
use std::sync::Arc;

use longbox_ledger::Opened;
use longbox_ledger::archive::Flaw;
use longbox_ledger::audit::{Auditor, Survey};
use longbox_rules::{Reason, Refusal};
use longbox_store::LogId;

use crate::history::History;
use crate::history::pictures::StoredPictures;
use crate::state::State;
use crate::state::entry::Entry;
use crate::{Library, faults};

/// A campaign whose commits and pictures are all sound.
#[derive(Debug)]
pub struct Checked {
    /// Its last revision.
    pub revision: u64,
    /// How many of the pictures that it names the store does not have.
    pub missing_pictures: usize,
}

/// Why a log did not verify.
pub(crate) struct Unsound {
    /// The first revision that is in doubt.
    pub revision: u64,
    pub refusal: Refusal,
}

impl Unsound {
    fn at(revision: u64) -> impl Fn(Refusal) -> Self {
        move |refusal| Self { revision, refusal }
    }

    fn flawed(revision: u64, flaw: &Flaw) -> Self {
        let refusal = faults::damaged(format!("Revision {revision} is unsound: {}.", flaw.cause));
        Self { revision, refusal }
    }
}

impl Library {
    /// Each campaign's name, and whether it is sound.
    pub async fn check(&self) -> Result<Vec<(String, Result<Checked, Refusal>)>, Refusal> {
        let mut findings = Vec::new();
        for listing in self.every_listing().await? {
            findings.push((listing.name, self.check_one(listing.id).await));
        }
        Ok(findings)
    }

    async fn check_one(&self, id: LogId) -> Result<Checked, Refusal> {
        let state = self.verify(id).await.map_err(|unsound| unsound.refusal)?;
        let (named, stored) = (&state.lasting.pictures, StoredPictures::of(&self.log, id));
        for hash in stored.hashes().await? {
            stored.whole(hash).await?;
        }
        Ok(Checked {
            revision: state.revision(),
            missing_pictures: named.all().count() - stored.among(named.all()).await?.len(),
        })
    }

    /// Folds a log from the start, and audits its chain and dice.
    pub(crate) async fn verify(&self, id: LogId) -> Result<State, Unsound> {
        let history = self.history(id).await.map_err(Unsound::at(1))?;
        let head = self.log.head(id).await.map_err(faults::store);
        let (state, survey) = fold(&history, head.map_err(Unsound::at(1))?).await?;
        if let ControlFlow::Continue(auditor) = survey.finish() {
            audit(&history, state.revision(), auditor).await?;
        }
        Ok(state)
    }
}

async fn fold(history: &History, head: u64) -> Result<(State, Survey), Unsound> {
    let (mut state, mut survey) = (State::empty(Arc::clone(&history.rules)), Survey::default());
    let mut is_near_damage = false;
    while state.revision() < head {
        let through = if is_near_damage {
            state.revision() + 1
        } else {
            head
        };
        let page = history.sealed_page(state.revision(), through).await;
        // A page fails as a whole, so its commits are then read one at a time to find which is at fault.
        if !is_near_damage
            && matches!(&page, Err(refusal) if refusal.reason == Reason::StoreDamaged)
        {
            is_near_damage = true;
            continue;
        }
        for sealed in page.map_err(Unsound::at(state.revision() + 1))? {
            let revision = state.revision() + 1;
            let commit = Opened::of(&sealed).map_err(|it| Unsound::flawed(revision, &it.into()))?;
            survey.read(&commit);
            let entry = Entry::open(&sealed);
            let entry = entry.map_err(|it| Unsound::flawed(revision, &it.into()))?;
            (history.advance(&mut state, &entry).await).map_err(Unsound::at(revision))?;
        }
    }
    Ok((state, survey))
}

async fn audit(history: &History, head: u64, mut auditor: Auditor) -> Result<(), Unsound> {
    let mut revision = 0;
    while revision < head {
        let page = history.sealed_page(revision, head).await;
        for sealed in page.map_err(Unsound::at(revision + 1))? {
            revision += 1;
            let commit = Opened::of(&sealed).map_err(Flaw::from);
            (commit.and_then(|commit| auditor.check(&commit)))
                .map_err(|flaw| Unsound::flawed(revision, &flaw))?;
        }
    }
    Ok(())
}
