//! The prompt that asks a character for their initiative (FA-R31).

pub const TOPIC: &str = "initiative";
pub const ROLL: &str = "roll-initiative";
pub const GO_LAST: &str = "go-last";
