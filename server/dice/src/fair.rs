//! Dice that nobody can foresee without the secret, and anyone can recompute with it.

use std::convert::Infallible;
use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::Faces;

/// The key of one stream of dice.
#[derive(Clone)]
pub struct Secret(pub [u8; 32]);

impl Secret {
    /// The secret's SHA-256. Publishing it before the first roll rules out swapping the secret.
    pub fn commitment(&self) -> [u8; 32] {
        Sha256::digest(self.0).into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// A stream of faces fixed by a secret, the players' cut and a counter.
///
/// One draw is the first 8 bytes, read big-endian, of HMAC-SHA256 keyed by the secret over the
/// counter (8 bytes, big-endian) followed by the cut (UTF-8). Every draw uses up one counter. A
/// draw `x` gives the face `x mod sides + 1`, unless `x ≥ 2⁶⁴ − (2⁶⁴ mod sides)`: that would favour
/// the low faces, so it is drawn again.
#[derive(Clone)]
pub struct FairDice {
    keyed: Hmac<Sha256>,
    cut: String,
    counter: u64,
}

impl FairDice {
    /// The stream whose first draw uses `counter`.
    pub fn new(secret: &Secret, cut: &str, counter: u64) -> Self {
        Self {
            keyed: Hmac::new_from_slice(&secret.0).expect("HMAC takes a key of any length"),
            cut: cut.to_owned(),
            counter,
        }
    }

    /// The next face, in `1..=sides`.
    ///
    /// # Panics
    ///
    /// If `sides` is zero, which no [`Expression`](crate::Expression) asks for.
    pub fn face(&mut self, sides: u32) -> u32 {
        loop {
            if let Some(face) = unbiased_face(self.draw(), sides) {
                return face;
            }
        }
    }

    /// The next unused counter.
    pub fn counter(&self) -> u64 {
        self.counter
    }

    fn draw(&mut self) -> u64 {
        let mut mac = self.keyed.clone();
        mac.update(&self.counter.to_be_bytes());
        mac.update(self.cut.as_bytes());
        // An auditor passes in counters from an archive, which may hold anything.
        self.counter = self.counter.wrapping_add(1);
        let tag = mac.finalize().into_bytes();
        u64::from_be_bytes(std::array::from_fn(|index| tag[index]))
    }
}

impl Faces for FairDice {
    type Error = Infallible;

    fn face(&mut self, sides: u32) -> Result<u32, Infallible> {
        Ok(FairDice::face(self, sides))
    }
}

impl fmt::Debug for FairDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FairDice")
            .field("cut", &self.cut)
            .field("counter", &self.counter)
            .finish_non_exhaustive()
    }
}

/// The face for a draw, or `None` if the draw lies in the last, incomplete run of faces.
fn unbiased_face(draw: u64, sides: u32) -> Option<u32> {
    const DRAWS: u128 = 1 << 64;
    let (draw, sides) = (u128::from(draw), u128::from(sides));
    // The remainder is below `sides`, so it fits.
    (draw < DRAWS - DRAWS % sides).then(|| (draw % sides) as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_incomplete_run_of_draws_is_rejected() {
        // 2⁶⁴ mod 6 = 4, so the top four draws go and the one below them is a six.
        assert_eq!(unbiased_face(0, 6), Some(1));
        assert_eq!(unbiased_face(u64::MAX - 4, 6), Some(6));
        assert_eq!(unbiased_face(u64::MAX - 3, 6), None);
        assert_eq!(unbiased_face(u64::MAX, 6), None);
    }

    #[test]
    fn a_power_of_two_rejects_nothing() {
        assert_eq!(unbiased_face(u64::MAX, 8), Some(8));
        assert_eq!(unbiased_face(u64::MAX, 1), Some(1));
    }
}
