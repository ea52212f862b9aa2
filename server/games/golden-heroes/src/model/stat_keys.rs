//! The keyword and the label of each stat.

use crate::proto::Stat;

/// Every stat, with its keyword and its label, in the order that a sheet shows them.
#[rustfmt::skip]
pub const STATS: &[(Stat, &str, &str)] = &[
    (Stat::Ego,               "ego",                 "Ego"),
    (Stat::Strength,          "strength",            "Strength"),
    (Stat::Dexterity,         "dexterity",           "Dexterity"),
    (Stat::Vigour,            "vigour",              "Vigour"),
    (Stat::Move,              "move",                "Move (m per Frame)"),
    (Stat::SafeJump,          "safe-jump",           "Safe jump (m)"),
    (Stat::Hauling,           "hauling",             "Hauling Strength"),
    (Stat::Frames,            "frames",              "Frames per Round"),
    (Stat::WeaponClass,       "wc",                  "Weapon Class"),
    (Stat::Reach,             "reach",               "Reach (m)"),
    (Stat::Strike,            "strike",              "Strike Modifier"),
    (Stat::Damage,            "damage",              "Damage Modifier"),
    (Stat::MeleeDamage,       "melee-damage",        "More damage in melee"),
    (Stat::Charge,            "charge",              "Charge Modifier"),
    (Stat::CriticalRange,     "critical-range",      "Extra critical faces"),
    (Stat::DefenceClass,      "dc",                  "Defence Class"),
    (Stat::StrikeAgainst,     "strike-against",      "Attackers' modifier"),
    (Stat::Dodge,             "dodge",               "Dodge Modifier"),
    (Stat::Parry,             "parry",               "Parry Modifier"),
    (Stat::MentalDefence,     "mental-defence",      "Mental defence"),
    (Stat::Response,          "response",            "Response Modifier"),
    (Stat::HtcDivider,        "htc-divider",         "HTC Divider"),
    (Stat::HtkDivider,        "htk-divider",         "HTK Divider"),
    (Stat::PushBackThreshold, "push-back-threshold", "Push-back Threshold"),
    (Stat::Footing,           "footing",             "Footing"),
    (Stat::Alertness,         "alertness",           "Alertness"),
    (Stat::CriticalMissRange, "critical-miss-range", "Extra critical misses"),
    (Stat::Luck,              "luck",                "Luck (%)"),
];

/// A stat's keyword; empty if it has none.
pub fn key_of(stat: Stat) -> &'static str {
    STATS.get(place_of(stat)).map_or("", |row| row.1)
}

/// A stat's place in [`STATS`], or the place after the last if it has none.
pub fn place_of(stat: Stat) -> usize {
    /// By the stat's number. One that is too high for it fails the build.
    static PLACES: [usize; 256] = {
        let (mut places, mut place) = ([STATS.len(); 256], 0);
        while place < STATS.len() {
            places[STATS[place].0 as usize] = place;
            place += 1;
        }
        places
    };
    PLACES[stat as usize]
}
