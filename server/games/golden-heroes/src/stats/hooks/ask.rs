//! What a power asks of the player who is making a hero.

use crate::proto::{CharacterSheet, HeldPower};
use crate::stats::{held, powers};

/// Common kinds of energy. Any other word will do as well.
pub const ENERGIES: &[&str] = &["fire", "cold", "electricity", "light", "sound", "radiation"];

/// One kind of choice. Write those fields that differ from [`Ask::one`].
pub struct Ask {
    /// The detail that it fills in.
    pub key: &'static str,
    /// How many must be made; more may be, if the power allows them.
    pub needs: fn(&HeldPower) -> usize,
    /// What to offer. Those that the power would refuse are left out.
    pub options: Options,
    /// A word of the player's own is as good as an option.
    pub open: bool,
    /// One option can be chosen more than once.
    pub repeats: bool,
}

pub enum Options {
    Listed(&'static [&'static str]),
    Found(fn(&CharacterSheet, &HeldPower) -> Vec<&'static str>),
}

impl Ask {
    /// One choice from a list.
    pub const fn one(key: &'static str, options: &'static [&'static str]) -> Self {
        Self {
            key,
            needs: |_| 1,
            options: Options::Listed(options),
            open: false,
            repeats: false,
        }
    }

    /// One choice from a list for each Grade.
    pub const fn each_grade(key: &'static str, options: &'static [&'static str]) -> Self {
        Self {
            needs: |held| held.grade as usize,
            ..Self::one(key, options)
        }
    }

    /// A choice that need not be made.
    pub const fn optional(key: &'static str, options: &'static [&'static str]) -> Self {
        Self {
            needs: |_| 0,
            ..Self::one(key, options)
        }
    }

    /// Allows the player's own words too.
    pub const fn open(mut self) -> Self {
        self.open = true;
        self
    }

    /// Takes its options from the sheet or the power.
    pub const fn among(
        mut self,
        find: fn(&CharacterSheet, &HeldPower) -> Vec<&'static str>,
    ) -> Self {
        self.options = Options::Found(find);
        self
    }

    pub fn is_due(&self, held: &HeldPower) -> bool {
        held::choices(held, self.key).count() < (self.needs)(held)
    }

    pub fn options(&self, sheet: &CharacterSheet, held: &HeldPower) -> Vec<&'static str> {
        match self.options {
            Options::Listed(listed) => listed.to_vec(),
            Options::Found(find) => find(sheet, held),
        }
    }
}

/// The sheet's other powers.
pub fn other_powers(sheet: &CharacterSheet, held: &HeldPower) -> Vec<&'static str> {
    let others = sheet.powers.iter().filter(|other| other.name != held.name);
    others
        .filter_map(|other| Some(powers::named(&other.name)?.key))
        .collect()
}
