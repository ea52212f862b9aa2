//! Armour and powered suits, which lower Effect and never the hit roll (FF-FIGHT-09, FF-FIGHT-10).

use longbox_rules::{Decided, Refusal, names};

use crate::ForgottenFutures;
use crate::model::Catalogue;
use crate::model::weapon::Weapon;
use crate::proto::{CharacterSheet, Location, Rating, Suit};

/// A piece as it is stored. A value of 0 is the book's.
pub fn checked(given: &Rating) -> Decided<Rating> {
    let armour = names::choose(
        "armour",
        &given.name,
        ForgottenFutures::ARMOUR
            .iter()
            .map(|found| (found.key, found)),
    )?;
    let [least, most] = armour.stops;
    let stops = if given.value == 0 {
        least
    } else {
        given.value.saturating_abs()
    };
    let value =
        Refusal::unless_within(&format!("What `{}` stops", armour.key), stops, least, most)?;
    Ok(Rating {
        name: armour.key.to_owned(),
        value,
    })
}

/// The best protection against a hit, of that which is worn and that which is in the way (FF-R12).
pub fn best(
    sheet: &CharacterSheet,
    shelter: Option<&Rating>,
    weapon: &Weapon,
    location: Location,
) -> Option<Rating> {
    let helps = |piece: &&Rating| {
        let armour = ForgottenFutures::ARMOUR
            .iter()
            .find(|found| found.key == piece.name);
        armour.is_some_and(|armour| (armour.against)(weapon) && armour.covers.contains(&location))
    };
    let suit = sheet
        .suit
        .filter(|suit| suit.bulletproof || weapon.is_melee() || weapon.is_impact());
    let suit = suit.map(|suit| Rating {
        name: "suit".to_owned(),
        value: suit.stops,
    });
    let pieces = sheet.armour.iter().chain(shelter).filter(helps).cloned();
    pieces.chain(suit).max_by_key(|piece| piece.value)
}

/// The BODY that a suit's armour takes.
pub fn cost(suit: Suit) -> i32 {
    suit.stops * (1 + i32::from(suit.bulletproof))
}

/// The BODY that a suit has left once it is carrying its armour.
pub fn lifts_as(suit: Suit) -> i32 {
    suit.body - cost(suit)
}
