//! The server's core in this process, on real sled, with a seeded clock and dice.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use longbox_campaign::{Caller, Campaign, Library, Options, Outside};
use longbox_ledger::Hash;
use longbox_proto::v1::{CreateCampaignRequest, RunLineRequest, RunLineResponse};
use longbox_rules::Refusal;
use longbox_store::SledLog;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7420),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

/// Its clock gains a second, and its randomness moves on, whenever either is used.
struct Seeded {
    seed: u64,
    uses: AtomicU64,
}

impl Outside for Seeded {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(self.uses.fetch_add(1, Ordering::Relaxed))
    }

    fn fill(&self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(32) {
            let input =
                [self.seed, self.uses.fetch_add(1, Ordering::Relaxed)].map(u64::to_be_bytes);
            chunk.copy_from_slice(&Hash::of(input.as_flattened()).0[..chunk.len()]);
        }
    }
}

/// A store that any number of libraries can be opened on, each loading campaigns afresh.
pub struct Shelf {
    pub log: Arc<SledLog>,
    outside: Arc<Seeded>,
    pub folder: TempDir,
}

impl Shelf {
    pub fn new(seed: u64) -> Self {
        let folder = TempDir::new().unwrap();
        let log = Arc::new(SledLog::open(folder.path()).unwrap());
        Self {
            log,
            outside: Arc::new(Seeded {
                seed,
                uses: AtomicU64::new(0),
            }),
            folder,
        }
    }

    pub fn library(&self, snapshot_interval: u64) -> Library {
        let snapshot_interval = NonZeroU64::new(snapshot_interval).unwrap();
        let options = Options {
            outside: self.outside.clone(),
            snapshot_interval,
            ..Options::default()
        };
        Library::new(self.log.clone(), longbox_server::games(), options)
    }
}

/// A new Golden Heroes campaign.
pub async fn create(library: &Library, name: &str) -> Campaign {
    create_of(library, name, "golden-heroes").await
}

pub async fn create_of(library: &Library, name: &str, game: &str) -> Campaign {
    let request = CreateCampaignRequest {
        name: name.into(),
        game: game.into(),
        request_id: String::new(),
    };
    library.create(&Caller::Admin, request).await.unwrap()
}

pub async fn run_as(
    campaign: &Campaign,
    caller: &Caller,
    line: &str,
) -> Result<RunLineResponse, Refusal> {
    campaign
        .run_line(
            caller,
            RunLineRequest {
                line: line.to_owned(),
                ..RunLineRequest::default()
            },
        )
        .await
}

pub async fn run(campaign: &Campaign, line: &str) -> RunLineResponse {
    run_as(campaign, &Caller::Admin, line)
        .await
        .unwrap_or_else(|no| panic!("`{line}`: {no}"))
}
