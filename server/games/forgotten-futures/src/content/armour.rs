//! The book's armour (FF-FIGHT-09).

use crate::model::armour::Armour;
use crate::model::weapon::Weapon;
use crate::proto::Location;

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
pub const ALL: &[Armour] = &[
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
