//! Conjuring (GH-POW-spell-conjuring): a creature for an hour, which acts only as it is told.

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, names};

use super::SCHOOL;
use crate::content::powers::arts::{self, MAX_POINTS, School};
use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::span::HOUR;
use crate::model::sum::{Sum, modifier};
use crate::model::{Checking, Decision, Table};
use crate::proto::{AttackForm, Bond, CharacterSheet, Effect, Stat};
use crate::rules::cast::{self, followers};
use crate::rules::effects;
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{Follower, MovementHooks, Power};
use crate::stats::hooks::uses::{Call, Contact, Param, Price, Targets, Use};
use crate::stats::movement::{Medium, Way};
use crate::stats::{held, weapons};

const RULE: &str = "GH-POW-spell-conjuring";
const POINTS_A_FEATURE: i32 = 2;
const AVERAGE: i32 = 10;

/// The effect that is the spell. It keeps the creature's `frames`, and whether it has `wits`.
const CONJURED: EffectKey = EffectKey::new("conjured");
const FRAMES: &str = "frames";
const WITS: &str = "wits";
/// The effect that gives the creature those Frames.
pub const INSTRUCTED: EffectKey = EffectKey::new("instructed");

/// The words of `with=`, each with the feature that it gives.
const FEATURES: [(&str, &str); 8] = [
    ("claws", "claws"),
    ("tough-skin", "tough-skin"),
    ("strength", "strength"),
    (FLIGHT, FLIGHT),
    ("speed", "speed"),
    (WITS, WITS),
    (WEAPON, WEAPON),
    (BLADE, WEAPON),
];
const FLIGHT: &str = "flight";
/// A weapon is concussive, unless it is asked for as a blade.
const WEAPON: &str = "weapon";
const BLADE: &str = "blade";

/// A creature's flight is a fixed pace, with none of the Flight power's acceleration or dive.
pub const WINGS: Power = Power {
    movement: MovementHooks {
        add_ways: |owner, _, ways| {
            if owner.power(FLIGHT).is_none() {
                let pace = owner.hindered(Stat::Move, Sum::of("wings", 8));
                ways.push(Way {
                    medium: Medium::Air,
                    ..Way::new(FLIGHT, "flies", WINGS.key, pace)
                });
            }
        },
        needs_legs_or_wings: true,
        ..MovementHooks::NONE
    },
    ..Power::named("wings")
};

#[rustfmt::skip]
pub const CAST: Use = Use {
    does: "conjures a creature",
    params: &[
        Param::Number { key: "htc", least: 1, most: MAX_POINTS, default: Some(3) },
        Param::Number { key: "htk", least: 1, most: MAX_POINTS, default: Some(3) },
        Param::Text { key: "with" },
        Param::Text { key: "name" },
    ],
    price: |_, call| Ok(SCHOOL.price(Conjuration::of(call)?.points)),
    perform: conjure,
    ..School::art("conjuring", RULE, "Conjure a creature: a d10 of hits a point, and 2 points a feature")
};

pub const INSTRUCT: Use = Use {
    does: "gives instructions",
    targets: Targets::friends(0, 20),
    contact: Contact::Unneeded,
    price: price_instructions,
    perform: |cx, call| {
        for creature in pupils(cx, call) {
            instruct(cx, creature);
        }
        Ok(())
    },
    ..School::art(
        "instruct",
        RULE,
        "Give one order to the creatures named, or to all that lack one",
    )
};

/// What the mage asks for.
struct Conjuration {
    name: String,
    features: Vec<(&'static str, &'static str)>,
    points: i32,
}

impl Conjuration {
    fn of(call: &Call) -> Decided<Self> {
        let (mut features, mut points) = (Vec::new(), call.number("htc") + call.number("htk"));
        for word in call.word("with").split(',').filter(|word| !word.is_empty()) {
            let (word, feature) = names::choose("feature", word, FEATURES.map(|row| (row.0, row)))?;
            if features.iter().any(|&(_, earlier)| earlier == feature) {
                let message = format!("A creature can have `{feature}` only once.");
                return Err(Refusal::bad_value(message, "Leave one out.").rule(RULE));
            }
            features.push((word, feature));
            points += POINTS_A_FEATURE;
        }
        let name = match call.word("name") {
            "" => "Creature".to_owned(),
            name => names::checked_name("creature", name)?,
        };
        Ok(Self {
            name,
            features,
            points,
        })
    }

    /// Whether it has a feature, or was asked for with a word.
    fn has(&self, wanted: &str) -> bool {
        (self.features.iter()).any(|&(word, feature)| word == wanted || feature == wanted)
    }

    /// All but its hits.
    fn sheet(&self, creature: Stats) -> Decided<CharacterSheet> {
        let either = |feature, with, without| if self.has(feature) { with } else { without };
        let kind = if self.has(BLADE) {
            "two-handed-penetrative"
        } else {
            "two-handed-concussive"
        };
        let weapon = weapons::of_power(creature, "", WEAPON, kind)
            .filter(|_| self.has(WEAPON))
            .map(|form| AttackForm {
                weapon_class: 1,
                ..form
            });
        Ok(CharacterSheet {
            ego: AVERAGE,
            strength: either("strength", 25, AVERAGE),
            dexterity: AVERAGE,
            vigour: AVERAGE,
            defence_class: either("tough-skin", 6, 10),
            movement: Some(either("speed", 6, 4)),
            frames: 0,
            powers: Vec::from_iter(self.has("claws").then(|| held::read("claws")).transpose()?),
            attacks: weapon.into_iter().collect(),
            usual_attack: (["claws", WEAPON].into_iter())
                .find(|attack| self.has(attack))
                .unwrap_or_default()
                .to_owned(),
            bond: Bond::Conjured.into(),
            ..cast::normal()
        })
    }
}

fn conjure(cx: &mut Decision, call: &Call) -> Decided {
    let wanted = Conjuration::of(call)?;
    let brought = followers::bring(cx, call.who, &wanted.name, 1, |cx, who| {
        let sheet = wanted.sheet(Stats::of(cx, who))?;
        let mut hits = |key, purpose| {
            let dice = call.number(key).unsigned_abs();
            cx.roll_seen_by(Secrecy::Sheet(who), who, purpose, dice, 10)
                .map(|throw| throw.total())
        };
        Ok(CharacterSheet {
            max_htc: hits("htc", "HTC")?,
            max_htk: hits("htk", "HTK")?,
            ..sheet
        })
    })?;
    for creature in brought {
        let mut numbers = vec![arts::term(FRAMES, if wanted.has("speed") { 3 } else { 2 })];
        numbers.extend(wanted.has(WITS).then(|| arts::term(WITS, 1)));
        let spell = Effect {
            numbers,
            granted_powers: Vec::from_iter(wanted.has(FLIGHT).then(|| held::held(WINGS.key))),
            ends_at: Some(cx.game.clock.saturating_add(HOUR)),
            ..arts::effect(cx, call, CONJURED.name(), creature, wanted.points)
        };
        effects::start(cx, spell);
    }
    Ok(())
}

pub const CREATURE: Follower = Follower {
    bond: Bond::Conjured,
    has_lapsed,
    when_lost: |_, _, _| {},
};

/// Whether the spell that brought a creature has run out or been dispelled.
fn has_lapsed(table: &Table, creature: CharacterId) -> bool {
    effects::find(table, creature, CONJURED).is_none()
}

fn number(table: &Table, creature: CharacterId, name: &str) -> i32 {
    effects::find(table, creature, CONJURED).map_or(0, |(_, spell)| effects::number(spell, name))
}

/// Those of the mage's creatures that are named, or else those that have no order to be getting on with.
fn pupils(table: &Table, call: &Call) -> Vec<CharacterId> {
    followers::bound_to(table, call.who, Bond::Conjured)
        .filter(|&creature| match call.targets.as_slice() {
            [] => effects::find(table, creature, INSTRUCTED).is_none(),
            named => named.contains(&creature),
        })
        .collect()
}

fn price_instructions(mage: Stats, call: &Call) -> Decided<Price> {
    let pupils = pupils(mage.table, call);
    if pupils.len() < call.targets.len().max(1) {
        let message = format!(
            "{} has no such creature waiting for an order.",
            mage.table.name(mage.who)
        );
        return Err(forbidden(
            RULE,
            message,
            "`status` shows which are instructed.",
        ));
    }
    let clever = pupils
        .iter()
        .all(|&creature| number(mage.table, creature, WITS) > 0);
    Ok(Price::of(if clever { Frames::ONE } else { Frames::ACTION }))
}

/// An order lasts for the Round, or for good if the creature has its own wits.
fn instruct(cx: &mut Checking, creature: CharacterId) {
    effects::end_on(cx, creature, INSTRUCTED);
    let order = Effect {
        modifiers: vec![modifier(
            INSTRUCTED.name(),
            Stat::Frames,
            number(cx, creature, FRAMES),
        )],
        ends_at: (number(cx, creature, WITS) == 0).then(|| clock::after(cx, 1)),
        ..INSTRUCTED.on(creature)
    };
    effects::start(cx, order);
}
