//! Whatever is worked out from the state without changing it, and the hooks by which content has a
//! say.

pub mod arsenal;
pub mod blows;
pub mod calendar;
pub mod candidates;
pub mod career;
pub mod derive;
pub mod effects;
pub mod extra_hits;
pub mod falls;
pub mod held;
pub mod holds;
pub mod hooks;
pub mod lineup;
pub mod loads;
pub mod minor_thugs;
pub mod missiles;
pub mod movement;
pub mod physique;
pub mod places;
pub mod pools;
pub mod powers;
pub mod recovery;
pub mod registry;
pub mod resources;
pub mod responses;
pub mod run_up;
pub mod sighting;
pub mod status;
pub mod surroundings;
pub mod switches;
pub mod time;
pub mod uses;
pub mod weapons;
