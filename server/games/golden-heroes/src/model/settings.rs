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
    ATTRIBUTE_DICE,
    POWER_ROLLS,
    RESOURCES,
    LIFE_EVENTS,
    DUPS_LAPSE,
    CONTACTS_DECAY,
    VILLAINS_DEVELOP,
    HERO_POINTS_ON_DAMAGE,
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

pub const FOOTING_AS_PRINTED: Setting = Setting::switch(
    "footing-as-printed",
    "After a push-back, a roll under Dexterity falls instead of staying up (GH-R14).",
);

pub const CONFIRM_CRITICALS: Setting = Setting::switch(
    "confirm-criticals",
    "Each result of a critical table waits for the referee to apply or void it \
                  (GH-STRIKE-04).",
);

pub const MINOR_THUGS: Setting = Setting::switch(
    "minor-thugs",
    "A superhero's major attack drops a minor thug, and any other hit stuns them \
                  (GH-NPC-03).",
);

pub const LUCK_ROUNDS_UP: Setting = Setting::switch(
    "luck-rounds-up",
    "The half of a d6 that gives a character's luck rounds up, so that it is never 0 \
                  (GH-R30).",
);

pub const OBSTACLE_METRES: Setting = Setting {
    key: "obstacle-metres",
    default: "2",
    takes: Takes::Number(1, 100),
    description: "The metres that each full 4 HTK of an obstacle take off a push-back (GH-R13).",
};

pub const TELEPORT_COSTS_HTK: Setting = Setting::switch(
    "teleport-costs-htk",
    "Teleporting costs half its HTC in HTK even with no passenger (GH-R32).",
);

pub const HIGH_DEXTERITY: Setting = Setting::switch(
    "high-dexterity",
    "Each point of Dexterity over 18 adds 1 more to strike rolls (GH-R17).",
);

pub const TOUGH_SKIN_AS_PRINTED: Setting = Setting::switch(
    "tough-skin-as-printed",
    "Tough Skin 2 stops only the HTK of bullets, knives and weak attacks (GH-R24).",
);

pub const ATTRIBUTE_DICE: Setting = Setting {
    key: "attribute-dice",
    default: "3d6",
    takes: Takes::OneOf(&["3d6", "4d6"]),
    description: "A new hero's attributes are 3d6, or the best three of 4d6 (GH-GEN-01).",
};

pub const POWER_ROLLS: Setting = Setting {
    key: "power-rolls",
    default: "8",
    takes: Takes::Number(1, 20),
    description: "Each new hero's Power Rolls: 6 for the streets, 8 as a rule, 10 for a top team \
                  (GH-GEN-04).",
};

pub const RESOURCES: Setting = Setting {
    key: "resources",
    default: "on",
    takes: Takes::Switch,
    description: "Heroes have Financial and Material levels (GH-CAMP-05).",
};

pub const LIFE_EVENTS: Setting = Setting::switch(
    "life-events",
    "As a scenario starts, a secret 1 on a d20 draws a life event for a hero \
                  (GH-CAMP-04).",
);

pub const DUPS_LAPSE: Setting = Setting::switch(
    "dups-lapse",
    "DUPs that are still unallocated when a scenario starts are lost (GH-CAMP-02).",
);

pub const CONTACTS_DECAY: Setting = Setting {
    key: "contacts-decay",
    default: "0",
    takes: Takes::Number(0, 20),
    description: "Contacts falls by 1 after this many scenarios with no DUP spent on them; 0 leaves \
                  it to the referee (GH-CAMP-09).",
};

pub const VILLAINS_DEVELOP: Setting = Setting::switch(
    "villains-develop",
    "Supervillains earn DUPs each week, and have projects and resources as heroes do (GH-R88).",
);

pub const HERO_POINTS_ON_DAMAGE: Setting = Setting::switch(
    "hero-points-on-damage",
    "Hero Points are offered on every damage roll too, at 1 HTC each (GH-CAMP-13).",
);
