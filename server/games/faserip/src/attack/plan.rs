//! What an attack rolls and what it does (FA-FEAT-05 to FA-FEAT-08, FA-FEAT-10, FA-DMG-01, FA-R09).

use longbox_rules::{CharacterId, Decided, Refusal, forbidden, names};

use super::GRAPPLE_KEY;
use crate::figures::Figures;
use crate::proto::{Ability, Column, DamageType, Manner, Power, Rank, Weapon};
use crate::turns::economy;
use crate::{Decision, Table, holds, ranks, roll};

pub struct Plan {
    pub column: Column,
    /// Unspecified if it does no damage.
    pub damage_rank: Rank,
    pub damage_type: DamageType,
    pub resisted_by: Ability,
    pub is_power: bool,
    pub grapple: bool,
    /// ` with sword`, or nothing.
    pub using: String,
}

/// What is named after `--with`.
#[derive(Clone, Copy)]
enum Means<'a> {
    Fists,
    Throw,
    Grapple,
    Psyche,
    Weapon(&'a Weapon),
    Power(&'a Power),
}

/// The ability that resists a power, unless its sheet says otherwise.
fn usually_resisted_by(damage_type: DamageType) -> Ability {
    match damage_type {
        DamageType::Mental | DamageType::Magic => Ability::Psyche,
        DamageType::Toxin => Ability::Endurance,
        _ => Ability::Agility,
    }
}

impl Plan {
    pub fn new(table: &Table, attacker: CharacterId, manner: &Manner) -> Decided<Self> {
        let owner = Figures::of(table, attacker)?;
        let mut known: Vec<(&str, Means)> = vec![
            ("fighting", Means::Fists),
            ("agility", Means::Throw),
            (GRAPPLE_KEY, Means::Grapple),
            ("strength", Means::Grapple),
            ("psyche", Means::Psyche),
        ];
        known.extend(
            owner
                .sheet
                .weapons
                .iter()
                .map(|weapon| (weapon.name.as_str(), Means::Weapon(weapon))),
        );
        known.extend(
            owner
                .sheet
                .powers
                .iter()
                .map(|power| (power.name.as_str(), Means::Power(power))),
        );
        let means = if manner.with.is_empty() {
            Means::Fists
        } else {
            names::choose("way for them to attack called", &manner.with, known)?
        };
        let mut plan = Self::of(owner, means)?;
        if manner.damage_type() != DamageType::Unspecified {
            plan.damage_type = manner.damage_type();
        }
        let strength = owner.ability(Ability::Strength);
        plan.damage_rank = match (manner.damage_rank(), means) {
            (Rank::Unspecified, _) => plan.damage_rank,
            (_, Means::Grapple) => {
                return Err(forbidden(
                    "FA-R14",
                    "A grapple does no damage.",
                    "Leave out --rank.",
                ));
            }
            (rank, Means::Fists) => rank.max(strength),
            (rank, _) => rank,
        };
        if plan.damage_rank != Rank::Unspecified {
            plan.damage_rank =
                ranks::shifted(plan.damage_rank, ranks::checked_shift(manner.damage_shift)?);
        }
        roll::shift(
            &mut plan.column,
            "shift",
            ranks::checked_shift(manner.shift)?,
        );
        let (name, columns) = shelter(manner)?;
        roll::shift(&mut plan.column, name, columns);
        Ok(plan)
    }

    fn of(owner: Figures, means: Means) -> Decided<Self> {
        let strength = owner.ability(Ability::Strength);
        let bodily = |ability, resisted_by, damage_rank, damage_type, using: &str| {
            Ok(Self {
                column: owner.ability_column(ability)?,
                damage_rank,
                damage_type,
                resisted_by,
                is_power: ability == Ability::Psyche,
                grapple: ability == Ability::Strength,
                using: if using.is_empty() {
                    String::new()
                } else {
                    format!(" with {using}")
                },
            })
        };
        match means {
            Means::Fists => bodily(
                Ability::Fighting,
                Ability::Fighting,
                strength,
                DamageType::Blunt,
                "",
            ),
            Means::Throw => bodily(
                Ability::Agility,
                Ability::Agility,
                strength,
                DamageType::ThrownBlunt,
                "a throw",
            ),
            Means::Grapple => bodily(
                Ability::Strength,
                Ability::Agility,
                Rank::Unspecified,
                DamageType::Unspecified,
                "",
            ),
            Means::Psyche => bodily(
                Ability::Psyche,
                Ability::Psyche,
                owner.ability(Ability::Psyche),
                DamageType::Mental,
                "their mind",
            ),
            Means::Weapon(it) if it.ranged => bodily(
                Ability::Agility,
                Ability::Agility,
                it.rank(),
                it.damage_type(),
                &it.name,
            ),
            Means::Weapon(it) => bodily(
                Ability::Fighting,
                Ability::Fighting,
                it.rank().max(strength),
                it.damage_type(),
                &it.name,
            ),
            Means::Power(it) => Ok(Self {
                column: owner.column(&it.name, owner.power(it))?,
                damage_rank: if it.damage_type() == DamageType::Unspecified {
                    Rank::Unspecified
                } else {
                    owner.power(it)
                },
                damage_type: it.damage_type(),
                resisted_by: if it.resisted_by() == Ability::Unspecified {
                    usually_resisted_by(it.damage_type())
                } else {
                    it.resisted_by()
                },
                is_power: true,
                grapple: false,
                using: format!(" with {}", it.name),
            }),
        }
    }

    /// Why someone who is held cannot make this attack.
    pub fn objection(&self, table: &Table, attacker: CharacterId) -> Option<Refusal> {
        holds::objection(table, attacker).filter(|_| !self.is_power)
    }

    /// Works an attack out, and spends its part of the attacker's Turn.
    pub fn commit(cx: &mut Decision, attacker: CharacterId, manner: &Manner) -> Decided<Self> {
        if manner.damage_rank() != Rank::Unspecified
            || manner.damage_type() != DamageType::Unspecified
            || manner.damage_shift > 0
        {
            cx.only_a_referee_can("set an attack's damage")?;
        }
        let mut plan = Self::new(cx, attacker, manner)?;
        if let Some(objection) = plan.objection(cx, attacker) {
            cx.unless_forced(objection)?;
        }

        economy::dice_action(
            cx,
            attacker,
            &manner.pacing.clone().unwrap_or_default(),
            plan.is_power,
            &mut plan.column,
        )?;
        Ok(plan)
    }
}

/// The worse of cover and concealment, which do not add (FA-R21).
fn shelter(manner: &Manner) -> Decided<(&'static str, i32)> {
    let quarters_hidden = |visible| match visible {
        None | Some(100) => Ok(0),
        Some(visible @ (25 | 50 | 75)) => Ok((100 - visible) / 25),
        Some(0) => Err(forbidden(
            "FA-R21",
            "A target who is wholly hidden cannot be attacked.",
            "Wait until some of them shows.",
        )),
        Some(_) => Err(forbidden(
            "FA-FEAT-10",
            "The table has rows for 75, 50 and 25 percent showing.",
            "Pick the nearest.",
        )),
    };
    let (cover, concealment) = (
        2 * quarters_hidden(manner.percent_past_cover)?,
        quarters_hidden(manner.percent_past_concealment)?,
    );
    Ok(if cover >= concealment {
        ("cover", -cover)
    } else {
        ("concealment", -concealment)
    })
}
