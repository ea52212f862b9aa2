//! A power as it is written on a sheet: `energy-attack:2:type=fire:extra-dice=6`.

use longbox_rules::{Decided, Refusal, names};

use crate::proto::{CharacterSheet, HeldPower, PowerChoice, PowerState, Term};
use crate::stats::hooks::power::{Detail, Power};
use crate::stats::powers;

const STATES: [(&str, PowerState); 3] = [
    ("on", PowerState::On),
    ("off", PowerState::Off),
    ("disabled", PowerState::Disabled),
];

/// Begins a refinement, as in `ipp-vibrate=3` (GH-RESP-16).
const IPP: &str = "ipp-";
const MAX_IPP_RATING: i32 = 20;
const MAX_REFINEMENTS: usize = 20;

/// A power at Grade 1, with nothing chosen.
pub fn fresh(power: &Power) -> HeldPower {
    HeldPower {
        name: power.key.to_owned(),
        grade: 1,
        ..HeldPower::default()
    }
}

pub fn find<'a>(sheet: &'a CharacterSheet, key: &str) -> Option<&'a HeldPower> {
    sheet.powers.iter().find(|held| held.name == key)
}

pub fn find_mut<'a>(sheet: &'a mut CharacterSheet, key: &str) -> Option<&'a mut HeldPower> {
    sheet.powers.iter_mut().find(|held| held.name == key)
}

pub fn grade(held: &HeldPower) -> i32 {
    held.grade.cast_signed()
}

/// The values chosen for `key`.
pub fn choices<'a>(held: &'a HeldPower, key: &'a str) -> impl Iterator<Item = &'a str> {
    let chosen = held.choices.iter().filter(move |choice| choice.name == key);
    chosen.map(|choice| choice.value.as_str())
}

pub fn number(held: &HeldPower, key: &str) -> Option<i32> {
    let found = held.numbers.iter().find(|number| number.name == key);
    found.map(|number| number.amount)
}

/// Refuses more choices for `key` than the power has Grades.
pub fn one_per_grade(held: &HeldPower, key: &str) -> Decided {
    let what = format!("The number of times that `{}` names a {key}", held.name);
    let checked = Refusal::unless_within(&what, choices(held, key).count(), 0, held.grade as usize);
    checked
        .map(drop)
        .map_err(|no| no.rule(&format!("GH-POW-{}", held.name)))
}

/// Whether `host` is a vehicle or a device that houses the power `key`.
pub fn houses(host: &HeldPower, key: &str) -> bool {
    !host.choices.is_empty()
        && powers::named(&host.name)
            .is_some_and(|power| choices(host, power.sheet.houses).any(|housed| housed == key))
}

/// Gives `own` the better Grade of the two, and whatever else `lent` has chosen or switched on.
pub fn merge(own: &mut HeldPower, lent: &HeldPower) {
    own.grade = own.grade.max(lent.grade);
    if lent.state() == PowerState::On {
        own.set_state(PowerState::On);
    }
    for choice in &lent.choices {
        if !own.choices.contains(choice) {
            own.choices.push(choice.clone());
        }
    }
}

/// Reads a name and then, each after a colon and all optional, a Grade, details and a state.
pub fn read(text: &str) -> Decided<HeldPower> {
    let mut parts = text.split(':').map(str::trim);
    let power = powers::choose(parts.next().unwrap_or_default())?;
    let mut held = fresh(power);
    for part in parts {
        match part.split_once('=') {
            Some((key, value)) if key.starts_with(IPP) => held.refinements.push(Term {
                name: key.replacen(IPP, "", 1),
                amount: names::number("An IPP rating", value)?,
            }),
            Some((key, value)) => match detail(power, key)? {
                Detail::Choice { key, .. } => held.choices.push(PowerChoice {
                    name: key.to_owned(),
                    value: value.to_owned(),
                }),
                Detail::Number { key, .. } => held.numbers.push(Term {
                    name: key.to_owned(),
                    amount: names::number(key, value)?,
                }),
            },
            None if part.starts_with(char::is_alphabetic) => {
                held.set_state(names::choose("state of a power", part, STATES)?);
            }
            None => held.grade = names::number("A Grade", part)?,
        }
    }
    Ok(held)
}

/// What [`read`] reads.
pub fn written(held: &HeldPower) -> String {
    let choices = (held.choices.iter()).map(|found| format!(":{}={}", found.name, found.value));
    let numbers = (held.numbers.iter()).map(|found| format!(":{}={}", found.name, found.amount));
    let state = (STATES.iter())
        .filter(|(_, state)| *state == held.state())
        .map(|(word, _)| format!(":{word}"));
    let refinements =
        (held.refinements.iter()).map(|found| format!(":{IPP}{}={}", found.name, found.amount));
    let rest: String = choices
        .chain(numbers)
        .chain(refinements)
        .chain(state)
        .collect();
    format!("{}:{}{rest}", held.name, held.grade)
}

/// Powers as they are stored, if the rules know all of them and none is given twice.
pub fn checked(given: &[HeldPower]) -> Decided<Vec<HeldPower>> {
    let mut powers: Vec<HeldPower> = Vec::new();
    for held in given {
        let held = checked_one(held)?;
        if powers.iter().any(|earlier| earlier.name == held.name) {
            let message = format!("`{}` is given twice.", held.name);
            return Err(Refusal::bad_value(
                message,
                "Give it once, at its full Grade.",
            ));
        }
        powers.push(held);
    }
    Ok(powers)
}

pub fn checked_one(given: &HeldPower) -> Decided<HeldPower> {
    let power = powers::choose(&given.name)?;
    let what = format!("The Grade of `{}`", power.key);
    let mut held = HeldPower {
        name: power.key.to_owned(),
        grade: Refusal::unless_within(&what, given.grade, 1, power.top_grade)
            .map_err(|no| no.rule(&format!("GH-POW-{}", power.key)))?,
        state: given.state().into(),
        refinements: checked_refinements(&given.refinements)?,
        ..HeldPower::default()
    };
    for choice in &given.choices {
        match detail(power, &choice.name)? {
            Detail::Choice { key, most } if choices(&held, key).count() < most => {
                let (name, value) = (key.to_owned(), names::checked_keyword(key, &choice.value)?);
                held.choices.push(PowerChoice { name, value });
            }
            _ => return Err(misplaced(power, &choice.name)),
        }
    }
    for given in &given.numbers {
        match detail(power, &given.name)? {
            Detail::Number { key, least, most } if number(&held, key).is_none() => {
                let amount = Refusal::unless_within(key, given.amount, least, most)?;
                held.numbers.push(Term {
                    name: key.to_owned(),
                    amount,
                });
            }
            _ => return Err(misplaced(power, &given.name)),
        }
    }
    (power.sheet.check)(&held)?;
    Ok(held)
}

fn checked_refinements(given: &[Term]) -> Decided<Vec<Term>> {
    Refusal::unless_within("The number of refinements", given.len(), 0, MAX_REFINEMENTS)?;
    let checked = given.iter().map(|refinement| {
        Ok(Term {
            name: names::checked_keyword("refinement", &refinement.name)?,
            amount: Refusal::unless_within("An IPP rating", refinement.amount, 0, MAX_IPP_RATING)?,
        })
    });
    checked.collect()
}

fn detail(power: &Power, word: &str) -> Decided<Detail> {
    let details = power.sheet.details.iter().map(|&detail| match detail {
        Detail::Choice { key, .. } | Detail::Number { key, .. } => (key, detail),
    });
    names::choose(&format!("detail of `{}` called", power.key), word, details)
}

fn misplaced(power: &Power, detail: &str) -> Refusal {
    let message = format!(
        "`{}` cannot take {} like that.",
        power.key,
        names::shown(detail)
    );
    Refusal::bad_value(message, "Give it one value, of the right kind.")
}

/// Grade 1 of any power or state, at work, for an effect to grant.
pub fn held(key: &str) -> HeldPower {
    HeldPower {
        name: key.to_owned(),
        grade: 1,
        state: PowerState::On.into(),
        ..HeldPower::default()
    }
}
