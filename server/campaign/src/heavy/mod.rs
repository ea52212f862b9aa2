//! Heavy reads: those whose cost grows with the history, with the table, or with what is asked.
//!
//! Each runs on a thread of its own, a few at a time for each seat. The threads take short
//! [turns](turns) on the [cores](cores), and a read stops when its caller leaves. All this is below
//! the API and the web table, so it holds for both.

mod cores;
mod turns;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use longbox_rules::Refusal;
use longbox_store::LogId;
use tokio::sync::Semaphore;

pub(crate) use self::cores::{Cores, checkpoint, compute};
use self::turns::Payer;
use crate::faults::locked;

/// How much of an archive is checked between one [`checkpoint`] and the next.
pub(crate) const ARCHIVE_STRIDE: usize = 32 * 1024;

/// One seat's reads that have a thread at once, unless there are more cores. The rest wait.
const AT_ONCE: usize = 4;

/// A campaign has as many as this many seats do.
const SEATS_AT_ONCE: usize = 4;

/// One campaign's way to the cores.
pub(crate) struct HeavyReads {
    pub cores: Arc<Cores>,
    campaign: LogId,
    per_seat: usize,
    seats: Mutex<HashMap<u32, Arc<Semaphore>>>,
    all_seats: Arc<Semaphore>,
}

impl HeavyReads {
    pub fn new(cores: Arc<Cores>, campaign: LogId) -> Self {
        let per_seat = cores.count.max(AT_ONCE);
        Self {
            cores,
            campaign,
            per_seat,
            seats: Mutex::default(),
            all_seats: Arc::new(Semaphore::new(per_seat * SEATS_AT_ONCE)),
        }
    }

    /// Does `work` at a seat's expense. It must not wait for another heavy read, which may be waiting
    /// for its place.
    pub async fn run<T: Send + 'static>(
        &self,
        seat: u32,
        work: impl AsyncFnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        // The seat's place first, so that its queue holds none of the campaign's.
        let own = self.places_of(seat).acquire_owned().await;
        let shared = Arc::clone(&self.all_seats).acquire_owned().await;
        let payer = Payer {
            campaign: self.campaign,
            seat,
        };
        let work = async move || {
            // Kept until the thread is done, which is later than its caller leaves.
            let _places = (own, shared);
            work().await
        };
        self.cores.run(payer, work).await
    }

    fn places_of(&self, seat: u32) -> Arc<Semaphore> {
        let mut seats = locked(&self.seats);
        let fresh = || Arc::new(Semaphore::new(self.per_seat));
        Arc::clone(seats.entry(seat).or_insert_with(fresh))
    }
}
