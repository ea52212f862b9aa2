//! Which defences are open to an attack's target, and what each rolls (FA-FEAT-04, FA-ARM-03, FA-DMG-05).

use longbox_rules::{CharacterId, Refusal, names};

use super::{Stats, armour, conditions};
use crate::Table;
use crate::model::defence::{Defence, ROLLABLE};
use crate::proto::{Ability, ArmourKind, AttackDeclared, Column, Rank};

/// Why a defence is not open. Most are barred against any one attack, so this is worded only if one of
/// them is asked for.
pub enum Barred {
    Busy,
    NotRollable,
    NoDefensivePower,
    NoArmour,
    DoesNotResist,
    Other(Refusal),
}

impl From<Refusal> for Barred {
    fn from(refusal: Refusal) -> Self {
        Self::Other(refusal)
    }
}

/// The defences that can be rolled, with the ability that resists the attack first.
pub fn open(table: &Table, attack: &AttackDeclared) -> Vec<(Defence, Column)> {
    let fitting = Defence::Ability(attack.resisted_by());
    let others = Defence::rolled().filter(|&defence| defence != fitting);
    let all = [fitting].into_iter().chain(others);
    all.filter_map(|defence| Some((defence, column(table, attack, defence, "").ok()?)))
        .collect()
}

/// The column of one defence. `power` names a defensive one, or is empty for the best.
pub fn column(
    table: &Table,
    attack: &AttackDeclared,
    defence: Defence,
    power: &str,
) -> Result<Column, Barred> {
    let target = Stats::of(table, CharacterId(attack.target))?;
    conditions::check_is_up(table, target.who)?;
    let armour = || own_armour(target, attack).ok_or(Barred::NoArmour);
    let column = match defence {
        Defence::Ability(ability) if ability == attack.resisted_by() => {
            target.ability_column(ability)
        }
        _ if target.character.task().is_some() => return Err(Barred::Busy),
        Defence::RollWithBlow if ROLLABLE.contains(&attack.damage_type()) => {
            target.ability_column(Ability::Agility)
        }
        Defence::RollWithBlow => return Err(Barred::NotRollable),
        Defence::Power => return power_column(target, power),
        Defence::Armour => target.column("Armour", armour()?),
        Defence::Ability(Ability::Endurance) => {
            armour()?;
            target.ability_column(Ability::Endurance)
        }
        Defence::Ability(_) | Defence::Take => return Err(Barred::DoesNotResist),
    };
    Ok(column?)
}

fn power_column(target: Stats, word: &str) -> Result<Column, Barred> {
    let powers = target.defensive_powers();
    let power = match word {
        "" => (powers.max_by_key(|power| target.power(power))).ok_or(Barred::NoDefensivePower)?,
        word => names::choose(
            "defensive power of theirs called",
            word,
            powers.map(|power| (&power.name, power)),
        )?,
    };
    Ok(target.column(&power.name, target.power(power))?)
}

/// The target's best armour against an attack that does damage. Someone else's field does not count.
fn own_armour(target: Stats, attack: &AttackDeclared) -> Option<Rank> {
    let field = target.character.has_field_up().then_some(ArmourKind::Field);
    let kinds = [ArmourKind::Worn, ArmourKind::Natural]
        .into_iter()
        .chain(field);
    let best = kinds
        .filter_map(|kind| armour::rank(target, kind, attack.damage_type()))
        .max();
    best.filter(|_| attack.damage_rank() != Rank::Unspecified)
}
