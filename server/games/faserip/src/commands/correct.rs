//! `set`: the referee's correction of anything that is stored about a character.

use longbox_rules::{CharacterId, Decided, Refusal, names};

use crate::model::notation::{self, read_all};
use crate::model::{abilities, ranks};
use crate::proto::{Ability, AbilityRank, CharacterSheet, DeathRuled};
use crate::rules::{health, sheet};
use crate::stats::Stats;
use crate::{Decision, text};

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
    ("injured", Field::Other(correct_injury)),
    ("dead", Field::Other(correct_death)),
    ("side", Field::Other(|cx, who, side| cx.change_side(who, names::items(side).next().unwrap_or_default()))),
    ("powers", Field::Written(|sheet, value| put(&mut sheet.powers, read_all(value, notation::read_power)?))),
    ("weapons", Field::Written(|sheet, value| put(&mut sheet.weapons, read_all(value, notation::read_weapon)?))),
    ("armour", Field::Written(|sheet, value| put(&mut sheet.armour, read_all(value, notation::read_armour)?))),
    ("armour-grants", Field::Written(|sheet, value| put(&mut sheet.armour_grants, names::items(value).map(str::to_owned).collect()))),
    ("talents", Field::Written(|sheet, value| put(&mut sheet.talents, names::items(value).map(str::to_owned).collect()))),
    // FA-DMG-09
    ("healing", Field::Written(|sheet, value| match names::key(value).as_str() {
        "auto" => put(&mut sheet.healing, None),
        _ => put(&mut sheet.healing, Some(names::number("The daily healing", value)?)),
    })),
];

pub fn decide(cx: &mut Decision, who: CharacterId, key: &str, value: &str) -> Decided {
    let abilities = abilities::by_name().map(|(key, ability)| (key, Field::Ability(ability)));
    let fields = abilities.chain(FIELDS.iter().copied());
    let edited = |edit: &dyn Fn(&mut CharacterSheet) -> Decided| {
        let mut sheet = Stats::of(cx, who)?.sheet.clone();
        edit(&mut sheet)?;
        sheet::checked(sheet)
    };
    let sheet = match names::choose("field to set called", key, fields)? {
        Field::Ability(ability) => edited(&|sheet| correct_ability(sheet, ability, value))?,
        Field::Written(write) => edited(&|sheet| write(sheet, value))?,
        Field::Other(correct) => return correct(cx, who, value),
    };
    sheet::write(cx, who, &sheet, |table| {
        text::detail(table, who, format!("{key} is now {}", names::shown(value)))
    })
}

fn correct_ability(sheet: &mut CharacterSheet, ability: Ability, value: &str) -> Decided {
    // `+1cs` moves it from where it is.
    let rank = match value.trim().starts_with(['+', '-', '−', '–']) {
        true => ranks::shifted(
            abilities::written(sheet, ability),
            ranks::read_shift(value)?,
        ),
        false => ranks::read(value)?,
    };
    sheet.abilities.push(AbilityRank {
        ability: ability.into(),
        rank: rank.into(),
    });
    Ok(())
}

fn correct_health(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    let full = Stats::of(cx, who)?.full_health();
    let after = Refusal::unless_within("Health", names::number("Health", value)?, 0, full)?;
    health::set(cx, who, after)
}

fn correct_injury(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    health::flag_injury(cx, who, names::switch("injured", value)?);
    Ok(())
}

fn correct_death(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    let dead = names::switch("dead", value)?;
    let ruled = DeathRuled {
        character: who.0,
        dead,
    };
    cx.record(ruled, |table| {
        text::detail(table, who, if dead { "is dead" } else { "lives" })
    });
    Ok(())
}
