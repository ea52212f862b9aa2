//! Looking ahead: odds and simulation.
//!
//! Both play commands through a game's own rules on a copy of the table, with dice that are not the
//! campaign's. There is no second copy of any rule.

mod enumeration;
mod estimate;
mod expression;
mod prospects;
mod search;
mod simulation;
mod stalemate;
mod trial;
mod weights;

pub use estimate::in_a_word;
pub use expression::distribution;
pub use prospects::Subject;
pub use search::Search;
pub use simulation::{Ending, Endings};
