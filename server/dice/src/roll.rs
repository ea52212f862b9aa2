//! Rolls a checked tree, and shows the working.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;

use crate::Faces;
use crate::limits::MAX_EXTRA_FACES;
use crate::tree::{Condition, End, Fraction, Modifier, Node, Operator, Pool, Style};

/// The most dice of one pool that the working lists.
const DICE_SHOWN: usize = 40;

/// The most earlier values of one die that the working lists.
const CHANGES_SHOWN: usize = 3;

/// The outcome of rolling an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    /// The exact result, rounded down.
    pub total: i64,
    /// The expression with its faces, such as `3d6 [1 4 6] + 2`. A dropped die reads `(1)`, one
    /// that exploded `6!`, and one that was rerolled, raised or lowered `1→4`.
    pub working: String,
    /// Whether a reroll or explosion was left undone at [`MAX_EXTRA_FACES`].
    pub cut_short: bool,
}

/// Rolls `root`, which must have passed [`bounds::check`](crate::bounds::check).
pub(crate) fn roll<F: Faces + ?Sized>(root: &Node, faces: &mut F) -> Result<Roll, F::Error> {
    let mut roller = Roller {
        faces,
        extra_faces: 0,
        cut_short: false,
        working: Working::default(),
    };
    let total = roller.value(root)?.floor().to_integer();
    Ok(Roll {
        total: i64::try_from(total).expect("a checked tree stays within MAX_VALUE"),
        working: root.spell(&mut roller.working),
        cut_short: roller.cut_short,
    })
}

struct Roller<'a, F: ?Sized> {
    faces: &'a mut F,
    extra_faces: u32,
    cut_short: bool,
    working: Working,
}

impl<F: Faces + ?Sized> Roller<'_, F> {
    fn value(&mut self, node: &Node) -> Result<Fraction, F::Error> {
        Ok(match node {
            Node::Constant(value) => i128::from(*value).into(),
            Node::Pool(pool) => self.pool(pool)?.into(),
            Node::Negate(inner) => -self.value(inner)?,
            Node::Round(rounding, inner) => rounding.apply(self.value(inner)?),
            Node::Binary(left, operator, right) => {
                operator.apply(self.value(left)?, self.value(right)?)
            }
        })
    }

    fn pool(&mut self, pool: &Pool) -> Result<i128, F::Error> {
        let mut dice = (0..pool.count)
            .map(|_| self.faces.face(pool.sides).map(Die::new))
            .collect::<Result<Vec<_>, _>>()?;
        for &modifier in &pool.modifiers {
            self.modify(&mut dice, modifier, pool.sides)?;
        }
        let sum = kept(&mut dice).map(|die| i128::from(die.value)).sum();
        self.working.pools.push_back(dice);
        Ok(sum)
    }

    fn modify(
        &mut self,
        dice: &mut Vec<Die>,
        modifier: Modifier,
        sides: u32,
    ) -> Result<(), F::Error> {
        match modifier {
            Modifier::Keep(end, n) => ranked(dice, end).skip(n as usize).for_each(Die::discard),
            Modifier::Drop(end, n) => ranked(dice, end).take(n as usize).for_each(Die::discard),
            Modifier::Min(min) => kept(dice)
                .filter(|die| die.value < min)
                .for_each(|die| die.change_to(min)),
            Modifier::Max(max) => kept(dice)
                .filter(|die| die.value > max)
                .for_each(|die| die.change_to(max)),
            Modifier::RerollOnce(condition) => {
                for die in kept(dice).filter(|die| condition.matches(die.value)) {
                    if let Some(face) = self.extra_face(sides)? {
                        die.change_to(face);
                    }
                }
            }
            Modifier::Reroll(condition) => {
                for die in kept(dice) {
                    while condition.matches(die.value)
                        && let Some(face) = self.extra_face(sides)?
                    {
                        die.change_to(face);
                    }
                }
            }
            Modifier::Explode(condition) => self.explode(dice, condition, sides)?,
        }
        Ok(())
    }

    /// New dice join the end of the pool, where they get their own turn to explode.
    fn explode(
        &mut self,
        dice: &mut Vec<Die>,
        condition: Condition,
        sides: u32,
    ) -> Result<(), F::Error> {
        let mut index = 0;
        while let Some(die) = dice.get_mut(index) {
            if !die.dropped
                && !die.exploded
                && condition.matches(die.value)
                && let Some(face) = self.extra_face(sides)?
            {
                die.exploded = true;
                dice.push(Die::new(face));
            }
            index += 1;
        }
        Ok(())
    }

    /// A face for a reroll or explosion, or `None` once the roll has had its share.
    fn extra_face(&mut self, sides: u32) -> Result<Option<u32>, F::Error> {
        if self.extra_faces == MAX_EXTRA_FACES {
            self.cut_short = true;
            return Ok(None);
        }
        self.extra_faces += 1;
        self.faces.face(sides).map(Some)
    }
}

#[derive(Default)]
struct Die {
    value: u32,
    /// The values it had before, oldest first.
    earlier: Vec<u32>,
    exploded: bool,
    dropped: bool,
}

impl Die {
    fn new(value: u32) -> Self {
        Self {
            value,
            ..Self::default()
        }
    }

    fn change_to(&mut self, value: u32) {
        self.earlier.push(self.value);
        self.value = value;
    }

    fn discard(&mut self) {
        self.dropped = true;
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.dropped { ("(", ")") } else { ("", "") };
        let bang = if self.exploded { "!" } else { "" };
        f.write_str(open)?;
        for value in self.earlier.iter().take(CHANGES_SHOWN) {
            write!(f, "{value}→")?;
        }
        if self.earlier.len() > CHANGES_SHOWN {
            f.write_str("…→")?;
        }
        write!(f, "{}{bang}{close}", self.value)
    }
}

fn kept(dice: &mut [Die]) -> impl Iterator<Item = &mut Die> {
    dice.iter_mut().filter(|die| !die.dropped)
}

/// The kept dice, starting from `end`. Equal dice stay in the order they were rolled.
fn ranked(dice: &mut [Die], end: End) -> impl Iterator<Item = &mut Die> {
    let mut ranked: Vec<_> = kept(dice).collect();
    match end {
        End::Highest => ranked.sort_by_key(|die| Reverse(die.value)),
        End::Lowest => ranked.sort_by_key(|die| die.value),
    }
    ranked.into_iter()
}

/// The dice of each pool from left to right, which is the order of both rolling and spelling.
#[derive(Default)]
struct Working {
    pools: VecDeque<Vec<Die>>,
}

impl Style for Working {
    fn pool(&mut self, pool: &Pool) -> String {
        let dice = self.pools.pop_front().unwrap_or_default();
        let mut shown: Vec<_> = dice.iter().take(DICE_SHOWN).map(Die::to_string).collect();
        if dice.len() > DICE_SHOWN {
            shown.push(format!("… {} more", dice.len() - DICE_SHOWN));
        }
        format!("{pool} [{}]", shown.join(" "))
    }

    fn operator(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::Add => " + ",
            Operator::Subtract => " - ",
            Operator::Multiply => " × ",
            Operator::Divide => " / ",
        }
    }
}
