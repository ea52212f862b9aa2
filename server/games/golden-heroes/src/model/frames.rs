//! Amounts of combat time.

use std::fmt;
use std::ops::{Add, Sub};

/// A length of time, counted in half Frames. Subtraction stops at none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frames(u32);

impl Frames {
    pub const NONE: Self = Self(0);
    /// The least that a character with Speed can move for.
    pub const HALF: Self = Self(1);
    pub const ONE: Self = Self::whole(1);
    /// Two unbroken Frames (GH-TIME-05).
    pub const ACTION: Self = Self::whole(2);
    /// All of one side's slots (GH-R01).
    pub const ROUND: Self = Self::whole(4);

    pub const fn whole(frames: u32) -> Self {
        Self(frames.saturating_mul(2))
    }

    pub const fn from_halves(halves: u32) -> Self {
        Self(halves)
    }

    pub const fn halves(self) -> u32 {
        self.0
    }

    /// As much of this as makes whole Actions.
    pub const fn whole_actions(self) -> Self {
        Self(self.0 - self.0 % Self::ACTION.0)
    }

    /// The bare number of Frames, such as `1.5`.
    pub fn number(self) -> f64 {
        f64::from(self.0) / 2.0
    }
}

impl Add for Frames {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Frames {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.write_str("no frames"),
            Self::ONE => f.write_str("1 frame"),
            _ => write!(f, "{} frames", self.number()),
        }
    }
}
