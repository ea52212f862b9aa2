//! The campaign's options.

use longbox_rules::{Setting, Takes};

pub const ALL: &[Setting] = &[
    SIDE_ORDER,
    RECOVERY,
    FOOTING_AS_PRINTED,
    HIGH_DEXTERITY,
    TOUGH_SKIN_AS_PRINTED,
];

pub const SIDE_ORDER: Setting = Setting {
    key: "side-order",
    default: "team",
    takes: Takes::OneOf(&["team", "strict"]),
    description: "With `team`, anyone on the acting side may go next; with `strict`, only whoever \
                  is up (GH-TIME-04).",
};

pub const RECOVERY: Setting = Setting {
    key: "recovery",
    default: "on",
    takes: Takes::Switch,
    description: "Those who are idle or unconscious regain hits by themselves as time passes \
                  (GH-INJ-05).",
};

pub const FOOTING_AS_PRINTED: Setting = Setting {
    key: "footing-as-printed",
    default: "off",
    takes: Takes::Switch,
    description: "After a push-back, a roll under Dexterity falls instead of staying up (GH-R14).",
};

pub const HIGH_DEXTERITY: Setting = Setting {
    key: "high-dexterity",
    default: "off",
    takes: Takes::Switch,
    description: "Each point of Dexterity over 18 adds 1 more to strike rolls (GH-R17).",
};

pub const TOUGH_SKIN_AS_PRINTED: Setting = Setting {
    key: "tough-skin-as-printed",
    default: "off",
    takes: Takes::Switch,
    description: "Tough Skin 2 stops only the HTK of bullets, knives and weak attacks (GH-R24).",
};
