//! Which of a character's powers can be used, and which are at work.

use crate::model::character::Fitting;
use crate::proto::{CharacterSheet, HeldPower, PowerState};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::Power;
use crate::stats::powers::{self, named};

fn fitting_of(wanted: &HeldPower, sheet: &CharacterSheet) -> Fitting {
    let (mut power, mut hosts) = (powers::place_of(&wanted.name), Vec::new());
    for (index, other) in sheet.powers.iter().enumerate() {
        // Only a power with choices to make can single out others.
        let Some(theirs) = named(&other.name).filter(|_| !other.choices.is_empty()) else {
            continue;
        };
        if (theirs.sheet.suppresses)(other, &wanted.name) {
            power = None;
        }
        if held::choices(other, theirs.sheet.houses).any(|housed| housed == wanted.name) {
            hosts.push(index);
        }
    }
    Fitting { power, hosts }
}

impl<'a> Stats<'a> {
    /// The powers that nothing has disabled, whether they are switched on or off.
    pub fn usable_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        let granted = self
            .granted_powers()
            .into_iter()
            .filter_map(move |held| self.usable(&fitting_of(held, &self.character.sheet), held));
        granted.chain(self.own_powers())
    }

    /// Those of the usable powers that are on the sheet, and not granted by an effect.
    pub fn own_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        let sheet = &self.character.sheet;
        let lineup = self.character.lineup(|held| fitting_of(held, sheet));
        let written = lineup.iter().zip(&sheet.powers);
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
        (!is_shut_in && !self.is_disabled(held))
            .then_some((powers::at_place(fitting.power?)?, held))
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
        let at_work = || {
            self.usable_powers()
                .filter(|(power, held)| power.is_at_work(held))
        };
        let work_out = || {
            at_work()
                .filter_map(|(power, held)| Some((powers::place_of(power.key)?, held.clone())))
                .collect()
        };
        // Someone who is not at the table has only what the scene's effects grant.
        let (cached, afresh) = match self.cache {
            Some(cache) => (cache.powers().get_or_init(work_out).as_slice(), Vec::new()),
            None => (&[][..], at_work().collect()),
        };
        let cached = cached
            .iter()
            .filter_map(|(place, held)| Some((powers::at_place(*place)?, held)));
        cached.chain(afresh)
    }

    /// One power, if it is at work.
    pub fn power(self, key: &str) -> Option<&'a HeldPower> {
        self.powers()
            .map(|(_, held)| held)
            .find(|held| held.name == key)
    }
}
