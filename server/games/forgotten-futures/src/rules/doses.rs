//! Damage that comes from no attack, such as a bomb's or a fire's: once, or after each round.

use longbox_rules::{Amount, CharacterId, Decided, Sum};

use super::damage::Blow;
use super::{effects, wounds};
use crate::model::harm::Columns;
use crate::model::limits::MAX_VALUE;
use crate::model::time::ROUND;
use crate::proto::{Dose, EffectStarted, Location};
use crate::stats::{armour, weapons};
use crate::{Decision, Table};

/// Rolls a dose for one victim. It strikes the torso, like a blast (FF-R14), and lands at once.
pub fn give(cx: &mut Decision, who: CharacterId, cause: &str, dose: &Dose) -> Decided {
    let Ok(weapon) = weapons::choose(cx, &dose.like) else {
        return Ok(());
    };
    cx.announce_damage(who, cause);
    let amount = Amount::read(&dose.effect, MAX_VALUE).unwrap_or_default();
    let rolled = (amount.fixed()).map_or_else(|| cx.roll_damage(who, amount, "Effect"), Ok)?;
    let mut effect = Sum::of("Effect", rolled);
    let worn = armour::best(cx.game.sheet_of(who), None, &weapon, Location::Torso);
    if let Some(armour) = worn.filter(|_| !dose.exact) {
        effect.add(armour.name, -armour.value);
    }
    let blow = Blow {
        victim: who,
        source: None,
        effect: &effect,
        columns: &Columns::read(&weapon.columns)?,
        furthest: 2,
    };
    let harms = blow.roll(cx)?;
    wounds::land(cx, who, &harms, None)
}

/// Each effect that does damage, with the seconds that it has left. It does so whenever those are a
/// whole number of rounds.
fn ongoing(table: &Table) -> impl Iterator<Item = (&EffectStarted, u64)> {
    let everyone = table.cast.iter().map(|it| table.game.character(it.id));
    let effects = everyone.flat_map(|character| character.effects.values());
    effects
        .filter(|it| it.ongoing.is_some())
        .filter_map(|effect| {
            let left = effect.ends_at?.checked_sub(table.game.clock)?;
            (left > 0).then_some((effect, left))
        })
}

/// When an ongoing dose may next fall due.
pub fn next_due(table: &Table) -> Option<u64> {
    let waits = ongoing(table).map(|(_, left)| (left - 1) % ROUND + 1);
    Some(table.game.clock + waits.min()?)
}

/// Gives each ongoing dose that is due now, as far as the commit has room.
pub fn give_due(cx: &mut Decision) -> Decided {
    let due = ongoing(cx).filter(|(_, left)| left.is_multiple_of(ROUND));
    for effect in Vec::from_iter(due.map(|(effect, _)| effect.clone())) {
        let who = CharacterId(effect.character);
        match &effect.ongoing {
            _ if cx.is_full() => break,
            Some(dose) if !cx.game.character(who).health.dead => {
                give(cx, who, &effect.name, dose)?;
            }
            _ => effects::end(cx, who, &effect.name),
        }
    }
    Ok(())
}
