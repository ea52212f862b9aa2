//! The campaign's options.

use longbox_rules::{Setting, Takes};

pub const ALL: &[Setting] = &[
    BLUE,
    HIGHER_RED_WINS,
    WHITE_MISSES,
    RED_IS_CRITICAL,
    FLAT_ACTIONS,
    INITIATIVE_CAP,
    SHIFT_Y,
    SEVERAL_TARGETS,
];

pub const BLUE: Setting = Setting {
    key: "blue",
    default: "5",
    takes: Takes::Number(0, 5),
    description: "The highest White roll that is Blue instead. A house default (FA-R01).",
};

pub const SHIFT_Y: Setting = Setting {
    key: "shift-y",
    default: "300",
    takes: Takes::OneOf(&["200", "300"]),
    description: "The number of Shift Y (FA-R24).",
};

pub const HIGHER_RED_WINS: Setting = Setting::switch(
    "higher-red-wins",
    "Of two Reds the higher roll wins, and not always the defender (FA-R03).",
);
pub const WHITE_MISSES: Setting =
    Setting::switch("white-misses", "A White attack always misses (FA-R04).");
pub const RED_IS_CRITICAL: Setting = Setting::switch(
    "red-is-critical",
    "Any Red is a Critical against armour, and not only a 100 (FA-R06).",
);
pub const FLAT_ACTIONS: Setting = Setting::switch(
    "flat-actions",
    "All of n actions are at -(n-1)CS, in place of -1CS, -2CS and so on (FA-R08).",
);
pub const INITIATIVE_CAP: Setting = Setting::switch(
    "initiative-cap",
    "No initiative die is bigger than a d100 (FA-R11).",
);
pub const SEVERAL_TARGETS: Setting = Setting::switch(
    "several-targets",
    "One attack can have several targets, at -1CS for each after the first. A house option (FA-R34).",
);
