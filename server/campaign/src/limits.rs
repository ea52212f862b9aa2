//! Rates, set well above real use. The admin has none.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use longbox_rules::{Reason, Refusal};

use crate::{Caller, Pass};

/// A rate may be run ahead of by this much.
const BURST: Duration = Duration::from_secs(10);

/// How much a server takes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// From one seat; a bridge has this for each seat that it speaks for.
    pub calls_per_second: NonZeroU32,
    /// From one address.
    pub failed_tokens_per_second: NonZeroU32,
    /// Open at once, for one seat.
    pub streams: usize,
    /// Added to the log by one seat in a day.
    pub daily_bytes: u64,
    /// In one imported archive.
    pub archive_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            calls_per_second: const { NonZeroU32::new(50).expect("not zero") },
            failed_tokens_per_second: const { NonZeroU32::new(5).expect("not zero") },
            streams: 64,
            daily_bytes: 64 << 20,
            archive_bytes: 16 << 30,
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For each key, the time until which its calls so far have used up its rate.
pub(crate) struct Rate<K> {
    booked: Mutex<HashMap<K, Instant>>,
    gap: Duration,
    what: &'static str,
}

impl<K: Hash + Eq> Rate<K> {
    fn new(per_second: NonZeroU32, what: &'static str) -> Self {
        Self {
            booked: Mutex::default(),
            gap: Duration::from_secs(1) / per_second.get(),
            what,
        }
    }

    pub fn has_room(&self, key: &K) -> Result<(), Refusal> {
        let ahead = locked(&self.booked)
            .get(key)
            .map(|until| until.saturating_duration_since(Instant::now()));
        match ahead.and_then(|ahead| ahead.checked_sub(BURST)) {
            None => Ok(()),
            Some(wait) => Err(Refusal::new(
                Reason::RateLimited,
                format!("There have been too many {}.", self.what),
                "Wait a moment, and try again.",
            )
            .with("retry_after_ms", wait.as_millis() + 1)),
        }
    }

    pub fn count(&self, key: K) {
        let (now, mut booked) = (Instant::now(), locked(&self.booked));
        let until = booked.entry(key).or_insert(now);
        *until = now.max(*until) + self.gap;
    }

    fn forget_the_idle(&self) {
        let now = Instant::now();
        locked(&self.booked).retain(|_, until| *until > now);
    }
}

/// What has been used of the [`Limits`].
pub(crate) struct Usage {
    pub calls: Rate<Pass>,
    pub failed_tokens: Rate<IpAddr>,
    streams: Mutex<HashMap<Option<Pass>, usize>>,
    max_streams: usize,
}

/// Counts as an open stream until it is dropped.
pub(crate) struct OpenStream(Arc<Usage>, Option<Pass>);

impl Usage {
    pub fn new(limits: &Limits) -> Self {
        Self {
            calls: Rate::new(limits.calls_per_second, "calls from this seat"),
            failed_tokens: Rate::new(
                limits.failed_tokens_per_second,
                "wrong tokens from this address",
            ),
            streams: Mutex::default(),
            max_streams: limits.streams,
        }
    }

    pub fn open_stream(self: &Arc<Self>, caller: &Caller) -> Result<OpenStream, Refusal> {
        let seat = match caller {
            Caller::Admin => None,
            Caller::Seat(pass) => Some(pass.clone()),
        };
        let mut streams = locked(&self.streams);
        let open = streams.entry(seat.clone()).or_default();
        if seat.is_some() && *open >= self.max_streams {
            return Err(Refusal::new(
                Reason::TooManyStreams,
                format!("This seat has {} streams open already.", self.max_streams),
                "Close some, or ask the referee for another seat.",
            ));
        }
        *open += 1;
        Ok(OpenStream(Arc::clone(self), seat))
    }

    pub fn open_streams(&self) -> usize {
        locked(&self.streams).values().sum()
    }

    pub fn forget_the_idle(&self) {
        self.calls.forget_the_idle();
        self.failed_tokens.forget_the_idle();
        locked(&self.streams).retain(|_, open| *open > 0);
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        if let Some(open) = locked(&self.0.streams).get_mut(&self.1) {
            *open -= 1;
        }
    }
}
