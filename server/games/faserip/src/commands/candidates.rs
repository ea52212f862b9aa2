//! The values that a parameter could take, where they depend on the table. Each list holds only what
//! its viewer may know.

use longbox_rules::verbs::{Asking, Candidate, candidate};

use crate::Faserip;
use crate::model::{abilities, ranks};
use crate::stats::{Stats, aid, attack};

/// The character whom the line is about, if the viewer may see their sheet.
fn subject<'a>(asking: &Asking<'a>) -> Option<Stats<'a>> {
    Stats::of(asking.table()?, asking.subject?).ok()
}

/// For a parameter that may hold more than a character's name.
pub fn characters(asking: &Asking) -> Option<Vec<Candidate>> {
    let cast = asking.table::<Faserip>()?.cast.iter();
    let known = cast.filter(|found| asking.viewer.knows_of(found));
    Some(known.map(|it| candidate(&it.name, &it.side)).collect())
}

pub fn talents(asking: &Asking) -> Option<Vec<Candidate>> {
    let talents = subject(asking)?.sheet.talents.iter();
    Some(talents.map(|talent| candidate(talent, "")).collect())
}

pub fn counters(asking: &Asking) -> Option<Vec<Candidate>> {
    let counters = subject(asking)?.sheet.counters.iter();
    Some(
        counters
            .map(|it| candidate(&it.name, it.value.to_string()))
            .collect(),
    )
}

pub fn usable_powers(asking: &Asking) -> Option<Vec<Candidate>> {
    let owner = subject(asking)?;
    let powers = owner.sheet.powers.iter().filter(|it| aid::is_usable(it));
    Some(
        powers
            .map(|it| candidate(&it.name, ranks::name(owner.power(it))))
            .collect(),
    )
}

/// Everyone has the seven abilities, so those are listed even for a sheet that is not seen.
pub fn abilities_and_powers(asking: &Asking) -> Option<Vec<Candidate>> {
    let owner = subject(asking);
    let abilities = abilities::ALL.map(|(ability, key, _)| {
        candidate(key, owner.map_or("", |it| ranks::name(it.ability(ability))))
    });
    let powers = owner.into_iter().flat_map(|owner| {
        let powers = owner.sheet.powers.iter();
        powers.map(move |it| candidate(&it.name, ranks::name(owner.power(it))))
    });
    Some(abilities.into_iter().chain(powers).collect())
}

pub fn means_of_attack(asking: &Asking) -> Option<Vec<Candidate>> {
    let means = attack::means_of(subject(asking)?.sheet);
    Some(means.map(|(with, _)| candidate(with, "")).collect())
}

/// The effects and tasks on everyone known: `--on` comes after the name, and their names are no secret.
pub fn effects(asking: &Asking) -> Option<Vec<Candidate>> {
    let table = asking.table::<Faserip>()?;
    let known = table.cast.iter().filter(|it| asking.viewer.knows_of(it));
    let effects = known.flat_map(|found| {
        let names = table
            .game
            .character(found.id)
            .all_effects()
            .map(|it| &it.name);
        names.map(|name| candidate(name, format!("on {}", found.name)))
    });
    Some(effects.collect())
}
