//! The book's weapon types and its examples of each (GH-WPN-01 to GH-WPN-07).

use crate::model::forms::{FIST, FOOT, d6};
use crate::model::frames::Frames;
use crate::proto::Quality::{Area, BulletOrKnife, Burst, Concussive, Entangling, Muscle, Reach};
use crate::proto::{AttackClass, Stat};
use crate::stats::hooks::weapon::Weapon;

/// Each row is the names of weapons that are alike, and what they do.
#[rustfmt::skip]
pub const ALL: &[(&[&str], Weapon)] = &[
    (&["one-handed-concussive", FIST, FOOT, "cosh", "club", "shield", "gun-butt"], ONE_HANDED_CONCUSSIVE),
    (&["whip"], Weapon { range: 4, qualities: &[Muscle, Concussive, Reach, Entangling], modifiers: &[(Stat::Strike, -2)], ..ONE_HANDED_CONCUSSIVE }),
    (&["two-handed-concussive", "sledgehammer", "quarterstaff", "baseball-bat"], TWO_HANDED_CONCUSSIVE),
    (&["hurled-concussive", "thrown-club", "thrown-shield"], HURLED_CONCUSSIVE),
    (&["boomerang", "discus"], Weapon { range: 20, ..HURLED_CONCUSSIVE }),
    // Strength adds nothing to a missile of under 1 kg (GH-WPN-06).
    (&["stone"], Weapon { qualities: &[Concussive], ..HURLED_CONCUSSIVE }),

    (&["one-handed-penetrative", "ice-pick", "hand-axe", "broken-bottle"], ONE_HANDED_PENETRATIVE),
    (&["knife", "dagger"], Weapon { qualities: &[Muscle, BulletOrKnife], ..ONE_HANDED_PENETRATIVE }),
    (&["two-handed-penetrative", "sword", "axe", "pickaxe", "scythe", "spear"], TWO_HANDED_PENETRATIVE),
    (&["hurled-penetrative", "thrown-axe", "thrown-spear"], HURLED_PENETRATIVE),
    (&["javelin"], Weapon { range: 20, ..HURLED_PENETRATIVE }),
    (&["thrown-knife"], Weapon { qualities: &[BulletOrKnife], ..HURLED_PENETRATIVE }),
    (&["thrown-bottle"], Weapon { qualities: &[], ..HURLED_PENETRATIVE }),

    (&["light-projectile", "crossbow"], LIGHT_PROJECTILE),
    (&["bow"], Weapon { range: 40, range_by_strength: true, ..LIGHT_PROJECTILE }),
    (&["pistol", "shotgun", "rifle"], FIREARM),
    (&["smg", "assault-rifle"], Weapon { modifiers: &[(Stat::Dodge, -1)], ..FIREARM }),
    (&["laser"], Weapon { energy: "laser", modifiers: &[(Stat::Dodge, -2), (Stat::HtcDivider, -1), (Stat::HtkDivider, -1)], ..RAY_GUN }),
    (&["blaster"], Weapon { modifiers: &[(Stat::HtcDivider, -2), (Stat::HtkDivider, -2)], ..RAY_GUN }),
    (&["heavy-projectile", "bazooka", "rocket", "shell"], HEAVY_PROJECTILE),
];

const ONE_HANDED_CONCUSSIVE: Weapon = Weapon {
    class: AttackClass::Melee,
    time: Frames::ONE,
    htc: d6(2, 0),
    htk: d6(1, -6),
    least_weapon_class: 0,
    range: 0,
    range_by_strength: false,
    energy: "",
    qualities: &[Muscle, Concussive],
    modifiers: &[],
};

const TWO_HANDED_CONCUSSIVE: Weapon = Weapon {
    time: Frames::ACTION,
    htc: d6(2, 6),
    htk: d6(1, 0),
    ..ONE_HANDED_CONCUSSIVE
};

const HURLED_CONCUSSIVE: Weapon = Weapon {
    class: AttackClass::Hurled,
    htc: d6(2, 3),
    range: 10,
    range_by_strength: true,
    ..TWO_HANDED_CONCUSSIVE
};

const ONE_HANDED_PENETRATIVE: Weapon = Weapon {
    htc: d6(1, 0),
    htk: d6(2, 0),
    qualities: &[Muscle],
    ..ONE_HANDED_CONCUSSIVE
};

const TWO_HANDED_PENETRATIVE: Weapon = Weapon {
    time: Frames::ACTION,
    htk: d6(2, 3),
    ..ONE_HANDED_PENETRATIVE
};

const HURLED_PENETRATIVE: Weapon = Weapon {
    class: AttackClass::Hurled,
    range: 10,
    range_by_strength: true,
    ..TWO_HANDED_PENETRATIVE
};

const LIGHT_PROJECTILE: Weapon = Weapon {
    class: AttackClass::LightProjectile,
    time: Frames::ACTION,
    htc: d6(1, 3),
    htk: d6(2, 3),
    least_weapon_class: 0,
    range: 100,
    range_by_strength: false,
    energy: "",
    qualities: &[],
    modifiers: &[],
};

const FIREARM: Weapon = Weapon {
    qualities: &[BulletOrKnife],
    ..LIGHT_PROJECTILE
};

const RAY_GUN: Weapon = Weapon {
    class: AttackClass::Energy,
    least_weapon_class: 2,
    ..LIGHT_PROJECTILE
};

/// The book gives it no range, so it has a light projectile's.
const HEAVY_PROJECTILE: Weapon = Weapon {
    htc: d6(2, 3),
    htk: d6(3, 3),
    qualities: &[Burst, Area],
    modifiers: &[
        (Stat::Dodge, -3),
        (Stat::HtcDivider, -2),
        (Stat::HtkDivider, -2),
    ],
    ..RAY_GUN
};
