//! Dice that fall every way in turn, as a command is played again and again.

use longbox_proto::v1::{DiceStream, Draws};
use num_rational::BigRational;

use crate::{Dice, ScratchDice};

/// A throw with more totals than this is not gone through.
const MAX_TOTALS: u32 = 1000;

/// One throw on the present path.
struct Fork {
    /// A total for each verdict, with the ways to that verdict.
    branches: Vec<(u32, u128)>,
    out_of: u128,
    taken: usize,
}

/// A depth-first walk of the tree of throws. Each play follows the path so far, and extends it.
#[derive(Default)]
pub(super) struct Enumeration {
    path: Vec<Fork>,
    reached: usize,
    /// Picks new branches at random rather than in order, to gauge the tree's size.
    scout: Option<ScratchDice>,
    is_too_wide: bool,
}

impl Enumeration {
    pub fn scouting(run: u64) -> Self {
        Self {
            scout: Some(ScratchDice::new(0, run)),
            ..Self::default()
        }
    }

    /// How many plays there would be if every path forked as this one did. Its mean over scouts is
    /// the true number (Knuth, 1975).
    pub fn breadth(&self) -> f64 {
        if self.is_too_wide {
            f64::INFINITY
        } else {
            self.path
                .iter()
                .map(|fork| fork.branches.len() as f64)
                .product()
        }
    }

    /// The chance of the path just played.
    pub fn chance(&self) -> BigRational {
        let ways = self.path.iter().map(|fork| fork.branches[fork.taken].1);
        let one = || BigRational::from_integer(1.into()).to_integer();
        BigRational::new_raw(
            ways.fold(one(), |all, ways| all * ways),
            self.path.iter().fold(one(), |all, fork| all * fork.out_of),
        )
    }

    /// Turns to the next path, if there is one.
    pub fn advance(&mut self) -> bool {
        self.reached = 0;
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.branches.len() {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

fn fork(count: u32, sides: u32, verdict: &dyn Fn(i32) -> i32) -> Option<Fork> {
    let out_of = u128::from(sides)
        .checked_pow(count)
        .filter(|_| count.saturating_mul(sides) <= MAX_TOTALS)?;
    let mut ways = vec![1_u128];
    for _ in 0..count {
        let mut next = vec![0; ways.len() + sides as usize - 1];
        for (above_least, these) in ways.iter().enumerate() {
            next[above_least..][..sides as usize]
                .iter_mut()
                .for_each(|sum| *sum += these);
        }
        ways = next;
    }
    let (mut verdicts, mut branches) = (Vec::new(), Vec::<(u32, u128)>::new());
    for (total, ways) in (count..).zip(ways) {
        let verdict = verdict(total.cast_signed());
        match verdicts.iter().position(|&earlier| earlier == verdict) {
            Some(place) => branches[place].1 += ways,
            None => {
                verdicts.push(verdict);
                branches.push((total, ways));
            }
        }
    }
    Some(Fork {
        branches,
        out_of,
        taken: 0,
    })
}

impl Dice for Enumeration {
    fn total(&mut self, count: u32, sides: u32, verdict: &dyn Fn(i32) -> i32) -> Option<u32> {
        if self.reached == self.path.len() {
            let found = fork(count, sides, verdict);
            self.is_too_wide |= found.is_none();
            let mut found = found.unwrap_or(Fork {
                branches: vec![(count, 1)],
                out_of: 1,
                taken: 0,
            });
            found.taken = self
                .scout
                .as_mut()
                .map_or(0, |scout| scout.below(found.branches.len()));
            self.path.push(found);
        }
        let fork = &self.path[self.reached];
        self.reached += 1;
        Some(fork.branches[fork.taken].0)
    }

    fn face(&mut self, _: DiceStream, sides: u32) -> u32 {
        self.total(1, sides, &|face| face).unwrap_or(1)
    }

    fn end_roll(&mut self, _: DiceStream) -> Option<Draws> {
        None
    }
}
