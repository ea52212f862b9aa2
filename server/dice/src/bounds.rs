//! Proves, before any face is drawn, that a roll cannot fail.
//!
//! Interval arithmetic gives each node a range that holds every value it can take. The ranges err
//! on the wide side, so a harmless oddity may be refused but nothing harmful gets through.

use crate::NotationError;
use crate::limits::{MAX_EXTRA_FACES, MAX_VALUE};
use crate::tree::{Fraction, Modifier, Node, Operator, Pool};

/// Refuses a tree that could divide by zero, overflow or never end.
pub(crate) fn check(root: &Node) -> Result<(), NotationError> {
    Bounds::of(root).map(drop)
}

/// What is known of every value that a node can take.
#[derive(Clone, Copy)]
struct Bounds {
    low: Fraction,
    high: Fraction,
    /// No value in lowest terms has a larger denominator, and nor has either end.
    denominator: i128,
}

impl Bounds {
    fn of(node: &Node) -> Result<Self, NotationError> {
        let bounds = match node {
            Node::Constant(value) => Self::whole((*value).into(), (*value).into()),
            Node::Pool(pool) => Self::of_pool(pool)?,
            Node::Negate(inner) => {
                let inner = Self::of(inner)?;
                Self {
                    low: -inner.high,
                    high: -inner.low,
                    ..inner
                }
            }
            Node::Round(rounding, inner) => {
                let inner = Self::of(inner)?;
                Self {
                    low: rounding.apply(inner.low),
                    high: rounding.apply(inner.high),
                    denominator: 1,
                }
            }
            Node::Binary(left, operator, right) => Self::of_binary(left, *operator, right)?,
        };
        if bounds.numerator().max(bounds.denominator) > MAX_VALUE.into() {
            return Err(NotationError::Overflow);
        }
        Ok(bounds)
    }

    fn of_binary(left: &Node, operator: Operator, right: &Node) -> Result<Self, NotationError> {
        let (a, b) = (Self::of(left)?, Self::of(right)?);
        let denominator = match operator {
            Operator::Divide if (b.low..=b.high).contains(&Fraction::ZERO) => {
                return Err(NotationError::DivisionByZero(right.to_string()));
            }
            Operator::Divide => a.denominator * b.numerator(),
            _ => a.denominator * b.denominator,
        };
        // Each operator is monotonic in each operand, so its extremes are at the corners.
        let [low, .., high] = {
            let mut corners = [
                operator.apply(a.low, b.low),
                operator.apply(a.low, b.high),
                operator.apply(a.high, b.low),
                operator.apply(a.high, b.high),
            ];
            corners.sort();
            corners
        };
        Ok(Self {
            low,
            high,
            denominator,
        })
    }

    fn of_pool(pool: &Pool) -> Result<Self, NotationError> {
        // How many dice are kept, and what one of them can be worth.
        let (mut fewest, mut most) = (pool.count, pool.count);
        let (mut low, mut high) = (1, pool.sides);
        for &modifier in &pool.modifiers {
            if let Modifier::Explode(condition) | Modifier::Reroll(condition) = modifier
                && condition.matches(1)
                && condition.matches(pool.sides)
            {
                return Err(NotationError::NeverEnds(pool.to_string()));
            }
            match modifier {
                Modifier::Keep(_, n) => (fewest, most) = (fewest.min(n), most.min(n)),
                Modifier::Drop(_, n) => {
                    (fewest, most) = (fewest.saturating_sub(n), most.saturating_sub(n));
                }
                Modifier::Min(n) => (low, high) = (low.max(n), high.max(n)),
                Modifier::Max(n) => (low, high) = (low.min(n), high.min(n)),
                // A fresh face escapes any earlier `min` or `max`. Rerolling rules out no face,
                // because a roll that is cut short keeps the one it has.
                Modifier::Explode(_) | Modifier::Reroll(_) | Modifier::RerollOnce(_) => {
                    (low, high) = (low.min(1), high.max(pool.sides));
                }
            }
            if let Modifier::Explode(_) = modifier {
                most += MAX_EXTRA_FACES;
            }
        }
        Ok(Self::whole(
            i128::from(fewest) * i128::from(low),
            i128::from(most) * i128::from(high),
        ))
    }

    fn whole(low: i128, high: i128) -> Self {
        Self {
            low: low.into(),
            high: high.into(),
            denominator: 1,
        }
    }

    /// No value in lowest terms has a numerator of larger magnitude.
    fn numerator(&self) -> i128 {
        let magnitude = self.high.max(-self.low).ceil().to_integer();
        magnitude.saturating_mul(self.denominator)
    }
}
