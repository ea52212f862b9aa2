//! What a sheet alone settles about each of its powers. Every figure asks, so it is worked out once.

use super::{Power, held, named};
use crate::proto::{CharacterSheet, HeldPower};

/// One power, among those of a sheet.
#[derive(Clone)]
pub struct Place {
    /// `None` if it is unknown, or belongs to a shape that the character is not in.
    pub power: Option<&'static Power>,
    /// The vehicles and devices that house it, by their places on the sheet.
    pub hosts: Vec<usize>,
}

impl Place {
    pub fn of(wanted: &HeldPower, sheet: &CharacterSheet) -> Self {
        let (mut power, mut hosts) = (named(&wanted.name), Vec::new());
        for (index, other) in sheet.powers.iter().enumerate() {
            // Only a power with choices to make can single out others.
            let Some(theirs) = named(&other.name).filter(|_| !other.choices.is_empty()) else {
                continue;
            };
            if (theirs.suppresses)(other, &wanted.name) {
                power = None;
            }
            if held::choices(other, theirs.houses).any(|housed| housed == wanted.name) {
                hosts.push(index);
            }
        }
        Self { power, hosts }
    }
}

impl std::fmt::Debug for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.power.map_or("none", |power| power.key))
    }
}
