//! The book's weapons. Where its tables and its prose differ, the tables count (FF-R11).

use std::borrow::Cow;

use crate::model::limits::MAX_TARGETS as MANY;
use crate::model::weapon::Kind::*;
use crate::model::weapon::Quirk::*;
use crate::model::weapon::{FIST, KICK, Kind, Quirk, Weapon};

type Text = &'static str;

const fn arms(
    name: Text,
    kind: Kind,
    effect: Text,
    columns: Text,
    targets: usize,
    quirks: &'static [Quirk],
) -> Weapon {
    Weapon {
        name: Cow::Borrowed(name),
        kind,
        effect: Cow::Borrowed(effect),
        columns: Cow::Borrowed(columns),
        targets,
        radius: 0,
        quirks,
    }
}

const fn area(
    name: Text,
    kind: Kind,
    effect: Text,
    columns: Text,
    radius: i32,
    quirks: &'static [Quirk],
) -> Weapon {
    let mut weapon = arms(name, kind, effect, columns, MANY, quirks);
    weapon.radius = radius;
    weapon
}

/// What else the book calls some of them, or gives as an example of them.
pub const OTHER_NAMES: &[(Text, Text)] = &[
    ("wrestle", "wrestling"),
    ("cricket-bat", "club"),
    ("bayonet", "spear"),
    ("flick-knife", "dagger"),
    ("hunting-bow", "longbow"),
    ("military-bow", "crossbow"),
    (".22-revolver", "small-handgun"),
    (".38-revolver", "big-handgun"),
    (".45-revolver", "huge-handgun"),
    (".22-rifle", "small-rifle"),
    ("hunting-rifle", "big-rifle"),
    ("winchester", "big-rifle"),
    ("elephant-gun", "huge-rifle"),
    ("schmeisser", "machine-pistol"),
    ("tommy-gun", "submachine-gun"),
    ("maxim-gun", "machine-gun"),
];

#[rustfmt::skip]
pub const ALL: &[Weapon] = &[
    arms(FIST,                  Unarmed,       "body",       "B B KO",    1,    &[Impact]),
    arms(KICK,                  Unarmed,       "body",       "B B F",     1,    &[Impact]),
    arms("wrestling",           Unarmed,       "body",       "B KO KO/I", 1,    &[]),
    arms("bite",                Natural,       "body+2",     "F I C",     1,    &[]),
    arms("claw",                Natural,       "body+1",     "F I C",     1,    &[]),
    arms("horns",               Natural,       "body+2",     "F I C/K",   1,    &[]),

    arms("club",                Improvised,    "body+1",     "F F KO/K",  2,    &[Impact, MartialTargets]),
    arms("chair",               Improvised,    "brawling",   "B F I/KO",  1,    &[Impact]),
    arms("broken-bottle",       Improvised,    "brawling+1", "F F I",     1,    &[Blade, Reach(5)]),
    arms("spear",               Melee,         "melee",      "F I C/K",   1,    &[Blade, TooCloseWithin(2)]),
    arms("axe",                 Melee,         "body+2",     "F I C/K",   1,    &[Blade, TooCloseWithin(2)]),
    arms("sword",               Melee,         "melee+1",    "F I C/K",   2,    &[Blade, TooCloseWithin(2), MartialTargets]),
    arms("dagger",              Melee,         "melee+1",    "F I I/K",   1,    &[Blade, Reach(5)]),
    arms("whip",                Melee,         "melee/2",    "B B F",     1,    &[TooCloseWithin(6), Reach(15)]),
    arms("nunchuks",            Melee,         "martial",    "B F KO/K",  2,    &[Impact, NeedsMartialArts]),
    arms("staff",               Melee,         "melee+2",    "F I KO/C",  3,    &[Impact, MartialTargets]),

    arms("thrown-spear",        Thrown,        "melee",      "F I C/K",   1,    &[Blade]),
    arms("thrown-axe",          Thrown,        "body+1",     "F I C/K",   1,    &[Blade]),
    arms("thrown-dagger",       Thrown,        "body+1",     "F I C/K",   1,    &[Blade]),
    arms("shuriken",            Thrown,        "martial",    "B F F",     3,    &[Blade, NeedsMartialArts]),
    arms("boomerang",           Thrown,        "marksman",   "B F KO/I",  1,    &[Impact]),
    arms("cricket-ball",        Thrown,        "marksman",   "B F KO/I",  1,    &[Impact]),
    arms("longbow",             Bow,           "body+1",     "F I C/K",   2,    &[MartialTargets]),
    arms("crossbow",            Bow,           "7",          "F I C/K",   1,    &[]),
    arms("harpoon",             Bow,           "15",         "I C C/K",   1,    &[]),
    arms("explosive-harpoon",   Bow,           "25",         "C C K",     1,    &[]),

    arms("derringer",           Handgun,       "4",          "F F I/C",   2,    &[]),
    arms("small-handgun",       Handgun,       "6",          "F I C/K",   2,    &[]),
    arms("big-handgun",         Handgun,       "6",          "I I C/K",   2,    &[]),
    arms("huge-handgun",        Handgun,       "8",          "I I C/K",   2,    &[]),
    arms("le-mat",              Handgun,       "8",          "I I C/K",   2,    &[Shots(9)]),
    arms("long-le-mat",         Handgun,       "8",          "I I C/K",   2,    &[Shots(9), Sights(-1, 1), TooCloseWithin(2)]),
    arms("le-mat-shotgun",      Shotgun,       "6",          "F I C/K",   1,    &[Shots(1)]),
    arms("long-le-mat-shotgun", Shotgun,       "6",          "F I C/K",   1,    &[Shots(1), Sights(-1, 1), TooCloseWithin(2)]),
    arms("small-shotgun",       Shotgun,       "4",          "F I I",     2,    &[Shots(2), BothBarrels(8, "I I C")]),
    arms("large-shotgun",       Shotgun,       "7",          "F I C/K",   2,    &[Shots(2), BothBarrels(14, "I C K")]),
    arms("small-rifle",         Rifle,         "5",          "F I C/K",   1,    &[]),
    arms("big-rifle",           Rifle,         "7",          "F I C/K",   1,    &[]),
    arms("huge-rifle",          Rifle,         "9",          "I C K",     1,    &[]),
    arms("mauser",              Rifle,         "8",          "I C K",     1,    &[Shots(2), Recoils, Fades(0, 2)]),
    arms("transylvania",        Rifle,         "9",          "I C K",     1,    &[Shots(2), Recoils, Fades(2, 3)]),
    arms("radium-gun",          Rifle,         "8",          "F I C/K",   1,    &[]),
    arms("machine-pistol",      MachinePistol, "7",          "F I C/K",   MANY, &[]),
    arms("submachine-gun",      MachinePistol, "9",          "F I C/K",   MANY, &[]),
    arms("machine-gun",         MachineGun,    "11",         "F I C/K",   MANY, &[]),
    arms("disintegrator",       MachineGun,    "15",         "I C K",     MANY, &[]),
    arms("gatling",             Gatling,       "11",         "F I C/K",   MANY, &[]),
    arms("mini-gun",            Gatling,       "8",          "I C K",     MANY, &[]),

    area("stun-grenade",        Grenade,       "8",          "B KO I+KO", 6,    &[]),
    area("hand-grenade",        Grenade,       "10",         "F I C/K",   10,   &[]),
    area("dynamite",            Grenade,       "10",         "F I C/K",   10,   &[Sticks]),
    area("flame-thrower",       Grenade,       "10",         "I C K",     10,   &[Held, EndsAt(20)]),
    area("stun-gun",            Grenade,       "8",          "B KO KO",   3,    &[Held]),
    area("mortar-shell",        Ordnance,      "12",         "I C K",     10,   &[]),
    area("howitzer-shell",      Ordnance,      "15",         "I C K",     10,   &[]),
    area("anti-tank-mine",      Ordnance,      "20",         "I C K",     10,   &[]),
    area("car-bomb",            Ordnance,      "15",         "I C K",     20,   &[]),
    area("truck-bomb",          Ordnance,      "20",         "I C K",     20,   &[]),
    area("heat-ray",            Ordnance,      "30",         "C K K",     75,   &[]),
    area("black-smoke",         Ordnance,      "10",         "C K K",     1500, &[]),
    area("hydrogen-bomb",       Ordnance,      "40",         "C K K",     5280, &[]),
];
