//! What a piece of armour is, and how a powered suit is written (FF-FIGHT-09, FF-FIGHT-10).

use longbox_rules::{Decided, names};

use super::weapon::Weapon;
use crate::proto::{Location, Suit};

pub struct Armour {
    pub key: &'static str,
    /// The least and the most that it can stop.
    pub stops: [i32; 2],
    pub against: fn(&Weapon) -> bool,
    pub covers: &'static [Location],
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
