//! The campaign's options, and the wound table, whose figures the referee can change.

use longbox_rules::{Setting, Takes};

use super::skills;
use crate::proto::Harm;

#[rustfmt::skip]
pub const ALL: &[Setting] = &[
    POINTS, FREE_SKILLS, ADVANTAGES, LEAVE, TWO_SUCCEEDS, IMPROVE_AGAINST_CURRENT, BELOW_BASE,
    TWO_ACTIONS, HIT_LOCATIONS, AMMUNITION, WORSENING_AS_PRINTED,
    BRUISE.penalty, BRUISE.days, BRUISE.difficulty,
    FLESH_WOUND.penalty, FLESH_WOUND.days, FLESH_WOUND.difficulty,
    INJURY.penalty, INJURY.days, INJURY.difficulty,
    CRITICAL.days, CRITICAL.difficulty,
    KNOCKOUT_DICE, DROWNING_HOURS,
];

const fn number(
    key: &'static str,
    default: &'static str,
    [least, most]: [i32; 2],
    description: &'static str,
) -> Setting {
    Setting {
        key,
        default,
        takes: Takes::Number(least, most),
        description,
    }
}

pub const POINTS: Setting = number(
    "points",
    "21",
    [1, 200],
    "What a new character has to spend (FF-GEN-01).",
);

pub const FREE_SKILLS: Setting = Setting {
    key: "free-skills",
    default: "none",
    takes: Takes::SomeOf(&skills::KEYS),
    description: "Skills that everyone has at their base, besides Brawling and Stealth (FF-GEN-04).",
};

pub const LEAVE: Setting = Setting {
    default: "on",
    ..Setting::switch(
        "leave",
        "Players have standing leave to spend bonus points on rolls, try skills untrained and learn ordinary \
         ones. When off, the referee types those lines (FF-TASK-08, FF-TASK-09, FF-IMP-03).",
    )
};

pub const ADVANTAGES: Setting = Setting::switch(
    "advantages",
    "Advantages cost points, at the referee's price (FF-GEN-07).",
);
pub const TWO_SUCCEEDS: Setting = Setting::switch(
    "two-succeeds",
    "A roll of 2 succeeds even when there is no chance (FF-TASK-02).",
);
pub const IMPROVE_AGAINST_CURRENT: Setting = Setting::switch(
    "improve-against-current",
    "Raising a skill is rolled against its present rating (FF-R06).",
);
pub const BELOW_BASE: Setting = Setting::switch(
    "below-base",
    "A skill can be learned at a rating under its base (FF-IMP-08).",
);
pub const TWO_ACTIONS: Setting = Setting::switch(
    "two-actions",
    "A round holds two actions, or an action and a move (FF-FIGHT-01).",
);
pub const HIT_LOCATIONS: Setting = Setting::switch(
    "hit-locations",
    "Each hit is aimed at a location or rolls for one (FF-FIGHT-08).",
);
pub const AMMUNITION: Setting = Setting::switch(
    "ammunition",
    "Guns run out, and must be reloaded (FF-FIGHT-16).",
);
pub const WORSENING_AS_PRINTED: Setting = Setting::switch(
    "worsening-as-printed",
    "A wound's difficulty attacks BODY, and it worsens on a success (FF-R18).",
);

/// One row of the wound table. The book's is missing, so all but three of its figures are house defaults.
pub struct WoundRow {
    pub penalty: Setting,
    pub days: Setting,
    pub difficulty: Setting,
}

/// A wound's row of the wound table.
pub fn wound_row(harm: Harm) -> WoundRow {
    match harm {
        Harm::Bruise => BRUISE,
        Harm::FleshWound => FLESH_WOUND,
        Harm::Injury => INJURY,
        _ => CRITICAL,
    }
}

const PENALTY: [i32; 2] = [0, 10];
const DAYS: [i32; 2] = [1, 1000];
const DIFFICULTY: [i32; 2] = [1, 20];

pub const BRUISE: WoundRow = WoundRow {
    penalty: number(
        "bruise-penalty",
        "0",
        PENALTY,
        "What a bruise takes off tasks and hit rolls. A house default.",
    ),
    days: number(
        "bruise-days",
        "1",
        DAYS,
        "A bruise's recovery period. A house default.",
    ),
    difficulty: number(
        "bruise-difficulty",
        "2",
        DIFFICULTY,
        "A bruise's recovery difficulty. A house default.",
    ),
};

pub const FLESH_WOUND: WoundRow = WoundRow {
    penalty: number(
        "flesh-penalty",
        "0",
        PENALTY,
        "What a flesh wound takes off tasks and hit rolls (FF-X21).",
    ),
    days: number(
        "flesh-days",
        "7",
        DAYS,
        "A flesh wound's recovery period. A house default.",
    ),
    difficulty: number(
        "flesh-difficulty",
        "4",
        DIFFICULTY,
        "A flesh wound's recovery difficulty (FF-X21).",
    ),
};

pub const INJURY: WoundRow = WoundRow {
    penalty: number(
        "injury-penalty",
        "1",
        PENALTY,
        "What each injury takes off tasks and hit rolls. A house default.",
    ),
    days: number(
        "injury-days",
        "30",
        DAYS,
        "An injury's recovery period (FF-X21).",
    ),
    difficulty: number(
        "injury-difficulty",
        "6",
        DIFFICULTY,
        "An injury's recovery difficulty. A house default.",
    ),
};

pub const CRITICAL: WoundRow = WoundRow {
    // The unconscious roll no tasks, so this one is not on offer.
    penalty: number("critical-penalty", "0", PENALTY, ""),
    days: number(
        "critical-days",
        "60",
        DAYS,
        "A critical wound's recovery period, once it is stabilised. A house default.",
    ),
    difficulty: number(
        "critical-difficulty",
        "8",
        DIFFICULTY,
        "A critical wound's recovery difficulty. A house default.",
    ),
};

pub const KNOCKOUT_DICE: Setting = number(
    "knockout-dice",
    "6",
    [1, 20],
    "The D6s of minutes that a knockout lasts. A house default.",
);
pub const DROWNING_HOURS: Setting = number(
    "drowning-hours",
    "3",
    [1, 100],
    "How soon wounds from drowning clear. A house default (FF-HAZ-03).",
);
