//! Exact odds, by counting the ways to each total on big integers.
//!
//! Exploding dice have no highest total. Their ways are counted up to a horizon, under which every
//! chance is exact, and past which lies less than one chance in a billion.

mod pool;

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::tree::{Fraction, Node, Operator};

/// The most different values at any step.
const MAX_TOTALS: usize = 10_000;

/// The most products of big integers, each weighed by its size.
const MAX_STEPS: u64 = 5_000_000;

/// The most digits in all the fractions together.
const MAX_DIGITS: u64 = 1_000_000;

/// What lies past the horizon is less likely than one in this many.
const NEGLIGIBLE: u32 = 1_000_000_000;
const MAX_REACH: usize = 4;

/// Why there are no exact odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoOdds {
    /// Past a limit.
    #[error("Odds are worked out for at most {MAX_TOTALS} different totals.")]
    TooManyTotals,
    /// Past a limit.
    #[error("Those odds would take more than {MAX_STEPS} steps to work out.")]
    TooManySteps,
    /// Past a limit.
    #[error("Those odds would take more than {MAX_DIGITS} digits to write down.")]
    TooManyDigits,
    /// It is small enough, and can only be sampled: a reroll after a keep, for one.
    #[error("There is no formula for that mix of modifiers.")]
    NoFormula,
}

/// The chance of each total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// Each possible total under the horizon, rising, with its ways.
    pub ways: Vec<(i64, BigUint)>,
    /// All the ways, those past the horizon included.
    pub out_of: BigUint,
    /// With exploding dice, the least total that is not listed.
    pub horizon: Option<i64>,
    /// Absent only for exploding dice that are also dropped, divided or rounded.
    pub mean: Option<BigRational>,
}

impl Distribution {
    /// Some of the ways, as a chance.
    pub fn chance(&self, ways: BigUint) -> BigRational {
        BigRational::new(ways.into(), self.out_of.clone().into())
    }

    /// The chance of `least` or more. Past the horizon it is only an upper bound.
    pub fn at_least(&self, least: i64) -> BigRational {
        let under = self
            .ways
            .iter()
            .filter(|(total, _)| *total < least)
            .map(|(_, ways)| ways);
        self.chance(&self.out_of - under.sum::<BigUint>())
    }
}

pub(crate) fn of(root: &Node) -> Result<Distribution, NoOdds> {
    let mut budget = Budget {
        steps: MAX_STEPS,
        reach: 1,
    };
    let tally = loop {
        let tally = budget.tally(root)?.map(|value| value.floor());
        // Arithmetic can bring a pool's horizon down among the likely totals.
        if (&tally.out_of - tally.ways.values().sum::<BigUint>()) * NEGLIGIBLE < tally.out_of {
            break tally;
        }
        if budget.reach == MAX_REACH {
            return Err(NoOdds::NoFormula);
        }
        budget.reach *= 2;
    };
    // A bit is about 0.3 of a digit, and a fraction has two numbers.
    if tally.ways.len() as u64 * tally.out_of.bits() * 3 / 5 > MAX_DIGITS {
        return Err(NoOdds::TooManyDigits);
    }
    let whole = |value: Fraction| i64::try_from(value.to_integer()).unwrap_or(i64::MAX);
    Ok(Distribution {
        mean: tally.mean(),
        horizon: tally.horizon.map(whole),
        ways: tally
            .ways
            .into_iter()
            .map(|(value, ways)| (whole(value), ways))
            .collect(),
        out_of: tally.out_of,
    })
}

/// The ways to each value of one node.
struct Tally {
    ways: BTreeMap<Fraction, BigUint>,
    out_of: BigUint,
    /// Every way that is not counted leads to this or more, and every one that is counted to less.
    horizon: Option<Fraction>,
    /// Where a horizon keeps it from being read off the ways, and the values are whole.
    mean: Option<BigRational>,
}

impl Tally {
    fn new(
        ways: impl IntoIterator<Item = (Fraction, BigUint)>,
        out_of: BigUint,
        horizon: Option<Fraction>,
    ) -> Self {
        let mut merged = BTreeMap::<Fraction, BigUint>::new();
        for (value, ways) in ways {
            if !ways.is_zero() && horizon.is_none_or(|horizon| value < horizon) {
                *merged.entry(value).or_default() += ways;
            }
        }
        Self {
            ways: merged,
            out_of,
            horizon,
            mean: None,
        }
    }

    fn is_whole(&self) -> bool {
        self.ways.keys().all(Fraction::is_integer)
    }

    fn least(&self) -> Fraction {
        self.ways
            .keys()
            .next()
            .copied()
            .or(self.horizon)
            .unwrap_or_default()
    }

    fn mean(&self) -> Option<BigRational> {
        if self.horizon.is_some() {
            return self.mean.clone();
        }
        let sum = self
            .ways
            .iter()
            .map(|(value, ways)| BigInt::from(ways.clone()) * value.to_integer());
        self.is_whole()
            .then(|| BigRational::new(sum.sum(), self.out_of.clone().into()))
    }

    /// `round` leaves whole numbers alone, and never swaps the order of two values.
    fn map(self, round: impl Fn(Fraction) -> Fraction) -> Self {
        let mean = self.mean.clone();
        let ways = self
            .ways
            .into_iter()
            .map(|(value, ways)| (round(value), ways));
        Self {
            mean,
            ..Self::new(ways, self.out_of, self.horizon.map(&round))
        }
    }
}

/// The steps that are left. Each is paid for before it is taken, so a refusal comes at once.
struct Budget {
    steps: u64,
    /// How many times further than usual explosions are followed.
    reach: usize,
}

impl Budget {
    /// Pays for `products` of numbers of these sizes in bits.
    fn spend(&mut self, products: u64, bits: [u64; 2]) -> Result<(), NoOdds> {
        let weight = 1 + (bits[0] / 64 + 1) * (bits[1] / 64 + 1) / 16;
        self.steps = self
            .steps
            .checked_sub(products.saturating_mul(weight))
            .ok_or(NoOdds::TooManySteps)?;
        Ok(())
    }

    fn tally(&mut self, node: &Node) -> Result<Tally, NoOdds> {
        let constant = |value: u32| {
            Tally::new(
                [(i128::from(value).into(), BigUint::one())],
                BigUint::one(),
                None,
            )
        };
        match node {
            Node::Constant(value) => Ok(constant(*value)),
            Node::Pool(found) => pool::tally(found, self),
            Node::Round(rounding, inner) => {
                Ok(self.tally(inner)?.map(|value| rounding.apply(value)))
            }
            Node::Negate(inner) => {
                let inner = self.tally(inner)?;
                self.combine(&constant(0), Operator::Subtract, &inner)
            }
            Node::Binary(left, operator, right) => {
                let (left, right) = (self.tally(left)?, self.tally(right)?);
                self.combine(&left, *operator, &right)
            }
        }
    }

    fn combine(
        &mut self,
        left: &Tally,
        operator: Operator,
        right: &Tally,
    ) -> Result<Tally, NoOdds> {
        // Fractions in a map cost several times what a list of integers does.
        self.spend(
            10 * left.ways.len() as u64 * right.ways.len() as u64,
            [left.out_of.bits(), right.out_of.bits()],
        )?;
        let pairs = left.ways.iter().flat_map(|(a, x)| {
            right
                .ways
                .iter()
                .map(move |(b, y)| (operator.apply(*a, *b), x * y))
        });
        let mut tally = Tally::new(
            pairs,
            &left.out_of * &right.out_of,
            horizon(left, operator, right)?,
        );
        if tally.ways.len() > MAX_TOTALS {
            return Err(NoOdds::TooManyTotals);
        }
        tally.mean = left
            .mean()
            .zip(right.mean())
            .and_then(|(a, b)| match operator {
                Operator::Add => Some(a + b),
                Operator::Subtract => Some(a - b),
                Operator::Multiply => Some(a * b),
                Operator::Divide => None,
            });
        Ok(tally)
    }
}

/// The least that a way past either horizon can come to, if there is a least.
fn horizon(left: &Tally, operator: Operator, right: &Tally) -> Result<Option<Fraction>, NoOdds> {
    let is_positive = |tally: &Tally| tally.least() > Fraction::ZERO;
    let rises = match operator {
        Operator::Add => true,
        Operator::Subtract => right.horizon.is_none(),
        Operator::Multiply => is_positive(left) && is_positive(right),
        Operator::Divide => right.horizon.is_none() && is_positive(left) && is_positive(right),
    };
    if !rises && (left.horizon.is_some() || right.horizon.is_some()) {
        return Err(NoOdds::NoFormula);
    }
    let most = right
        .ways
        .keys()
        .next_back()
        .copied()
        .unwrap_or(right.least());
    let past_left = left.horizon.into_iter().flat_map(|far| {
        [
            operator.apply(far, right.least()),
            operator.apply(far, most),
        ]
    });
    Ok(past_left
        .chain(right.horizon.map(|far| operator.apply(left.least(), far)))
        .min())
}
