//! `set`: the referee's correction of anything that is stored about a character.

use longbox_rules::{CharacterId, Decided, Refusal, Telling, names};

use super::notation::{self, read_all};
use crate::figures::{self, Figures};
use crate::proto::{Ability, AbilityRank, CharacterSheet};
use crate::{Decision, health, ranks};

#[derive(Clone, Copy)]
enum Field {
    Ability(Ability),
    /// Anything else on the sheet.
    Written(fn(&mut CharacterSheet, &str) -> Decided),
    /// Anything that is not on it.
    Other(fn(&mut Decision, CharacterId, &str) -> Decided),
}

fn put<T>(place: &mut T, value: T) -> Decided {
    *place = value;
    Ok(())
}

#[rustfmt::skip]
const FIELDS: &[(&str, Field)] = &[
    ("health", Field::Other(correct_health)),
    ("injured", Field::Other(health::correct_injury)),
    ("dead", Field::Other(health::correct_death)),
    ("side", Field::Other(|cx, who, side| cx.change_side(who, names::items(side).next().unwrap_or_default()))),
    ("powers", Field::Written(|sheet, value| put(&mut sheet.powers, read_all(&[value.into()], notation::read_power)?))),
    ("weapons", Field::Written(|sheet, value| put(&mut sheet.weapons, read_all(&[value.into()], notation::read_weapon)?))),
    ("armour", Field::Written(|sheet, value| put(&mut sheet.armour, read_all(&[value.into()], notation::read_armour)?))),
    ("armour-grants", Field::Written(|sheet, value| put(&mut sheet.armour_grants, names::items(value).map(str::to_owned).collect()))),
    ("talents", Field::Written(|sheet, value| put(&mut sheet.talents, names::items(value).map(str::to_owned).collect()))),
    // FA-DMG-09
    ("healing", Field::Written(|sheet, value| match names::key(value).as_str() {
        "auto" => put(&mut sheet.healing, None),
        _ => put(&mut sheet.healing, Some(names::number("The daily healing", value)?)),
    })),
];

pub fn decide(cx: &mut Decision, who: CharacterId, key: &str, value: &str) -> Decided {
    let abilities = figures::by_name().map(|(key, ability)| (key, Field::Ability(ability)));
    let field = names::choose(
        "field to set called",
        key,
        abilities.chain(FIELDS.iter().copied()),
    )?;
    if let Field::Other(correct) = field {
        return correct(cx, who, value);
    }
    let mut sheet = Figures::of(cx, who)?.sheet.clone();
    match field {
        Field::Ability(ability) => {
            // `+1cs` moves it from where it is.
            let rank = match value.trim().starts_with(['+', '-', '−', '–']) {
                true => {
                    ranks::shifted(figures::written(&sheet, ability), ranks::read_shift(value)?)
                }
                false => ranks::read(value)?,
            };
            sheet.abilities.push(AbilityRank {
                ability: ability.into(),
                rank: rank.into(),
            });
        }
        Field::Written(write) => write(&mut sheet, value)?,
        Field::Other(_) => {}
    }
    let telling = Telling::detail(
        [who],
        cx.name(who),
        format!("{key} is now {}", names::shown(value)),
    );
    super::write(cx, who, super::checked(sheet)?, telling)
}

fn correct_health(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    let full = Figures::of(cx, who)?.full_health();
    let after = Refusal::unless_within("Health", names::number("Health", value)?, 0, full)?;
    health::set(cx, who, after, "")
}
