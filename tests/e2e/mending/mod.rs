//! `amend`, `redo` and `undo --to`.

mod amending;
mod dice;
mod going_back;

use longbox_campaign::{Caller, Campaign, Library};
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AuditReport, Commit, Die, Sheet, Viewpoint, viewpoint::Moment};
use longbox_rules::{Reason, Refusal};
use tokio_stream::StreamExt;

use crate::harness::*;

const REFEREE: &Caller = &Caller::Admin;

/// A campaign with a snapshot every few commits, so that every rewind crosses some.
struct Evening {
    shelf: Shelf,
    library: Library,
    campaign: Campaign,
}

impl Evening {
    async fn of(game: &str, script: &str) -> Self {
        let shelf = Shelf::new(7);
        let library = shelf.library(3);
        let campaign = create_of(&library, "test", game).await;
        let evening = Self {
            shelf,
            library,
            campaign,
        };
        for line in script.lines().filter(|line| !line.trim().is_empty()) {
            evening.run(line).await;
        }
        evening
    }

    /// The [`CAST`], and a fight from revision 5 in which Stalker has the turn; then the script.
    async fn fight(script: &str) -> Self {
        let cast = CAST.join("\n");
        Self::of(
            "golden-heroes",
            &format!("{cast}\nfight start --dice 8,3\n{script}"),
        )
        .await
    }

    async fn run(&self, line: &str) -> Commit {
        self.run_as(REFEREE, line).await
    }

    async fn run_as(&self, caller: &Caller, line: &str) -> Commit {
        let ran = run_as(&self.campaign, caller, line).await;
        commit_in(ran.unwrap_or_else(|no| panic!("`{line}`: {no}")))
    }

    async fn get(&self, what: &str) -> String {
        run(&self.campaign, &format!("get {what}")).await.outcome
    }

    async fn player(&self, name: &str, plays: &str) -> Caller {
        seat_for(&self.library, &self.campaign, name, &[plays]).await
    }

    /// The refusal of a line, which must leave everything as it was.
    async fn refuses(&self, reason: Reason, line: &str) -> Refusal {
        let before = self.campaign.state_digest();
        let refusal = run_as(&self.campaign, REFEREE, line).await.expect_err(line);
        assert_eq!(refusal.reason, reason, "`{line}`: {refusal}");
        assert_eq!(self.campaign.state_digest(), before);
        refusal
    }

    async fn sheets_at(&self, revision: Option<u64>) -> Vec<Sheet> {
        let viewpoint = Some(Viewpoint {
            moment: revision.map(Moment::Revision),
            ..Viewpoint::default()
        });
        let table = self.campaign.table(REFEREE, viewpoint.clone()).await;
        let mut sheets = Vec::new();
        for figure in table.unwrap().figures {
            let sheet = self
                .campaign
                .sheet(REFEREE, &figure.name, viewpoint.clone());
            sheets.push(Sheet {
                revision: 0,
                ..sheet.await.unwrap()
            });
        }
        sheets
    }

    /// Checks that the table is that of an evening without the mistake.
    async fn is_as(&self, straight: Self) {
        assert_eq!(self.sheets_at(None).await, straight.sheets_at(None).await);
        self.audit().await;
    }

    /// Checks replay and both halves of the audit, and gives the report on what `caller` may export.
    async fn audit_as(&self, caller: &Caller) -> AuditReport {
        for snapshot_interval in [3, u64::MAX] {
            let library = self.shelf.library(snapshot_interval);
            let replayed = library.open(REFEREE, "test").await.unwrap();
            assert_eq!(replayed.state_digest(), self.campaign.state_digest());
        }
        let pieces: Vec<_> = self.campaign.audit(REFEREE, 0).unwrap().collect().await;
        let last = pieces.last().unwrap().as_ref().unwrap();
        assert_eq!((&last.failure, last.notes.len()), (&None, 0));
        let pieces = self
            .campaign
            .export(caller, Default::default())
            .await
            .unwrap();
        let archive: Vec<_> = pieces.map(|piece| piece.unwrap().data).collect().await;
        let mut archive = std::io::Cursor::new(archive.concat());
        let report = longbox_ledger::audit::audit(&mut archive, None, drop).unwrap();
        assert_eq!(report.failure, None);
        report
    }

    async fn audit(&self) -> AuditReport {
        self.audit_as(REFEREE).await
    }
}

fn dice(commit: &Commit) -> Vec<Die> {
    let rolls = commit.events.iter().flat_map(|event| match &event.fact {
        Some(Fact::Rolled(rolled)) => rolled.dice.as_slice(),
        _ => &[],
    });
    rolls.copied().collect()
}

fn faces(commit: &Commit) -> Vec<u32> {
    dice(commit).iter().map(|die| die.face).collect()
}
