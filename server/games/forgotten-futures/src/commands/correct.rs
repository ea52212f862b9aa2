//! `set`: the referee's correction of anything that is stored about a character.

use longbox_rules::{CharacterId, Decided, Refusal, Telling, names};

use super::correct_wounds;
use crate::model::limits::MAX_POINTS;
use crate::model::skills::{self, CHARACTERISTICS, Characteristic, Skill};
use crate::model::{armour, harm};
use crate::proto::CharacterSheet;
use crate::rules::{bonus, sheet};
use crate::{Decision, stats};

#[derive(Clone, Copy)]
enum Field {
    Characteristic(Characteristic),
    Skill(Skill),
    /// Anything else on the sheet.
    Written(fn(&mut CharacterSheet, &str) -> Decided),
    /// Anything that is not on it.
    Other(fn(&mut Decision, CharacterId, &str) -> Decided),
}

fn words(value: &str) -> Vec<String> {
    names::items(value).map(str::to_owned).collect()
}

fn put<T>(place: &mut T, value: T) -> Decided {
    *place = value;
    Ok(())
}

#[rustfmt::skip]
const FIELDS: &[(&str, Field)] = &[
    ("wounds", Field::Other(correct_wounds::wounds)),
    ("dead", Field::Other(correct_wounds::death)),
    ("knocked-out", Field::Other(correct_wounds::knockout)),
    ("bonus", Field::Other(correct_bonus)),
    ("side", Field::Other(|cx, who, side| cx.change_side(who, names::items(side).next().unwrap_or_default()))),
    ("weapons", Field::Written(|sheet, value| put(&mut sheet.weapons, words(value)))),
    ("languages", Field::Written(|sheet, value| put(&mut sheet.languages, words(value)))),
    ("fields", Field::Written(|sheet, value| put(&mut sheet.fields, words(value)))),
    ("suit", Field::Written(|sheet, value| put(&mut sheet.suit, armour::read_suit(value)?))),
    ("armour", Field::Written(|sheet, value| {
        let worn = names::items(value).map(|text| skills::read_rating(text, Some(0)));
        put(&mut sheet.armour, worn.collect::<Decided<_>>()?)
    })),
    ("boxes", Field::Written(|sheet, value| {
        put(&mut sheet.boxes, harm::stored(&harm::read_list(value)?))
    })),
    ("barred", Field::Written(|sheet, value| {
        let barred = names::items(value).map(|word| Ok(skills::choose(word)?.key.to_owned()));
        put(&mut sheet.barred, barred.take(skills::ALL.len()).collect::<Decided<_>>()?)
    })),
];

pub fn set(cx: &mut Decision, who: CharacterId, key: &str, value: &str) -> Decided {
    let characteristics = CHARACTERISTICS.map(|(key, found)| (key, Field::Characteristic(found)));
    let skills = skills::by_name().map(|(key, skill)| (key, Field::Skill(skill)));
    let fields = characteristics
        .into_iter()
        .chain(FIELDS.iter().copied())
        .chain(skills);
    let mut sheet = cx.game.sheet_of(who).clone();
    match names::choose("field to set called", key, fields)? {
        Field::Characteristic(found) => *found.place(&mut sheet) = names::number(key, value)?,
        Field::Skill(skill) => {
            let rating = names::items(value)
                .next()
                .map_or(Ok(0), |_| names::number(key, value))?;
            skills::write_rating(&mut sheet.skills, skill.key, rating);
            sheet = sheet::checked(cx, sheet)?;
            stats::skills::allow_by_rating(cx, &mut sheet);
        }
        Field::Written(write) => write(&mut sheet, value)?,
        Field::Other(correct) => return correct(cx, who, value),
    }
    let sheet = sheet::checked(cx, sheet)?;
    sheet::record(cx, who, sheet, |table| {
        Telling::detail(
            [who],
            table.name(who),
            format!("{key} is now {}", names::shown(value)),
        )
    });
    Ok(())
}

fn correct_bonus(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    let points = Refusal::unless_within(
        "The bonus points",
        names::number("The bonus points", value)?,
        0,
        MAX_POINTS,
    )?;
    let more = points - cx.game.character(who).bonus_points;
    bonus::give(cx, who, more, "correction");
    Ok(())
}
