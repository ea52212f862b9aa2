//! The state of a campaign, how events change it, and the book's tables and units.

pub mod approach;
pub mod attack;
pub mod cache;
pub mod calendar;
pub mod career;
pub mod character;
pub mod conditions;
pub mod contest;
pub mod critical;
pub mod effect_key;
pub mod energy;
pub mod fight;
pub mod forms;
pub mod frames;
pub mod harm;
pub mod hero_points;
pub mod holds;
pub mod index;
pub mod last_blow;
pub mod limits;
pub mod noted_roll;
pub mod pattern;
pub mod ratings;
pub mod record;
pub mod records;
pub mod recovery;
pub mod settings;
pub mod sizes;
pub mod span;
pub mod stat_keys;
pub mod state;
pub mod sum;
pub mod surroundings;
pub mod tables;

pub use state::GoldenHeroes;

pub type Table = longbox_rules::Table<GoldenHeroes>;
pub type Checking<'a> = longbox_rules::Checking<'a, GoldenHeroes>;
pub type Decision<'a> = longbox_rules::Decision<'a, GoldenHeroes>;
