//! What one expression may ask for.

/// The most dice in one expression, before rerolls and explosions.
pub const MAX_DICE: u32 = 1000;

/// The most sides on a die.
pub const MAX_SIDES: u32 = 1_000_000;

/// The most characters in an expression, comment included.
pub const MAX_LENGTH: usize = 500;

/// The deepest nesting of parentheses and signs.
pub const MAX_NESTING: usize = 32;

/// The largest number that can be written.
pub const MAX_CONSTANT: u32 = 1_000_000_000;

/// The largest numerator or denominator that any step of the arithmetic may reach. It is below
/// 2⁵³, so a total is exact even in a client that has only floating-point numbers.
pub const MAX_VALUE: i64 = 1_000_000_000_000_000;

/// The most faces that rerolls and explosions draw in one roll. A roll that needs more is
/// [cut short](crate::Roll::cut_short).
pub const MAX_EXTRA_FACES: u32 = 10_000;
