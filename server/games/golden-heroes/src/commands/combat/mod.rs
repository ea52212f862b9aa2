//! Attacking, moving and taking damage.

pub mod allow;
pub mod attack;
pub mod coup;
pub mod damage;
pub mod mental_attack;
pub mod movement;
pub mod ready;
pub mod volley;
