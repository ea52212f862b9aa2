//! The syntax tree, and its spelling.
//!
//! The tree holds meaning alone: no parentheses, comments or alternative spellings.

use std::fmt;

use num_rational::Ratio;

/// An exact value. Terms stay within [`MAX_VALUE`](crate::MAX_VALUE), so their products fit.
pub(crate) type Fraction = Ratio<i128>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Constant(u32),
    Pool(Pool),
    Negate(Box<Node>),
    Round(Rounding, Box<Node>),
    Binary(Box<Node>, Operator, Box<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    Floor,
    Ceil,
}

/// Like dice rolled together. Its value is the sum of those that the modifiers leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pool {
    pub count: u32,
    pub sides: u32,
    /// Applied in order, each to the dice still kept, at their present values.
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    Keep(End, u32),
    Drop(End, u32),
    Explode(Condition),
    RerollOnce(Condition),
    Reroll(Condition),
    Min(u32),
    Max(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Highest,
    Lowest,
}

/// An unbroken run of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Equal(u32),
    Below(u32),
    AtMost(u32),
    Above(u32),
    AtLeast(u32),
}

/// How tightly a node holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Term,
}

impl Operator {
    pub fn apply(self, left: Fraction, right: Fraction) -> Fraction {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
        }
    }

    fn binding(self) -> Binding {
        match self {
            Self::Add | Self::Subtract => Binding::Sum,
            Self::Multiply | Self::Divide => Binding::Product,
        }
    }
}

impl Rounding {
    pub fn apply(self, value: Fraction) -> Fraction {
        match self {
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
        }
    }
}

impl Condition {
    pub fn matches(self, value: u32) -> bool {
        match self {
            Self::Equal(n) => value == n,
            Self::Below(n) => value < n,
            Self::AtMost(n) => value <= n,
            Self::Above(n) => value > n,
            Self::AtLeast(n) => value >= n,
        }
    }
}

/// The parts of a spelling in which notation and working differ.
pub(crate) trait Style {
    /// Called for each pool, from left to right.
    fn pool(&mut self, pool: &Pool) -> String;
    fn operator(&self, operator: Operator) -> &'static str;
}

impl Node {
    /// Spells the node with only the parentheses that its shape needs.
    pub fn spell(&self, style: &mut impl Style) -> String {
        match self {
            Self::Constant(value) => value.to_string(),
            Self::Pool(pool) => style.pool(pool),
            Self::Negate(inner) => {
                let enclose = inner.binding() < Binding::Term;
                format!("-{}", inner.spell_operand(enclose, style))
            }
            Self::Round(Rounding::Floor, inner) => format!("floor({})", inner.spell(style)),
            Self::Round(Rounding::Ceil, inner) => format!("ceil({})", inner.spell(style)),
            Self::Binary(left, operator, right) => {
                let left = left.spell_operand(left.binding() < operator.binding(), style);
                let right = right.spell_operand(right.binding() <= operator.binding(), style);
                left + style.operator(*operator) + &right
            }
        }
    }

    fn spell_operand(&self, enclose: bool, style: &mut impl Style) -> String {
        let text = self.spell(style);
        if enclose { format!("({text})") } else { text }
    }

    fn binding(&self) -> Binding {
        match self {
            Self::Binary(_, operator, _) => operator.binding(),
            _ => Binding::Term,
        }
    }
}

/// Canonical notation: ASCII, and one word.
struct Notation;

impl Style for Notation {
    fn pool(&mut self, pool: &Pool) -> String {
        pool.to_string()
    }

    fn operator(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell(&mut Notation))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        let bang = Modifier::Explode(Condition::Equal(self.sides));
        let mut previous = None;
        for &modifier in &self.modifiers {
            // `!!` is refused, so a second one in a row is spelled out.
            if modifier == bang && previous != Some(bang) {
                f.write_str("!")?;
            } else {
                write!(f, "{modifier}")?;
            }
            previous = Some(modifier);
        }
        Ok(())
    }
}

impl fmt::Display for Modifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep(End::Highest, count) => write!(f, "kh{count}"),
            Self::Keep(End::Lowest, count) => write!(f, "kl{count}"),
            Self::Drop(End::Highest, count) => write!(f, "dh{count}"),
            Self::Drop(End::Lowest, count) => write!(f, "dl{count}"),
            Self::Explode(condition) => write!(f, "e{condition}"),
            Self::RerollOnce(condition) => write!(f, "ro{condition}"),
            Self::Reroll(condition) => write!(f, "rr{condition}"),
            Self::Min(value) => write!(f, "min{value}"),
            Self::Max(value) => write!(f, "max{value}"),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equal(n) => write!(f, "{n}"),
            Self::Below(n) => write!(f, "<{n}"),
            Self::AtMost(n) => write!(f, "<={n}"),
            Self::Above(n) => write!(f, ">{n}"),
            Self::AtLeast(n) => write!(f, ">={n}"),
        }
    }
}
