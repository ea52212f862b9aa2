//! The clock and randomness, passed in so that a test can replay a failure.

use std::time::SystemTime;

/// What a campaign takes from the world.
pub trait Outside: Send + Sync + 'static {
    /// The time.
    fn now(&self) -> SystemTime;
    /// Fills `bytes` unpredictably.
    fn fill(&self, bytes: &mut [u8]);
}

impl dyn Outside {
    pub(crate) fn random<const N: usize>(&self) -> [u8; N] {
        let mut bytes = [0; N];
        self.fill(&mut bytes);
        bytes
    }
}

/// The operating system's clock and randomness.
#[derive(Clone, Copy, Debug)]
pub struct System;

impl Outside for System {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn fill(&self, bytes: &mut [u8]) {
        // Carrying on with guessable dice or tokens would be worse than stopping.
        getrandom::fill(bytes).expect("the operating system supplies random bytes");
    }
}
