//! Advantageous Backgrounds (GH-GEN-07).

use longbox_rules::{CharacterId, Decided, names};

use crate::model::Checking;
use crate::proto::{CharacterSheet, Rating};
use crate::rules::career::ratings::{self, Change};
use crate::stats::career;
use crate::stats::hooks::touch::{Proof, Touch};

pub struct Background {
    pub key: &'static str,
    pub summary: &'static str,
    /// The rating that it starts high.
    sets: Option<(Rating, f64)>,
}

pub const INHERITED: &str = "inherited";
pub const PREVIOUS_TRAINING: &str = "previous-training";
const IMMORTAL: &str = "immortal";

#[rustfmt::skip]
pub const ALL: [Background; 9] = [
    Background { key: "industrialist",        summary: "Financial 8",                           sets: Some((Rating::Financial, 8.0)) },
    Background { key: INHERITED,              summary: "Financial 8, and 1 more DUP each week", sets: Some((Rating::Financial, 8.0)) },
    Background { key: "position-of-power",    summary: "Financial 6, and aides",                sets: Some((Rating::Financial, 6.0)) },
    Background { key: "scientist-mechanical", summary: "Material 8",                            sets: Some((Rating::Material, 8.0)) },
    Background { key: "scientist-chemical",   summary: "Material 8",                            sets: Some((Rating::Material, 8.0)) },
    Background { key: "contacts-government",  summary: "Contacts 10",                           sets: Some((Rating::Contacts, 10.0)) },
    Background { key: "contacts-criminal",    summary: "Contacts 10",                           sets: Some((Rating::Contacts, 10.0)) },
    Background { key: IMMORTAL,               summary: "No natural death",                      sets: None },
    Background { key: PREVIOUS_TRAINING,      summary: "2 more points of attributes",           sets: None },
];

/// An immortal takes no harm of the types `age` and `disease`.
pub fn proof(sheet: &CharacterSheet, touch: Touch) -> Option<Proof> {
    let is_natural =
        matches!(touch, Touch::Harm(blow) if blow.is_of("age") || blow.is_of("disease"));
    (is_natural && has(sheet, IMMORTAL)).then_some(Proof {
        cause: IMMORTAL,
        working: "natural causes do no harm",
    })
}

pub fn keywords() -> Vec<&'static str> {
    ALL.iter().map(|found| found.key).collect()
}

pub fn choose(word: &str) -> Decided<&'static Background> {
    names::choose(
        "background",
        word,
        ALL.iter().map(|found| (found.key, found)),
    )
}

pub fn has(sheet: &CharacterSheet, key: &str) -> bool {
    sheet.backgrounds.iter().any(|found| found == key)
}

fn starts(sheet: &CharacterSheet) -> impl Iterator<Item = (Rating, f64)> {
    ALL.iter()
        .filter(|found| has(sheet, found.key))
        .filter_map(|found| found.sets)
}

/// Whether the sheet could explain wealth, as any invented background might.
pub fn bring_money(sheet: &CharacterSheet) -> bool {
    starts(sheet).any(|(rating, _)| rating == Rating::Financial)
        || sheet
            .backgrounds
            .iter()
            .any(|name| ALL.iter().all(|known| known.key != name))
}

/// Raises a hero's ratings to where the backgrounds on their sheet start them.
pub fn apply(cx: &mut Checking, who: CharacterId) {
    let sheet = cx.game.character(who).sheet.clone();
    for (rating, level) in starts(&sheet) {
        if career::develops(cx, who) && level > career::of(cx, who).rating(rating) {
            ratings::revise(cx, who, [Change::to(rating, level, "")]);
        }
    }
}
