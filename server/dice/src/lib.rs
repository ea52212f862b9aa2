//! Dice notation, and dice that anyone can check.
//!
//! Parsing an [`Expression`] is the only step that can refuse it, so a refusal never shows or uses
//! up a face. Rolling takes faces from any [`Faces`], such as [`FairDice`].
//!
//! ```
//! use longbox_dice::{Expression, FairDice, Secret};
//!
//! let expression: Expression = "4D6 k3 + 2 # strength".parse()?;
//! assert_eq!(expression.to_string(), "4d6kh3+2");
//! assert_eq!(expression.comment(), Some("strength"));
//!
//! let mut dice = FairDice::new(&Secret([7; 32]), "the players' cut", 0);
//! let Ok(roll) = expression.roll(&mut dice);
//! assert!((5..=20).contains(&roll.total));
//! # Ok::<(), longbox_dice::NotationError>(())
//! ```

mod bounds;
mod dialects;
mod error;
mod expression;
mod faces;
mod fair;
mod limits;
mod odds;
mod parse;
mod roll;
mod token;
mod tree;

pub use error::NotationError;
pub use expression::Expression;
pub use faces::{Entered, Faces, ImpossibleFace};
pub use fair::{FairDice, Secret};
pub use limits::{
    MAX_CONSTANT, MAX_DICE, MAX_EXTRA_FACES, MAX_LENGTH, MAX_NESTING, MAX_SIDES, MAX_VALUE,
};
pub use odds::{Distribution, NoOdds};
pub use roll::Roll;
