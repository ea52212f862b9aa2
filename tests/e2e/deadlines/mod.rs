//! Deadlines and the inbox.

mod programs;
mod set_clock;

use std::time::Duration;

use longbox_campaign::{Caller, Campaign, Library};
use longbox_proto::v1::{Commit, InboxItem, ListCommitsRequest};
use tokio_stream::StreamExt;

use crate::harness::*;

const ADMIN: &Caller = &Caller::Admin;
const HOUR: u64 = 3600;
const NOTHING: [&str; 0] = [];

/// A campaign in which Ann plays Hero, at hour 0.
struct Game {
    shelf: Shelf,
    library: Library,
    ann: Caller,
    /// The last revision that has been looked at.
    seen: u64,
}

impl Game {
    async fn of(game: &str, lines: &[&str]) -> Self {
        let shelf = Shelf::new(1);
        shelf.set_clock(Duration::ZERO);
        let library = shelf.library(4);
        let campaign = create_of(&library, "test", game).await;
        for line in lines {
            run(&campaign, line).await;
        }
        let ann = seat_for(&library, &campaign, "Ann", &["Hero"]).await;
        let seen = campaign.summary(ADMIN).unwrap().revision;
        Self {
            shelf,
            library,
            ann,
            seen,
        }
    }

    async fn duel() -> Self {
        Self::of("faserip", &DUEL).await
    }

    /// The duel, with Hero asked to defend since hour 1.
    async fn attacked() -> Self {
        let mut game = Self::duel().await;
        game.at(1).await;
        game.run("next").await;
        game.run("attack Foe Hero").await;
        game
    }

    async fn campaign(&self) -> Campaign {
        self.library.open(ADMIN, "test").await.unwrap()
    }

    async fn run(&mut self, line: &str) -> Commit {
        let commit = commit_in(run(&self.campaign().await, line).await);
        self.seen = commit.revision;
        commit
    }

    async fn get(&self, what: &str) -> String {
        run(&self.campaign().await, &format!("get {what}"))
            .await
            .outcome
    }

    /// The first line of each commit that the server makes once it is this hour.
    async fn at(&mut self, hour: u64) -> Vec<String> {
        self.at_second(hour * HOUR).await
    }

    async fn at_second(&mut self, second: u64) -> Vec<String> {
        self.shelf.set_clock(Duration::from_secs(second));
        self.library.ring_alarms().await.unwrap();
        let commits = self.commits(ADMIN, self.seen).await;
        self.seen += commits.len() as u64;
        assert!(commits.iter().all(|commit| commit.author == "server"));
        Vec::from_iter(commits.iter().map(|commit| commit.events[0].text.clone()))
    }

    async fn commits(&self, caller: &Caller, after_revision: u64) -> Vec<Commit> {
        let request = ListCommitsRequest {
            after_revision,
            ..Default::default()
        };
        self.campaign()
            .await
            .commits(caller, request)
            .await
            .unwrap()
            .commits
    }

    async fn inbox(&self, caller: &Caller) -> Vec<InboxItem> {
        let campaign = self.campaign().await;
        campaign
            .inbox(caller, Default::default())
            .await
            .unwrap()
            .items
    }

    /// The hours at which each of a seat's waits opened and will fall.
    async fn hours(&self, caller: &Caller) -> Vec<[Option<u64>; 2]> {
        let items = self.inbox(caller).await.into_iter();
        Vec::from_iter(
            items.map(|it| {
                [it.open_time, it.due_time].map(|time| Some(time?.seconds as u64 / HOUR))
            }),
        )
    }

    async fn assert_is_sound(&self) {
        let campaign = self.campaign().await;
        let audit = Box::pin(campaign.audit(ADMIN, 0).unwrap());
        let last = audit.fold(None, |_, piece| piece.ok()).await.unwrap();
        assert_eq!((last.failure, last.revision), (None, self.seen));
        let replayed = self.shelf.library(u64::MAX).open(ADMIN, "test").await;
        assert_eq!(replayed.unwrap().state_digest(), campaign.state_digest());
    }
}
