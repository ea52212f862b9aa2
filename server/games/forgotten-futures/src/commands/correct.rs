//! `set`: the referee's correction of anything that is stored about a character.

use longbox_rules::{CharacterId, Correction, Decided, Items, Refusal, Telling, names};

use super::correct_wounds;
use crate::model::limits::MAX_POINTS;
use crate::model::skills::{self, CHARACTERISTICS, Characteristic, LINGUIST, SCHOLAR, Skill};
use crate::model::{armour, harm};
use crate::proto::{CharacterSheet, Rating, Suit};
use crate::rules::{bonus, sheet};
use crate::{Decision, Table, stats};

#[derive(Clone, Copy)]
enum Field {
    Characteristic(Characteristic),
    Skill(Skill),
    /// Anything else on the sheet.
    Written(fn(&mut CharacterSheet, Correction) -> Decided),
    /// Anything that is not on it.
    Other(fn(&mut Decision, CharacterId, Correction) -> Decided),
}

const ARMOUR: Items<Rating> = Items {
    read: |text| {
        let worn = names::items(text);
        worn.map(|piece| skills::read_rating(piece, Some(0)))
            .collect()
    },
    write: |piece| format!("{}:{}", piece.name, piece.value),
    repeats: false,
};

const SKILLS: Items<String> = Items {
    read: |text| {
        let named = names::items(text).take(skills::ALL.len());
        named
            .map(|word| Ok(skills::choose(word)?.key.to_owned()))
            .collect()
    },
    ..Items::WORDS
};

#[rustfmt::skip]
const FIELDS: &[(&str, Field)] = &[
    ("wounds", Field::Other(correct_wounds::wounds)),
    ("dead", Field::Other(correct_wounds::death)),
    ("knocked-out", Field::Other(correct_wounds::knockout)),
    ("bonus", Field::Other(correct_bonus)),
    ("side", Field::Other(|cx, who, side| cx.change_side(who, names::items(side.text()).next().unwrap_or_default()))),
    ("weapons", Field::Written(|sheet, value| value.edit(&mut sheet.weapons, &Items::WORDS))),
    ("languages", Field::Written(|sheet, value| value.edit(&mut sheet.languages, &Items::WORDS))),
    ("fields", Field::Written(|sheet, value| value.edit(&mut sheet.fields, &Items::WORDS))),
    ("suit", Field::Written(correct_suit)),
    ("armour", Field::Written(|sheet, value| value.edit(&mut sheet.armour, &ARMOUR))),
    ("boxes", Field::Written(correct_boxes)),
    ("barred", Field::Written(|sheet, value| value.edit(&mut sheet.barred, &SKILLS))),
];

pub fn set(cx: &mut Decision, who: CharacterId, key: &str, value: Correction) -> Decided {
    let characteristics = CHARACTERISTICS.map(|(key, found)| (key, Field::Characteristic(found)));
    let skills = skills::by_name().map(|(key, skill)| (key, Field::Skill(skill)));
    let fields = characteristics
        .into_iter()
        .chain(FIELDS.iter().copied())
        .chain(skills);
    let mut sheet = cx.game.sheet_of(who).clone();
    match names::choose("field to set called", key, fields)? {
        Field::Characteristic(found) => {
            *found.place(&mut sheet) = value.number(key, found.of(&sheet))?
        }
        Field::Skill(skill) => sheet = with_rating(cx, sheet, skill, value)?,
        Field::Written(write) => write(&mut sheet, value)?,
        Field::Other(correct) => return correct(cx, who, value),
    }
    let sheet = sheet::checked(cx, sheet)?;
    sheet::record(cx, who, sheet, |table| {
        Telling::detail(
            [who],
            table.name(who),
            format!("{key} {}", value.describe()),
        )
    });
    Ok(())
}

/// `none` or 0 takes a skill off. One that they lack is stepped from its base.
fn with_rating(
    table: &Table,
    mut sheet: CharacterSheet,
    skill: Skill,
    value: Correction,
) -> Decided<CharacterSheet> {
    let now = skill.rating(table, &sheet).unwrap_or(skill.base(&sheet));
    let rating = match names::items(value.text()).next() {
        Some(_) => value.number(skill.key, now)?,
        None => 0,
    };
    skills::write_rating(&mut sheet.skills, skill.key, rating);
    let mut sheet = sheet::checked(table, sheet)?;
    if [LINGUIST.key, SCHOLAR.key].contains(&skill.key) {
        stats::skills::allow_by_rating(table, &mut sheet);
    }
    Ok(sheet)
}

/// A step changes the BODY of the suit that they have.
fn correct_suit(sheet: &mut CharacterSheet, value: Correction) -> Decided {
    sheet.suit = match sheet.suit.filter(|_| value.step().is_some()) {
        Some(suit) => Some(Suit {
            body: value.number("A suit's BODY", suit.body)?,
            ..suit
        }),
        None => armour::read_suit(value.text())?,
    };
    Ok(())
}

fn correct_boxes(sheet: &mut CharacterSheet, value: Correction) -> Decided {
    let mut boxes = sheet.boxes().collect();
    value.edit(&mut boxes, &correct_wounds::HARMS)?;
    sheet.boxes = harm::stored(&boxes);
    Ok(())
}

fn correct_bonus(cx: &mut Decision, who: CharacterId, value: Correction) -> Decided {
    let (what, before) = ("The bonus points", cx.game.character(who).bonus_points);
    let after = Refusal::unless_within(what, value.number(what, before)?, 0, MAX_POINTS)?;
    bonus::give(cx, who, after - before, "correction");
    Ok(())
}
