//! Whose turn it is on a core: the campaign that has had the least time, and in it the seat that has.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use longbox_store::LogId;

/// Whom a piece of work is charged to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Payer {
    pub campaign: LogId,
    pub seat: u32,
}

/// The work that waits for a core. Each piece is a `T` for the caller to wake.
pub(super) struct Turns<T> {
    /// In order of arrival, which settles ties.
    waiting: Vec<(Payer, T)>,
    running: usize,
    campaigns: Accounts<LogId>,
    seats: HashMap<LogId, Accounts<u32>>,
}

impl<T> Turns<T> {
    pub fn new() -> Self {
        Self {
            waiting: Vec::new(),
            running: 0,
            campaigns: Accounts::default(),
            seats: HashMap::new(),
        }
    }

    pub fn join(&mut self, payer: Payer, work: T) {
        self.waiting.push((payer, work));
    }

    /// Starts the next turn, unless `cores` are running already.
    pub fn start(&mut self, cores: usize) -> Option<T> {
        if self.running >= cores {
            return None;
        }
        let campaigns = self.waiting.iter().map(|(payer, _)| payer.campaign);
        let campaign = campaigns.min_by_key(|campaign| self.campaigns.spent(campaign))?;
        let seats = self.seats.entry(campaign).or_default();
        let (place, _) = (self.waiting.iter().enumerate())
            .filter(|(_, (payer, _))| payer.campaign == campaign)
            .min_by_key(|(_, (payer, _))| seats.spent(&payer.seat))?;
        let (payer, work) = self.waiting.remove(place);
        seats.serve(&payer.seat);
        self.campaigns.serve(&campaign);
        self.running += 1;
        Some(work)
    }

    pub fn finish(&mut self, payer: Payer, took: Duration) {
        self.running -= 1;
        if self.running == 0 && self.waiting.is_empty() {
            // It kept nobody waiting, so there is nothing to make up for.
            *self = Self::new();
            return;
        }
        self.campaigns.charge(payer.campaign, took);
        (self.seats.entry(payer.campaign).or_default()).charge(payer.seat, took);
    }
}

/// Time spent, as in start-time fair queueing. Nobody counts as having spent less than whoever was
/// last served, so being idle saves nothing up.
struct Accounts<K> {
    floor: Duration,
    above_floor: HashMap<K, Duration>,
}

impl<K> Default for Accounts<K> {
    fn default() -> Self {
        Self {
            floor: Duration::ZERO,
            above_floor: HashMap::new(),
        }
    }
}

impl<K: Hash + Eq> Accounts<K> {
    fn spent(&self, key: &K) -> Duration {
        self.above_floor.get(key).copied().unwrap_or(self.floor)
    }

    fn serve(&mut self, key: &K) {
        self.floor = self.spent(key);
        self.above_floor.retain(|_, spent| *spent > self.floor);
    }

    fn charge(&mut self, key: K, took: Duration) {
        let spent = self.spent(&key) + took;
        self.above_floor.insert(key, spent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds that each gets of about 12,000 on one core. Each is a campaign, a seat, how
    /// many reads it keeps waiting, and how long their turns are.
    fn shares<const N: usize>(payers: [(u64, u32, usize, u64); N]) -> [u64; N] {
        let payer = |who: usize| Payer {
            campaign: LogId(payers[who].0),
            seat: payers[who].1,
        };
        let (mut turns, mut got) = (Turns::new(), [0; N]);
        for (who, (.., reads, _)) in payers.into_iter().enumerate() {
            (0..reads).for_each(|_| turns.join(payer(who), who));
        }
        while got.iter().sum::<u64>() < 12_000 {
            let who = turns.start(1).expect("someone is waiting");
            assert_eq!(turns.start(1), None);
            got[who] += payers[who].3;
            turns.finish(payer(who), Duration::from_millis(payers[who].3));
            turns.join(payer(who), who);
        }
        got
    }

    #[test]
    fn campaigns_share_time_equally_however_many_seats_and_reads_each_has() {
        let [greedy, mate, other] = shares([(1, 1, 64, 10), (1, 2, 1, 10), (2, 1, 1, 10)]);
        assert_eq!([greedy, mate, other], [3000, 3000, 6000]);
    }

    #[test]
    fn long_turns_are_paid_for_by_waiting() {
        assert_eq!(shares([(1, 1, 4, 100), (2, 1, 1, 1)]), [6000, 6000]);
        assert_eq!(shares([(1, 1, 4, 100), (1, 2, 1, 1)]), [6000, 6000]);
    }
}
