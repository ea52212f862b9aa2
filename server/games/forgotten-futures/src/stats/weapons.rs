//! The campaign's weapons, and what each is worth in a character's hands.

use longbox_rules::{CharacterId, Decided, Refusal, Sum, names};

use super::values;
use crate::model::Catalogue;
use crate::model::harm::Columns;
use crate::model::limits::{MAX_RADIUS, MAX_TARGETS};
use crate::model::roll_table::divided;
use crate::model::skills::MARTIAL_ARTS;
use crate::model::weapon::{Effect, FIST, Kind, Source, Weapon, read_effect};
use crate::proto::CustomWeapon;
use crate::{ForgottenFutures, Table};

impl Weapon {
    /// The best skill that a character has for it, or else a characteristic (FF-FIGHT-04).
    pub fn skill(&self, table: &Table, who: CharacterId) -> Sum {
        let sheet = table.game.sheet_of(who);
        let mut known = self
            .skills()
            .iter()
            .filter_map(|skill| skill.value(table, sheet));
        match known.next() {
            Some(first) => values::best(first, known),
            None => self
                .skills()
                .first()
                .map(|skill| skill.aptitude(sheet))
                .unwrap_or_default(),
        }
    }

    /// Its Effect in a character's hands.
    pub fn effect(&self, table: &Table, who: CharacterId) -> Decided<Sum> {
        let (sheet, Effect { from, halved, adds }) =
            (table.game.sheet_of(who), read_effect(&self.effect)?);
        let value = match from {
            Source::Weapon => 0,
            // FF-FIGHT-11
            Source::Body if self.kind == Kind::Unarmed => sheet
                .body
                .max(MARTIAL_ARTS.rating(table, sheet).unwrap_or(0)),
            Source::Body => sheet.body,
            Source::Skill(skill) => skill
                .rating(table, sheet)
                .unwrap_or_else(|| skill.base(sheet)),
        };
        Ok(Sum::of(
            "Effect",
            divided(value, 1 + i32::from(halved)) + adds,
        ))
    }
}

/// The weapon that the referee's definition gives, if its figures can be read.
pub fn build(custom: &CustomWeapon) -> Decided<Weapon> {
    let in_book = ForgottenFutures::WEAPONS
        .iter()
        .map(|weapon| (&weapon.name, weapon));
    let mut weapon = names::choose(
        "weapon in the book called",
        usual_name(&custom.like),
        in_book,
    )?
    .clone();
    weapon.name = names::checked_keyword("weapon", &custom.name)?.into();
    if !custom.effect.is_empty() {
        weapon.effect = names::fold(&custom.effect).replace(' ', "").into();
        read_effect(&weapon.effect)?;
    }
    if !custom.damage.is_empty() {
        weapon.columns = Columns::read(&custom.damage)?.to_string().into();
    }
    if let Some(targets) = custom.targets {
        weapon.targets = Refusal::unless_within("The targets", targets, 1, MAX_TARGETS as i32)?
            .unsigned_abs() as usize;
    }
    match custom.radius {
        Some(radius) if weapon.is_area() => {
            weapon.radius = Refusal::unless_within("The radius", radius, 1, MAX_RADIUS)?
        }
        Some(_) => {
            return Err(Refusal::bad_value(
                "Only an area weapon has a radius.",
                "Make it --like hand-grenade, or another such.",
            ));
        }
        None => {}
    }
    Ok(weapon)
}

/// The book's weapons, then the referee's.
pub fn all(table: &Table) -> impl Iterator<Item = Weapon> {
    let custom = table
        .game
        .weapons
        .values()
        .filter_map(|added| build(added).ok());
    ForgottenFutures::WEAPONS.iter().cloned().chain(custom)
}

pub fn choose(table: &Table, word: &str) -> Decided<Weapon> {
    // Sheets hold exact names, and finding one needs none of the work of reading what was typed.
    if let Some(exact) = ForgottenFutures::WEAPONS
        .iter()
        .find(|weapon| weapon.name == word)
    {
        return Ok(exact.clone());
    }
    let named = |name| names::choose("weapon", name, all(table).map(|it| (it.name.clone(), it)));
    // The referee may have added a weapon under one of the book's other names.
    named(word).or_else(|_| named(usual_name(word)))
}

/// The name of the weapon that the book describes as `word`; or else `word`.
fn usual_name(word: &str) -> &str {
    let key = names::key(word);
    let mut others = ForgottenFutures::OTHER_WEAPON_NAMES.iter();
    (others.find(|(other, _)| *other == key)).map_or(word, |(_, usual)| usual)
}

/// The weapon named, or with no name a character's usual one.
pub fn wielded(table: &Table, who: CharacterId, word: &str) -> Decided<Weapon> {
    let usual = table
        .game
        .sheet_of(who)
        .weapons
        .first()
        .map_or(FIST, String::as_str);
    choose(table, if word.is_empty() { usual } else { word })
}

/// A character's weapons, and a fist.
pub fn carried(table: &Table, who: CharacterId) -> Vec<Weapon> {
    let mut names: Vec<&str> = table
        .game
        .sheet_of(who)
        .weapons
        .iter()
        .map(String::as_str)
        .collect();
    if !names.contains(&FIST) {
        names.push(FIST);
    }
    names
        .into_iter()
        .filter_map(|name| choose(table, name).ok())
        .collect()
}
