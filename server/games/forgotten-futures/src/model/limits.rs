//! House limits, which keep sums from overflowing and commits small.

/// The most that a characteristic, a difficulty or an Effect can be.
pub const MAX_VALUE: i32 = 999;
/// The most bonus points that one command deals in.
pub const MAX_POINTS: i32 = 1000;
/// For each list on a sheet.
pub const MAX_ENTRIES: usize = 50;
/// The most targets of an automatic or an area weapon.
pub const MAX_TARGETS: usize = 20;
/// The longest range of an attack.
pub const MAX_FEET: i32 = 10_000_000;
/// The widest radius of an area weapon, in feet.
pub const MAX_RADIUS: i32 = 1_000_000;
/// The most sticks of dynamite in one blast.
pub const MAX_STICKS: i32 = 100;
