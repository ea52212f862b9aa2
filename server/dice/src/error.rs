//! Why an expression is refused, and what to type instead.

use crate::limits::{MAX_CONSTANT, MAX_DICE, MAX_LENGTH, MAX_NESTING, MAX_SIDES, MAX_VALUE};

/// Why some text is not an expression that can be rolled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The text stops where more is needed.
    #[error("the roll ends where {expected} should be")]
    Unfinished {
        /// What could come next, in words.
        expected: &'static str,
    },
    /// Something else stands where notation is needed.
    #[error("expected {expected}, found `{found}`")]
    Unexpected {
        /// What could come next, in words.
        expected: &'static str,
        /// What came instead.
        found: String,
    },
    /// What follows the expression is neither notation nor plainly a comment.
    #[error("`{0}` is neither dice notation nor a plain comment")]
    Unparsed(String),
    /// A character that could garble a terminal or a log.
    #[error("the roll contains the control character {0:?}")]
    ControlCharacter(char),
    /// A spelling that means different things in different dice rollers.
    #[error("dice rollers disagree on what `{spelling}` means")]
    Ambiguous {
        /// The spelling.
        spelling: &'static str,
        /// The spellings to use, as a sentence.
        advice: &'static str,
    },
    /// Something that other dice rollers do, and this notation does not.
    #[error("{what}, which this notation does not have")]
    Unsupported {
        /// The spelling and what it is, as a clause.
        what: &'static str,
        /// What to do instead, as a sentence.
        advice: &'static str,
    },
    /// A die such as `d0`.
    #[error("a die cannot have zero sides")]
    ZeroSides,
    /// Zero lies in the range of this divisor.
    #[error("the divisor `{0}` could be zero")]
    DivisionByZero(String),
    /// Every face of these dice explodes or is rerolled.
    #[error("`{0}` never ends: every face calls for another")]
    NeverEnds(String),
    /// Over [`MAX_DICE`].
    #[error("too many dice")]
    TooManyDice,
    /// Over [`MAX_SIDES`].
    #[error("a die has too many sides")]
    TooManySides,
    /// Over [`MAX_LENGTH`].
    #[error("the roll is too long")]
    TooLong,
    /// Over [`MAX_NESTING`].
    #[error("the roll is nested too deeply")]
    TooDeep,
    /// Over [`MAX_CONSTANT`].
    #[error("a number is too large")]
    NumberTooLarge,
    /// Possibly over [`MAX_VALUE`].
    #[error("the arithmetic could grow too large to do exactly")]
    Overflow,
}

impl NotationError {
    /// The next step for whoever typed the expression, as a sentence.
    pub fn hint(&self) -> String {
        match self {
            Self::Unfinished { .. } | Self::Unexpected { .. } => {
                "Rolls look like `3d6+2`, `4d6kh3` or `(1d6+2)*3`.".into()
            }
            Self::Unparsed(_) => {
                "Correct it, or put `#` before it if it is a comment: `2d6 # punch 2 thugs`.".into()
            }
            Self::ControlCharacter(_) => "Type the roll again without it.".into(),
            Self::Ambiguous { advice, .. } | Self::Unsupported { advice, .. } => (*advice).into(),
            Self::ZeroSides => "Give the number of sides after the `d`, as in `1d6`.".into(),
            Self::DivisionByZero(_) => {
                "Divide by something that is always above zero, or always below it.".into()
            }
            Self::NeverEnds(_) => "Leave at least one face that stands, as in `1d6rr<3`.".into(),
            Self::TooManyDice => format!("Roll at most {MAX_DICE} dice at once."),
            Self::TooManySides => format!("Use dice of at most {MAX_SIDES} sides."),
            Self::TooLong => format!("Keep it to {MAX_LENGTH} characters, comment included."),
            Self::TooDeep => format!("Nest parentheses and signs at most {MAX_NESTING} deep."),
            Self::NumberTooLarge => format!("Use numbers up to {MAX_CONSTANT}."),
            Self::Overflow => format!("Multiply and divide less: no step may pass {MAX_VALUE}."),
        }
    }

    /// Whether the expression asks for too much, as opposed to making no sense.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooManyDice
                | Self::TooManySides
                | Self::TooLong
                | Self::TooDeep
                | Self::NumberTooLarge
                | Self::Overflow
        )
    }
}
