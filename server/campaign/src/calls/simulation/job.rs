//! Spreading fights over the cores.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use longbox_proto::v1::{SimulateResponse, Simulation};
use longbox_rules::Refusal;
use longbox_rules::odds::Endings;
use tokio::task::JoinSet;

use super::scenario::Scenario;
use crate::{Caller, Campaign, faults};

/// A core is kept busy by many reads of this length, so that the seat's other reads get a place too.
const ONE_READ: Duration = Duration::from_millis(100);

/// One call of `simulate`. Dropping any of its futures stops that work.
pub(super) struct Job {
    pub campaign: Campaign,
    pub caller: Caller,
    pub seed: u64,
    /// For each scenario.
    pub fights: u32,
    /// In all its scenarios so far.
    pub played: AtomicU32,
    /// The most that it may play in all.
    pub most: AtomicU32,
}

/// The fights of one scenario, shared by their threads.
struct Run {
    job: Arc<Job>,
    scenario: Scenario,
    next: AtomicU32,
    endings: Mutex<Endings>,
}

impl Job {
    pub fn progress(&self) -> SimulateResponse {
        SimulateResponse {
            fights_played: self.played.load(Relaxed),
            fights: self.most.load(Relaxed),
            simulation: None,
        }
    }

    /// Does `work` as a heavy read.
    pub async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let read = async move |_: &Campaign, _: &Caller| work();
        self.campaign.heavy(&self.caller, read).await
    }

    pub async fn play(self: &Arc<Self>, scenario: Scenario) -> Result<Simulation, Refusal> {
        let run = Arc::new(Run {
            job: Arc::clone(self),
            scenario,
            next: 0.into(),
            endings: Mutex::default(),
        });
        let cores = 0..self.campaign.heavy_reads.cores.count;
        let mut lanes: JoinSet<_> = cores.map(|_| Arc::clone(&run).keep_a_core_busy()).collect();
        while let Some(ended) = lanes.join_next().await {
            ended.map_err(|_| faults::internal())??;
        }
        let tactics = self.campaign.history.rules.tactics;
        Ok(run.endings().report(self.seed, tactics))
    }
}

impl Run {
    fn endings(&self) -> MutexGuard<'_, Endings> {
        faults::locked(&self.endings)
    }

    async fn keep_a_core_busy(self: Arc<Self>) -> Result<(), Refusal> {
        loop {
            let run = Arc::clone(&self);
            if !self.job.compute(move || run.play_some()).await? {
                return Ok(());
            }
        }
    }

    /// Plays fights for a while, and says whether any are left.
    fn play_some(&self) -> Result<bool, Refusal> {
        let start = Instant::now();
        while start.elapsed() < ONE_READ {
            let fight = self.next.fetch_add(1, Relaxed);
            if fight >= self.job.fights {
                return Ok(false);
            }
            let ending = self.scenario.play(self.job.seed, fight)?;
            self.endings().add(ending);
            self.job.played.fetch_add(1, Relaxed);
        }
        Ok(true)
    }
}
