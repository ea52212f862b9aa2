//! Rates, set well above real use. The admin has none.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use longbox_rules::{Reason, Refusal};

use crate::faults::locked;
use crate::{Caller, Pass};

/// A burst may be this many seconds' worth.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).expect("not zero");

/// From one seat at once. Each is held in memory.
const MAX_UPLOADS: usize = 2;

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

/// A rate for each key.
pub(crate) struct Rate<K: Hash + Eq + Clone> {
    limiter: DefaultKeyedRateLimiter<K>,
    /// The limiter cannot be asked without counting, so its refusals are kept until they lapse.
    refused_until: Mutex<HashMap<K, Instant>>,
    what: &'static str,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    fn new(per_second: NonZeroU32, what: &'static str) -> Self {
        let burst = per_second.saturating_mul(BURST_SECONDS);
        Self {
            limiter: DefaultKeyedRateLimiter::keyed(
                Quota::per_second(per_second).allow_burst(burst),
            ),
            refused_until: Mutex::default(),
            what,
        }
    }

    /// Counts one, or refuses it if the key is past its rate.
    pub fn count(&self, key: &K) -> Result<(), Refusal> {
        self.limiter.check_key(key).map_err(|denied| {
            let until = Instant::now() + denied.wait_time_from(self.limiter.clock().now());
            locked(&self.refused_until).insert(key.clone(), until);
            self.refusal(until)
        })
    }

    /// Refuses a key that was told to wait and has not. Nothing is counted.
    pub fn check_has_waited(&self, key: &K) -> Result<(), Refusal> {
        match locked(&self.refused_until).get(key) {
            Some(&until) if until > Instant::now() => Err(self.refusal(until)),
            _ => Ok(()),
        }
    }

    fn refusal(&self, until: Instant) -> Refusal {
        let wait = until.saturating_duration_since(Instant::now());
        Refusal::new(
            Reason::RateLimited,
            format!("There have been too many {}.", self.what),
            "Wait a moment, and try again.",
        )
        .with("retry_after_ms", wait.as_millis() + 1)
    }

    fn forget_the_idle(&self) {
        self.limiter.retain_recent();
        let now = Instant::now();
        locked(&self.refused_until).retain(|_, until| *until > now);
    }
}

/// How many of something each seat has under way. The admin's are counted under `None`.
#[derive(Clone, Default)]
struct Tally(Arc<Mutex<HashMap<Option<Pass>, usize>>>);

/// Counts as under way until it is dropped.
pub(crate) struct Counted(Tally, Option<Pass>);

impl Tally {
    /// `None` if the caller is a seat that has `most` already.
    fn add(&self, caller: &Caller, most: usize) -> Option<Counted> {
        let seat = match caller {
            Caller::Admin => None,
            Caller::Seat(pass) => Some(pass.clone()),
        };
        let mut counts = locked(&self.0);
        let count = counts.entry(seat.clone()).or_default();
        if seat.is_some() && *count >= most {
            return None;
        }
        *count += 1;
        Some(Counted(self.clone(), seat))
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        if let Some(count) = locked(&self.0.0).get_mut(&self.1) {
            *count -= 1;
        }
    }
}

/// What has been used of the [`Limits`].
pub(crate) struct Usage {
    pub calls: Rate<Pass>,
    pub failed_tokens: Rate<IpAddr>,
    streams: Tally,
    max_streams: usize,
    uploads: Tally,
}

impl Usage {
    pub fn new(limits: &Limits) -> Self {
        Self {
            calls: Rate::new(limits.calls_per_second, "calls from this seat"),
            failed_tokens: Rate::new(
                limits.failed_tokens_per_second,
                "wrong tokens from this address",
            ),
            streams: Tally::default(),
            max_streams: limits.streams,
            uploads: Tally::default(),
        }
    }

    pub fn open_stream(&self, caller: &Caller) -> Result<Counted, Refusal> {
        self.streams.add(caller, self.max_streams).ok_or_else(|| {
            Refusal::new(
                Reason::TooManyStreams,
                format!("This seat has {} streams open already.", self.max_streams),
                "Close some, or ask the referee for another seat.",
            )
        })
    }

    pub fn start_upload(&self, caller: &Caller) -> Result<Counted, Refusal> {
        self.uploads.add(caller, MAX_UPLOADS).ok_or_else(|| {
            Refusal::new(
                Reason::TooManyStreams,
                format!("This seat is sending {MAX_UPLOADS} files already."),
                "Wait for one of them to finish.",
            )
        })
    }

    pub fn open_streams(&self) -> usize {
        locked(&self.streams.0).values().sum()
    }

    pub fn forget_the_idle(&self) {
        self.calls.forget_the_idle();
        self.failed_tokens.forget_the_idle();
        for tally in [&self.streams, &self.uploads] {
            locked(&tally.0).retain(|_, count| *count > 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_refused_after_its_burst_and_told_how_long_to_wait() {
        let rate = Rate::new(NonZeroU32::MIN, "calls");
        for _ in 0..10 {
            assert_eq!(rate.check_has_waited(&"Ann"), Ok(()));
            assert_eq!(rate.count(&"Ann"), Ok(()));
        }
        // On a slow machine the rate may have made more room by now.
        let refusal = (0..1000).find_map(|_| {
            rate.count(&"Ann").err()?;
            rate.forget_the_idle();
            rate.check_has_waited(&"Ann").err()
        });
        let refusal = refusal.unwrap();
        assert_eq!(refusal.reason, Reason::RateLimited);
        let [("retry_after_ms", wait)] = &refusal.metadata[..] else {
            panic!("{refusal:?}")
        };
        assert!((1..=1001).contains(&wait.parse::<u32>().unwrap()), "{wait}");
        assert_eq!(rate.check_has_waited(&"Bob"), Ok(()));
        assert_eq!(rate.count(&"Bob"), Ok(()));
    }
}
