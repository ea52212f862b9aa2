//! Restoring a backup, and checking a store. Both are for a server that is not serving.

use std::io::{self, Read};
use std::sync::Arc;

use longbox_ledger::archive::Flaw;
use longbox_ledger::audit::Survey;
use longbox_ledger::backup::Reader;
use longbox_proto::v1::backup_entry::Entry;
use longbox_proto::v1::{Command, Given, RevealDice};
use longbox_rules::{Reason, Refusal};
use longbox_store::LogId;

use crate::decide::{Route, Supplies};
use crate::founding::DraftLog;
use crate::seats::Author;
use crate::state::State;
use crate::{Library, faults};

/// How many records are written at once.
const RUN: usize = 256;

impl Library {
    /// Each campaign's name, with its last revision if every commit of it is sound.
    pub async fn check(&self) -> Result<Vec<(String, Result<u64, Refusal>)>, Refusal> {
        let mut findings = Vec::new();
        for listing in self.every_listing().await? {
            findings.push((
                listing.name,
                self.verify(listing.id).await.map(|state| state.revision()),
            ));
        }
        Ok(findings)
    }

    /// Audits a log's chain and dice, and folds it from the start.
    async fn verify(&self, id: LogId) -> Result<State, Refusal> {
        let explain = |flaw: Flaw| {
            faults::damaged(format!(
                "Revision {} is unsound: {}.",
                flaw.revision, flaw.cause
            ))
        };
        let (history, head) = (
            self.history(id).await?,
            self.log.head(id).await.map_err(faults::store)?,
        );
        let (mut survey, mut state) = (Survey::default(), State::empty(Arc::clone(&history.rules)));
        while state.revision() < head {
            for sealed in history.sealed_page(state.revision(), head).await? {
                let revision = state.revision() + 1;
                survey
                    .read(&sealed)
                    .map_err(|flaw| explain(Flaw { revision, ..flaw }))?;
                let entry = crate::entry::Entry::open(&sealed)
                    .map_err(|fault| faults::stored(revision, &fault))?;
                history.advance(&mut state, &entry).await?;
            }
        }
        history.audit(head, survey, explain).await?;
        Ok(state)
    }

    /// Fills an empty store from a backup, and gives each campaign's name and last revision. Nothing
    /// is listed until all of it has been verified.
    pub async fn restore(&self, backup: impl Read) -> Result<Vec<(String, u64)>, Refusal> {
        if !self.listings("", 1).await?.is_empty() {
            return Err(Refusal::new(
                Reason::NameTaken,
                "That store has campaigns in it already.",
                "Restore into a new folder or an empty database.",
            ));
        }
        let mut drafts = self.write_drafts(backup).await?;
        for (name, draft) in &mut drafts {
            let state = self.verify(draft.id).await.map_err(|flaw| {
                unusable(io::Error::other(format!(
                    "in {name:?}: {}",
                    flaw.message.trim_end_matches('.')
                )))
            })?;
            // The old secrets would deal again whatever was rolled after the backup was made.
            let command = Command {
                action: Some(RevealDice {}.into()),
                ..Command::default()
            };
            let supplies = Supplies {
                outside: &*self.options.outside,
                past: Vec::new(),
                route: Route::Table,
            };
            let fresh = state.draft(
                &Author::admin(),
                Given {
                    command: Some(command),
                    line: String::new(),
                },
                String::new(),
                &supplies,
            )?;
            draft.append(vec![fresh.record]).await?;
        }
        for (name, draft) in &drafts {
            self.log
                .list_as(draft.id, name)
                .await
                .map_err(faults::store)?;
        }
        for (name, draft) in &drafts {
            // In a database, another server may have taken a draft for abandoned.
            if self.log.head(draft.id).await.map_err(faults::store)? != draft.head {
                return Err(Refusal::new(
                    Reason::StoreDamaged,
                    format!("{name:?} was cleared away while it was being restored."),
                    "Stop every server, empty the database, and restore again.",
                ));
            }
        }
        Ok(drafts
            .iter()
            .map(|(name, draft)| (name.clone(), draft.head))
            .collect())
    }

    async fn write_drafts(&self, backup: impl Read) -> Result<Vec<(String, DraftLog)>, Refusal> {
        let mut reader = Reader::new(backup).map_err(unusable)?;
        let (mut drafts, mut records) = (Vec::<(String, DraftLog)>::new(), Vec::new());
        loop {
            let entry = reader.read().map_err(unusable)?;
            let is_record = matches!(entry, Some(Entry::Record(_)));
            if let Some((_, draft)) = drafts
                .last_mut()
                .filter(|_| !is_record || records.len() == RUN)
            {
                draft.append(std::mem::take(&mut records)).await?;
            }
            match entry {
                Some(Entry::Record(record)) => records.push(record.into()),
                Some(Entry::Log(log)) => drafts.push((
                    log.name,
                    DraftLog {
                        log: Arc::clone(&self.log),
                        id: LogId(log.id),
                        head: 0,
                    },
                )),
                _ => return Ok(drafts),
            }
        }
    }
}

fn unusable(why: io::Error) -> Refusal {
    Refusal::new(
        Reason::BadArchive,
        format!("The backup cannot be used: {why}."),
        "Nothing was restored. Try an earlier one.",
    )
}
