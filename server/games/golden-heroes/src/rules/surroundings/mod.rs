//! What a fight happens among: objects, doors, walls, vehicles and heights.
//!
//! Objects are in plain sight, and so are their figures. No rule knows of a hidden one.

pub mod falls;
pub mod handling;
pub mod hazards;
pub mod missiles;
pub mod objects;
pub mod obstacles;
pub mod smash;
pub mod vehicles;

use longbox_rules::Decided;

use crate::model::Decision;

/// Settles what waits on nobody: a fall that is over, or a hold on something that cannot be kept.
pub fn carry_on(cx: &mut Decision) -> Decided {
    falls::land_those_due(cx)?;
    handling::loosen_failed_grips(cx);
    Ok(())
}
