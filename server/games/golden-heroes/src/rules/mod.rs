//! What happens, and with which dice. Powers have their say through hooks, and are never named.

pub mod attack;
pub mod calendar;
pub mod career;
pub mod cast;
pub mod chance;
pub mod contest;
pub mod criticals;
pub mod effects;
pub mod force_fields;
pub mod harm;
pub mod hero_points;
pub mod holds;
pub mod making;
pub mod movement;
pub mod notice;
pub mod physique;
pub mod pipeline;
pub mod pools;
pub mod questions;
pub mod recovery;
pub mod risk;
pub mod sheet;
pub mod surroundings;
pub mod time;
pub mod uses;
