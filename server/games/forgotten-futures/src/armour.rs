//! Armour and powered suits, which lower Effect and never the hit roll (FF-FIGHT-09, FF-FIGHT-10).

use longbox_rules::{Decided, Refusal, Sheet, forbidden, names};

use crate::proto::{CharacterSheet, Location, Rating, Suit};
use crate::values::MAX_VALUE;
use crate::weapons::Weapon;

struct Armour {
    key: &'static str,
    /// The least and the most that it can stop.
    stops: [i32; 2],
    against: fn(&Weapon) -> bool,
    covers: &'static [Location],
}

const HEAD: &[Location] = &[Location::Head];
const TORSO: &[Location] = &[Location::Torso];
const ALL_BUT_HEAD: &[Location] = &[Location::Torso, Location::Arm, Location::Legs];
const EVERYWHERE: &[Location] = &[
    Location::Head,
    Location::Torso,
    Location::Arm,
    Location::Legs,
];

/// What mail, glass and Kelly's plate cover is a house default.
#[rustfmt::skip]
const ALL: [Armour; 9] = [
    Armour { key: "bulletproof-vest",  stops: [4, 4], against: |by| by.is_projectile() || by.is_blade(), covers: TORSO },
    Armour { key: "kevlar",            stops: [6, 6], against: |by| by.is_projectile() || by.is_blade(), covers: TORSO },
    Armour { key: "bulletproof-glass", stops: [4, 4], against: Weapon::is_projectile, covers: EVERYWHERE },
    Armour { key: "plate-mail",        stops: [4, 4], against: Weapon::is_melee,      covers: ALL_BUT_HEAD },
    Armour { key: "chain-mail",        stops: [2, 2], against: Weapon::is_melee,      covers: ALL_BUT_HEAD },
    Armour { key: "leathers",          stops: [2, 2], against: Weapon::is_impact,     covers: ALL_BUT_HEAD },
    Armour { key: "steel-helmet",      stops: [3, 3], against: |_| true,              covers: HEAD },
    Armour { key: "crash-helmet",      stops: [2, 2], against: Weapon::is_impact,     covers: HEAD },
    Armour { key: "kelly-plate",       stops: [2, 3], against: |_| true,              covers: &[Location::Head, Location::Torso] },
];

/// A piece as it is stored. A value of 0 is the book's.
pub fn checked(given: &Rating) -> Decided<Rating> {
    let armour = names::choose(
        "armour",
        &given.name,
        ALL.iter().map(|found| (found.key, found)),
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
        let armour = ALL.iter().find(|found| found.key == piece.name);
        armour.is_some_and(|armour| (armour.against)(weapon) && armour.covers.contains(&location))
    };
    let suit = sheet
        .suit
        .filter(|suit| suit.bulletproof || weapon.is_melee());
    let suit = suit.map(|suit| Rating {
        name: "suit".to_owned(),
        value: suit.stops,
    });
    let pieces = sheet.armour.iter().chain(shelter).filter(helps).cloned();
    pieces.chain(suit).max_by_key(|piece| piece.value)
}

/// Reads `30:10:bulletproof`; empty or `none` is no suit.
pub fn read_suit(text: &str) -> Decided<Option<Suit>> {
    let Some(text) = names::items(text).next() else {
        return Ok(None);
    };
    let mut parts = text.splitn(3, ':');
    Ok(Some(Suit {
        body: names::number("A suit's BODY", parts.next().unwrap_or_default())?,
        stops: names::number("What a suit stops", parts.next().unwrap_or("0"))?,
        bulletproof: parts.next().map_or(Ok(false), |word| {
            names::choose("kind of suit", word, [("bulletproof", true)])
        })?,
    }))
}

pub fn checked_suit(suit: Suit) -> Decided {
    Refusal::unless_within("A suit's BODY", suit.body, 1, MAX_VALUE)?;
    Refusal::unless_within("What a suit stops", suit.stops, 0, MAX_VALUE)?;
    if lifts_as(suit) < 1 {
        let message = format!(
            "Its armour takes {} BODY, and the suit has {}.",
            cost(suit),
            suit.body
        );
        return Err(forbidden(
            "FF-FIGHT-10",
            message,
            "Give it more BODY, or stop less.",
        ));
    }
    Ok(())
}

fn cost(suit: Suit) -> i32 {
    suit.stops * (1 + i32::from(suit.bulletproof))
}

/// The BODY that a suit has left once it is carrying its armour.
pub fn lifts_as(suit: Suit) -> i32 {
    suit.body - cost(suit)
}

pub fn show(sheet: &CharacterSheet, page: &mut Sheet) {
    let worn = sheet
        .armour
        .iter()
        .map(|piece| format!("{}:{}", piece.name, piece.value));
    page.field("armour", "Armour", Vec::from_iter(worn).join(", "));
    if let Some(suit) = sheet.suit {
        let kind = if suit.bulletproof { ":bulletproof" } else { "" };
        page.field(
            "suit",
            "Powered suit",
            format!("{}:{}{kind}", suit.body, suit.stops),
        );
        page.derived(
            "lift",
            "Lifts as BODY",
            lifts_as(suit),
            format!("suit {} - armour {}", suit.body, cost(suit)),
        );
    }
}
