//! The most that a sheet can hold.

/// Hits lie within this of 0.
pub const MAX_HITS: i32 = 9999;

pub const MAX_ATTRIBUTE: i32 = 999;

/// The weakest Defence Class. The strongest is 1.
pub const MAX_DEFENCE_CLASS: i32 = 12;
