//! The state, how events change it, and the book's tables and units.

pub mod armour;
pub mod attack;
pub mod fight;
pub mod harm;
pub mod hazard;
mod health;
pub mod limits;
mod record;
pub mod roll_table;
pub mod settings;
pub mod skills;
mod state;
pub mod time;
pub mod weapon;

pub use state::{Character, ForgottenFutures};

/// The rows of `content`. `game` implements this, so that a rule can look one up without naming it.
pub trait Catalogue {
    const WEAPONS: &'static [weapon::Weapon];
    /// Each with the name of the weapon that it means.
    const OTHER_WEAPON_NAMES: &'static [(&'static str, &'static str)];
    const ARMOUR: &'static [armour::Armour];
    const HAZARDS: &'static [hazard::HazardKind];
}
