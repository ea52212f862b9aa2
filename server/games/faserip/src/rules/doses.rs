//! Damage that comes from no attack, such as a bomb's or a fire's: once, or as each Round begins.

use longbox_rules::{Amount, CharacterId, Decided};

use super::{damage, effects, fields, health, holds};
use crate::proto::{Dose, Effect};
use crate::stats::MAX_HEALTH;
use crate::text::effects::Ending;
use crate::{Decision, Table};

/// Rolls a dose for one victim, and takes off what gets through.
pub fn give(cx: &mut Decision, who: CharacterId, cause: &str, dose: &Dose) -> Decided {
    cx.announce_damage(who, cause);
    let amount = Amount::read(&dose.points, MAX_HEALTH).unwrap_or_default();
    let points = cx.roll_damage(who, amount, "points")?;
    match dose.exact {
        true => health::hurt(cx, who, points),
        false => damage::deal_unaimed(cx, who, points, dose.damage_type()),
    }
    health::settle(cx, who)
}

/// Each victim of ongoing damage, with its cause and its dose.
fn ongoing(table: &Table) -> impl Iterator<Item = (CharacterId, Effect, Dose)> {
    table.cast.iter().flat_map(|found| {
        let effects = table.game.character(found.id).effects.values();
        effects.filter_map(|it| it.ongoing.clone().map(|dose| (found.id, it.clone(), dose)))
    })
}

pub fn is_any_ongoing(table: &Table) -> bool {
    ongoing(table).next().is_some()
}

/// Gives each ongoing dose for a Round that has begun, as far as the commit has room.
pub fn give_ongoing(cx: &mut Decision) -> Decided {
    for (who, cause, dose) in Vec::from_iter(ongoing(cx)) {
        if cx.is_full() {
            break;
        } else if cx.game.character(who).dead {
            effects::end(cx, who, &cause, Ending::Over);
        } else {
            give(cx, who, &cause.name, &dose)?;
        }
    }
    // A Round begins after the usual clearing up, so whoever has just fallen needs theirs now.
    holds::carry_on(cx);
    fields::carry_on(cx);
    effects::carry_on(cx);
    Ok(())
}
