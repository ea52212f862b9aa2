//! The book's weapons, armour and hazards. The rules find them through `model::Catalogue`.

pub mod armour;
pub mod hazards;
pub mod weapons;
