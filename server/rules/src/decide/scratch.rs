//! Dice for trying things out, which have nothing to do with a campaign's.

use longbox_proto::v1::{DiceStream, Draws};

use crate::Dice;

/// SplitMix64. Written out here so that a seed gives the same faces in every release.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScratchDice(u64);

impl ScratchDice {
    /// The dice of one of a seed's many runs.
    pub fn new(seed: u64, run: u64) -> Self {
        let start = Self(seed).next();
        Self(Self(start.wrapping_add(run)).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number under `count`, or 0. Its bias is below one part in 2³².
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }
}

impl Dice for ScratchDice {
    fn face(&mut self, _: DiceStream, sides: u32) -> u32 {
        self.below(sides as usize) as u32 + 1
    }

    fn end_roll(&mut self, _: DiceStream) -> Option<Draws> {
        None
    }
}
