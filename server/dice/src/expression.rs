//! An expression that has passed every check.

use std::fmt;
use std::str::FromStr;

use crate::tree::Node;
use crate::{
    Distribution, Faces, NoOdds, NotationError, Roll, bounds, dialects, odds, parse, roll,
};

/// Dice notation that is certain to roll: it ends, divides by no zero and cannot overflow.
///
/// It displays as canonical notation, without the comment.
#[derive(Clone, Debug, Eq)]
pub struct Expression {
    root: Node,
    comment: Option<String>,
    notices: Vec<String>,
}

impl Expression {
    /// The labels, trailing words and `#` text, in order and joined by commas.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// For each spelling that another dice roller reads otherwise: how it was read here, and how to
    /// write that meaning.
    pub fn notices(&self) -> &[String] {
        &self.notices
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

/// Two spellings of one roll are equal, whatever their notices.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        (&self.root, &self.comment) == (&other.root, &other.comment)
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (root, comment) = parse::parse(text)?;
        bounds::check(&root)?;
        let notices = dialects::notices(text, &root);
        Ok(Self {
            root,
            comment,
            notices,
        })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(f)
    }
}
