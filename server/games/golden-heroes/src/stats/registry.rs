//! The one way by which the layers below `content` reach it. `game` fills it in.

use crate::model::GoldenHeroes;
use crate::model::tables::Bands;
use crate::stats::hooks::power::{Extra, Power};
use crate::stats::hooks::response::Response;
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::weapon::Weapon;

/// The game's content. It is a trait so that it can be declared here, and filled in above.
pub trait Registry {
    /// The powers that a sheet can hold.
    const POWERS: &[Power];
    /// States that an effect imposes and that need a power's hooks. No sheet can hold one.
    const IMPOSED: &[Power];
    /// The key of the power that each d100 gives; empty where the roller chooses.
    const POWER_TABLE: Bands<&str>;
    const EXTRAS: &[Extra];
    /// The Combat Responses that need no power.
    const RESPONSES: &[Response];
    /// The kinds of roll that are noted for Hero Points.
    const TRIALS: &[Trial];
    /// Each row is the names of weapons that are alike, and what they do.
    const WEAPONS: &[(&[&str], Weapon)];
}

pub const POWERS: &[Power] = GoldenHeroes::POWERS;
pub const IMPOSED: &[Power] = GoldenHeroes::IMPOSED;
pub const POWER_TABLE: Bands<&str> = GoldenHeroes::POWER_TABLE;
pub const EXTRAS: &[Extra] = GoldenHeroes::EXTRAS;
pub const RESPONSES: &[Response] = GoldenHeroes::RESPONSES;
pub const TRIALS: &[Trial] = GoldenHeroes::TRIALS;
pub const WEAPONS: &[(&[&str], Weapon)] = GoldenHeroes::WEAPONS;
