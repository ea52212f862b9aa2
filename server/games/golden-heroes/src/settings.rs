//! The campaign's options.

use longbox_rules::{Setting, Takes};

pub const ALL: &[Setting] = &[
    SIDE_ORDER,
    RECOVERY,
    FOOTING_AS_PRINTED,
    CONFIRM_CRITICALS,
    MINOR_THUGS,
    LUCK_ROUNDS_UP,
    HIGH_DEXTERITY,
    TELEPORT_COSTS_HTK,
    TOUGH_SKIN_AS_PRINTED,
    OBSTACLE_METRES,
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

pub const CONFIRM_CRITICALS: Setting = Setting {
    key: "confirm-criticals",
    default: "off",
    takes: Takes::Switch,
    description: "Each result of a critical table waits for the referee to apply or void it \
                  (GH-STRIKE-04).",
};

pub const MINOR_THUGS: Setting = Setting {
    key: "minor-thugs",
    default: "off",
    takes: Takes::Switch,
    description: "A superhero's major attack drops a minor thug, and any other hit stuns them \
                  (GH-NPC-03).",
};

pub const LUCK_ROUNDS_UP: Setting = Setting {
    key: "luck-rounds-up",
    default: "off",
    takes: Takes::Switch,
    description: "The half of a d6 that gives a character's luck rounds up, so that it is never 0 \
                  (GH-R30).",
};

pub const OBSTACLE_METRES: Setting = Setting {
    key: "obstacle-metres",
    default: "2",
    takes: Takes::Number(1, 100),
    description: "The metres that each full 4 HTK of an obstacle take off a push-back (GH-R13).",
};

pub const TELEPORT_COSTS_HTK: Setting = Setting {
    key: "teleport-costs-htk",
    default: "off",
    takes: Takes::Switch,
    description: "Teleporting costs half its HTC in HTK even with no passenger (GH-R32).",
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
