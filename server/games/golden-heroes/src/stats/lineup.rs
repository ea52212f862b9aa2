//! Which of a character's powers can be used, and which are at work.
//!
//! They come in the registry's order, never the sheet's, and each comes once: a power that is lent
//! is merged with its holder's own (GH-R57).

use crate::model::character::Fitting;
use crate::proto::{CharacterSheet, HeldPower, PowerState};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::Power;
use crate::stats::powers::{self, named};

fn fittings(sheet: &CharacterSheet) -> Vec<Fitting> {
    let fitting = |(index, held): (usize, &HeldPower)| {
        let hosts = hosts_of(sheet, index);
        let mut needed = hosts.iter().map(|&host| &sheet.powers[host]).chain([held]);
        Some(Fitting {
            place: powers::place_of(&held.name)?,
            index,
            is_suppressed: needed.any(|held| is_suppressed(sheet, held)),
            hosts,
        })
    };
    let mut all = Vec::from_iter(sheet.powers.iter().enumerate().filter_map(fitting));
    all.sort_unstable_by_key(|fitting| fitting.place);
    all
}

/// Whatever houses the power at `index`, and whatever houses that in turn.
fn hosts_of(sheet: &CharacterSheet, index: usize) -> Vec<usize> {
    let (mut chain, mut next) = (vec![index], 0);
    while let Some(guest) = chain.get(next).map(|&found| &sheet.powers[found]) {
        for (index, host) in sheet.powers.iter().enumerate() {
            if !chain.contains(&index) && held::houses(host, &guest.name) {
                chain.push(index);
            }
        }
        next += 1;
    }
    chain.split_off(1)
}

fn is_suppressed(sheet: &CharacterSheet, wanted: &HeldPower) -> bool {
    // Only a power with choices to make can single out others.
    let mut others = (sheet.powers.iter()).filter(|other| !other.choices.is_empty());
    others.any(|other| {
        named(&other.name).is_some_and(|power| (power.sheet.suppresses)(other, &wanted.name))
    })
}

impl<'a> Stats<'a> {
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

    /// The powers that nothing has disabled, owned or lent, whether they are switched on or off.
    pub fn usable_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        // Someone who is not at the table has no cache, and no powers.
        let merged = (self.cache).map(|cache| cache.powers().get_or_init(|| self.merged_powers()));
        (merged.map_or(&[][..], Vec::as_slice).iter())
            .filter_map(|(place, held)| Some((powers::at_place(*place)?, held)))
    }

    /// The usable powers as the sheet has them, with nothing that is lent.
    pub fn own_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        self.written_where(move |fitting| self.is_usable(fitting))
    }

    /// The sheet's powers that cannot be used now.
    pub fn absent_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        self.written_where(move |fitting| !self.is_usable(fitting))
    }

    /// All of the sheet's powers, usable or not.
    pub fn written_powers(self) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        self.written_where(|_| true)
    }

    /// The vehicles and devices that house one of the sheet's powers.
    pub fn hosts_of(self, key: &str) -> impl Iterator<Item = &'a HeldPower> {
        let mut all = self.character.lineup(fittings).iter();
        let found = all.find(|fitting| self.written(fitting.index).name == key);
        (found.into_iter().flat_map(|fitting| &fitting.hosts)).map(move |&host| self.written(host))
    }

    fn written(self, index: usize) -> &'a HeldPower {
        &self.character.sheet.powers[index]
    }

    fn written_where(
        self,
        is_wanted: impl Fn(&Fitting) -> bool,
    ) -> impl Iterator<Item = (&'static Power, &'a HeldPower)> {
        let all = self.character.lineup(fittings).iter();
        all.filter(move |fitting| is_wanted(fitting))
            .filter_map(move |it| Some((powers::at_place(it.place)?, self.written(it.index))))
    }

    fn is_usable(self, fitting: &Fitting) -> bool {
        let works = |host: &HeldPower| {
            !self.is_disabled(host) && named(&host.name).is_some_and(|power| power.is_at_work(host))
        };
        !fitting.is_suppressed
            && !self.is_disabled(self.written(fitting.index))
            && fitting.hosts.iter().all(|&host| works(self.written(host)))
    }

    fn is_disabled(self, held: &HeldPower) -> bool {
        held.state() == PowerState::Disabled
            || self
                .effects()
                .any(|effect| effect.disabled_powers.contains(&held.name))
    }

    /// What is lent comes from outside, so no shape suppresses it and no device houses it (GH-R58).
    fn merged_powers(self) -> Vec<(usize, HeldPower)> {
        let own = self.character.lineup(fittings).iter();
        let own = own.filter(|fitting| self.is_usable(fitting));
        let mut all = Vec::from_iter(own.map(|it| (it.place, self.written(it.index).clone())));
        let granted = self.effects().flat_map(|effect| &effect.granted_powers);
        for lent in granted.filter(|lent| !self.is_disabled(lent)) {
            let Some((place, power)) = powers::place_of(&lent.name).zip(named(&lent.name)) else {
                continue;
            };
            match all.binary_search_by_key(&place, |(place, _)| *place) {
                Ok(found) => (power.sheet.merge)(&mut all[found].1, lent),
                Err(gap) => all.insert(gap, (place, lent.clone())),
            }
        }
        all
    }
}
