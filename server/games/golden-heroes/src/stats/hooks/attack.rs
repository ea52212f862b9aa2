//! What hooks are given of an attack, and what they can put in its way or after it.

use longbox_rules::{CharacterId, Decided, Refusal};

use crate::model::contest::ContestInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::sum::Sum;
use crate::model::{Decision, forms, tables};
use crate::proto::{Attack, AttackForm, Layer, Modifier, Obstacle, Situation};
use crate::stats::sighting::{Sighting, Spot};

/// An attack on one target, ready to be declared. Its refusals are for the attacker's player.
pub struct Plan<'a> {
    pub order: &'a Attack,
    pub attacker: CharacterId,
    pub target: CharacterId,
    pub form: AttackForm,
    /// As the order gives it and the map fills it in, less whatever does not hold for this target.
    pub situation: Situation,
    pub aiming: Aiming,
    /// `None` unless it was measured on a map.
    pub sighting: Option<Sighting>,
    /// The shapes that a power can give its area blast, the usual one first.
    pub patterns: Vec<String>,
    /// What a further target gets, with rolls of its own, if the attack is split in two.
    pub second_form: Option<AttackForm>,
    /// From the attacker's sheet and the situation.
    pub modifiers: Vec<Modifier>,
    /// The target cannot respond, even if they are not surprised.
    pub bars_response: bool,
    /// The rules that it breaks, which the referee may overrule. Whether the attacker is able, and has
    /// the time, is not considered.
    pub objections: Vec<Refusal>,
    pub obstacle: Option<Obstacle>,
    pub in_volley: bool,
}

/// How a map, if there is one, bears on an attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aiming {
    /// Not at all, as for a response to someone who is at hand.
    Unmeasured,
    At(Spot),
    /// The target is caught by what was aimed elsewhere, at this range.
    Caught(Option<i32>),
}

impl Plan<'_> {
    /// Its own modifiers, then its form's.
    pub fn all_modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.modifiers.iter().chain(&self.form.modifiers)
    }

    /// To the target; 0 if neither the order nor a map says.
    pub fn metres(&self) -> i32 {
        self.situation.range.unwrap_or(0)
    }
}

/// A strike roll that is about to be made.
#[derive(Clone)]
pub struct Aim {
    /// `None` if it is made at a thing, a force field or an oncoming blow.
    pub target: Option<CharacterId>,
    /// To the target; `None` if `modifiers` allow for the striker's senses already.
    pub metres: Option<i32>,
    /// What the target adds to the roll.
    pub defence: Sum,
    /// What the striker and the situation add.
    pub modifiers: Sum,
    /// How many faces below 20 this blow makes critical.
    pub critical_range: i32,
}

/// What puts Strength into a deed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limbs {
    OneArm,
    BothArms,
    /// The legs, or the whole body.
    Other,
}

impl Limbs {
    /// A melee weapon that takes an Action is swung with both hands (GH-R16).
    pub fn behind(form: &AttackForm) -> Self {
        let is_swung = tables::is_melee(form.attack_class()) && form.power.is_empty();
        if [forms::FOOT, "kick"].contains(&form.name.as_str()) {
            Self::Other
        } else if is_swung && forms::time(form) >= Frames::ACTION {
            Self::BothArms
        } else {
            Self::OneArm
        }
    }
}

/// What follows a contest. Dice have been rolled by then, so it refuses nothing of its own.
pub struct Stakes {
    /// Stored in the log, and used by no other power.
    pub key: &'static str,
    /// Called if the attacker wins.
    pub won: fn(&mut Decision, &ContestInFlight) -> Decided,
    pub lost: fn(&mut Decision, &ContestInFlight) -> Decided,
}

impl Stakes {
    /// Stakes that come to nothing. Write those fields that differ.
    pub const fn named(key: &'static str) -> Self {
        Self {
            key,
            won: |_, _| Ok(()),
            lost: |_, _| Ok(()),
        }
    }
}

/// Something that stands between harm and its victim.
#[derive(Clone, Copy)]
pub struct Protection {
    /// When it applies.
    pub layer: Layer,
    /// Calls `harm::reduce` if it helps against this harm.
    pub apply: fn(&mut Decision, &HarmInFlight) -> Decided,
}
