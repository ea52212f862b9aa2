//! Which of a character's powers can be used, and which are at work.

use super::{Power, held, named};
use crate::figures::Figures;
use crate::proto::{CharacterSheet, HeldPower, PowerState};

/// What a sheet alone settles about one of its powers. Every figure asks, so it is worked out once.
#[derive(Clone)]
pub struct Fitting {
    /// `None` if it is unknown, or belongs to a shape that the character is not in.
    pub power: Option<&'static Power>,
    /// The vehicles and devices that house it, by their places on the sheet.
    pub hosts: Vec<usize>,
}

impl Fitting {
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

impl std::fmt::Debug for Fitting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.power.map_or("none", |power| power.key))
    }
}

impl<'a> Figures<'a> {
    /// The powers that nothing has disabled, whether they are switched on or off.
    pub fn usable_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        let granted = self
            .granted_powers()
            .into_iter()
            .filter_map(move |held| self.usable(&Fitting::of(held, &self.character.sheet), held));
        granted.chain(self.own_powers())
    }

    /// Those of the usable powers that are on the sheet, and not granted by an effect.
    pub fn own_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        let written = (self.character.lineup().iter()).zip(&self.character.sheet.powers);
        written.filter_map(move |(fitting, held)| self.usable(fitting, held))
    }

    fn usable(
        self,
        fitting: &Fitting,
        held: &'a HeldPower,
    ) -> Option<(&'static Power, &'a HeldPower)> {
        let mut hosts = (fitting.hosts.iter()).map(|&index| &self.character.sheet.powers[index]);
        let is_shut_in = hosts.any(|host| {
            self.is_disabled(host) || named(&host.name).is_some_and(|power| !power.is_at_work(host))
        });
        (!is_shut_in && !self.is_disabled(held)).then_some((fitting.power?, held))
    }

    /// What effects grant, but for whatever the character has at work already.
    fn granted_powers(self) -> Vec<&'a HeldPower> {
        let mut granted: Vec<&HeldPower> = Vec::new();
        for lent in self.effects().flat_map(|effect| &effect.granted_powers) {
            let at_work =
                |own: &&HeldPower| named(&own.name).is_some_and(|power| power.is_at_work(own));
            let own = self.character.sheet.powers.iter().filter(at_work);
            if !own
                .chain(granted.iter().copied())
                .any(|held| held::covers(held, lent))
            {
                granted.push(lent);
            }
        }
        granted
    }

    fn is_disabled(self, held: &HeldPower) -> bool {
        held.state() == PowerState::Disabled
            || self
                .effects()
                .any(|effect| effect.disabled_powers.contains(&held.name))
    }

    /// The powers that are at work.
    pub fn powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        self.usable_powers()
            .filter(|(power, held)| power.is_at_work(held))
    }

    /// One power, if it is at work.
    pub fn power(self, key: &str) -> Option<&'a HeldPower> {
        self.powers()
            .map(|(_, held)| held)
            .find(|held| held.name == key)
    }
}
