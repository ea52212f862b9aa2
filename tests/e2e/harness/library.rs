//! The server's core in this process, on real sled, with a seeded clock and dice.

use std::net::Ipv4Addr;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use longbox_campaign::{Caller, Campaign, Library, Options, Outside};
use longbox_ledger::Hash;
use longbox_proto::v1::{
    CreateCampaignRequest, CreateSeatRequest, RunLineRequest, RunLineResponse, SeatRole, SeatTies,
};
use longbox_rules::Refusal;
use longbox_store::{Log, SledLog};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::Metered;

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

/// Its clock gains a second, and its randomness moves on, whenever either is used, unless the clock has been set.
struct Seeded {
    seed: u64,
    uses: AtomicU64,
    set_to: Mutex<Option<Duration>>,
}

impl Outside for Seeded {
    fn now(&self) -> SystemTime {
        let running = Duration::from_secs(self.uses.fetch_add(1, Ordering::Relaxed));
        SystemTime::UNIX_EPOCH + self.set_to.lock().unwrap().unwrap_or(running)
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
                set_to: Mutex::default(),
            }),
            folder,
        }
    }

    /// Stops the clock at a time since 1970.
    pub fn set_clock(&self, time: Duration) {
        *self.outside.set_to.lock().unwrap() = Some(time);
    }

    pub fn library(&self, snapshot_interval: u64) -> Library {
        self.library_on(self.log.clone(), snapshot_interval)
    }

    /// A library whose reading of the store can be counted and held up.
    pub fn metered(&self, snapshot_interval: u64) -> (Library, Arc<Metered>) {
        let meter = Arc::new(Metered::new(self.log.clone()));
        (self.library_on(meter.clone(), snapshot_interval), meter)
    }

    fn library_on(&self, log: Arc<dyn Log>, snapshot_interval: u64) -> Library {
        let snapshot_interval = NonZeroU64::new(snapshot_interval).unwrap();
        let options = Options {
            outside: self.outside.clone(),
            snapshot_interval,
            ..Options::default()
        };
        Library::new(log, longbox_server::games(), options)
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

/// A new seat that plays these characters, or with none a spectator's.
pub async fn seat_for(
    library: &Library,
    campaign: &Campaign,
    name: &str,
    plays: &[&str],
) -> Caller {
    let role = if plays.is_empty() {
        SeatRole::Spectator
    } else {
        SeatRole::Player
    };
    let ties = SeatTies {
        characters: plays.iter().map(ToString::to_string).collect(),
        ..SeatTies::default()
    };
    seat_with(library, campaign, name, role, ties).await
}

pub async fn seat_with(
    library: &Library,
    campaign: &Campaign,
    name: &str,
    role: SeatRole,
    ties: SeatTies,
) -> Caller {
    let request = CreateSeatRequest {
        name: name.to_owned(),
        role: role.into(),
        ties: Some(ties),
        ..CreateSeatRequest::default()
    };
    let token = campaign
        .invite(&Caller::Admin, request)
        .await
        .unwrap()
        .token;
    library
        .admit(&token, None, Ipv4Addr::LOCALHOST.into())
        .await
        .unwrap()
}
