//! An expression that has passed every check.

use std::fmt;
use std::str::FromStr;

use crate::tree::Node;
use crate::{Distribution, Faces, NoOdds, NotationError, Roll, bounds, odds, parse, roll};

/// Dice notation that is certain to roll: it ends, divides by no zero and cannot overflow.
///
/// It displays as canonical notation, without the comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    root: Node,
    comment: Option<String>,
}

impl Expression {
    /// The labels, trailing words and `#` text, in order and joined by commas.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// Rolls term by term: first a term's dice, then its rerolls and explosions.
    ///
    /// # Errors
    ///
    /// Fails only if `faces` does.
    pub fn roll<F: Faces + ?Sized>(&self, faces: &mut F) -> Result<Roll, F::Error> {
        roll::roll(&self.root, faces)
    }

    /// The exact chance of each total.
    ///
    /// # Errors
    ///
    /// Fails at once if that is too much work, or there is no formula for it.
    pub fn odds(&self) -> Result<Distribution, NoOdds> {
        odds::of(&self.root)
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (root, comment) = parse::parse(text)?;
        bounds::check(&root)?;
        Ok(Self { root, comment })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(f)
    }
}
