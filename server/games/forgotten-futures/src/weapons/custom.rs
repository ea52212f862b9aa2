//! The referee's own weapons. Each works like one of the book's, with other figures.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Reason, Refusal, Telling, names};

use super::{MANY, Weapon, book, read_effect, view};
use crate::Decision;
use crate::damage::Columns;
use crate::proto::{AddWeapon, CustomWeapon, WeaponAdded};

const MAX_WEAPONS: usize = 200;

#[rustfmt::skip]
pub const ADD: Verb = Verb {
    name: "weapon add",
    takes: "NAME...",
    flags: &[
        Flag::value("like", "WEAPON", "The book's weapon whose skills, ranges and ways of firing it has"),
        Flag::value("effect", "EFFECT", "A number, or as in body+1 or melee/2"),
        Flag::value("damage", "COLUMNS", "Columns A, B and C, as in F,I,C/K"),
        Flag::value("targets", "N", "The most that it can attack at once"),
        Flag::value("radius", "FEET", "For an area weapon"),
    ],
    summary: "Add a weapon to the campaign, or change one that was added",
    example: "weapon add electric rifle --like big-rifle --effect 9 --damage KO,I+KO,C/K",
    reads: Reads::Command(|words| {
        let weapon = CustomWeapon {
            name: words.rest(0),
            like: words.required("like")?,
            effect: words.text("effect"),
            damage: words.text("damage"),
            targets: words.number("targets")?,
            radius: words.number("radius")?,
        };
        Ok(AddWeapon { weapon: Some(weapon) }.into())
    }),
};

/// The weapon that a definition gives, if its figures can be read.
pub fn build(custom: &CustomWeapon) -> Decided<Weapon> {
    let in_book = book::ALL.iter().map(|weapon| (&weapon.name, weapon));
    let mut weapon = names::choose("weapon in the book called", &custom.like, in_book)?.clone();
    weapon.name = names::checked_keyword("weapon", &custom.name)?.into();
    if !custom.effect.is_empty() {
        weapon.effect = names::fold(&custom.effect).replace(' ', "").into();
        read_effect(&weapon.effect)?;
    }
    if !custom.damage.is_empty() {
        weapon.columns = Columns::read(&custom.damage)?.to_string().into();
    }
    if let Some(targets) = custom.targets {
        weapon.targets =
            Refusal::unless_within("The targets", targets, 1, MANY as i32)?.unsigned_abs() as usize;
    }
    match custom.radius {
        Some(radius) if weapon.is_area() => {
            weapon.radius = Refusal::unless_within("The radius", radius, 1, 1_000_000)?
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

pub fn decide(cx: &mut Decision, order: &AddWeapon) -> Decided {
    let given = order.weapon.clone().unwrap_or_default();
    let weapon = build(&given)?;
    if book::ALL.iter().any(|found| found.name == weapon.name) {
        let message = format!("`{}` is one of the book's weapons.", weapon.name);
        return Err(Refusal::new(
            Reason::NameTaken,
            message,
            "Call it something else.",
        ));
    }
    let others = cx
        .game
        .weapons
        .keys()
        .filter(|name| **name != weapon.name)
        .count();
    Refusal::unless_within("The number of added weapons", others + 1, 1, MAX_WEAPONS)?;
    let telling = Telling::headline(
        [],
        format!(
            "A new weapon, {}: {}",
            weapon.name,
            view::describe(&weapon, &weapon.effect)
        ),
    );
    let stored = CustomWeapon {
        name: weapon.name.into_owned(),
        like: names::key(&given.like),
        effect: weapon.effect.into_owned(),
        damage: weapon.columns.into_owned(),
        ..given
    };
    cx.record(
        WeaponAdded {
            weapon: Some(stored),
        },
        telling,
    );
    Ok(())
}
