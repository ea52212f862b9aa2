//! Damage that comes from no attack, such as a bomb's or a fire's: once, or as each Round begins.

use longbox_rules::{Amount, CharacterId, Decided};

use super::injury;
use crate::model::limits::MAX_HITS;
use crate::model::{Decision, Table};
use crate::proto::{Condition, Dose, Harm, Hits};
use crate::rules::{effects, harm};
use crate::stats::missiles::HAZARD_CLASS;

/// Rolls a dose for one victim, and takes it as far as it can go.
pub fn give(cx: &mut Decision, who: CharacterId, cause: &str, dose: &Dose) -> Decided {
    let amount = |text| Amount::read(text, MAX_HITS).unwrap_or_default();
    cx.announce_damage(who, cause);
    let damage = Hits {
        htc: cx.roll_damage(who, amount(&dose.htc), "HTC")?,
        htk: cx.roll_damage(who, amount(&dose.htk), "HTK")?,
    };
    if dose.exact {
        injury::wound(cx, who, damage, 0);
        return Ok(());
    }
    let harm = Harm {
        victim: who.0,
        damage: Some(damage),
        impact: if dose.pushes_back { damage.htc } else { 0 },
        // Like a falling object, it meets force fields, and is too strong to be shrugged off.
        weapon_class: Some(HAZARD_CLASS),
        energy_type: dose.energy_type.clone(),
        ..Harm::default()
    };
    harm::begin(cx, harm);
    harm::carry_on(cx)
}

pub fn is_any_ongoing(table: &Table) -> bool {
    (table.game.effects.values()).any(|effect| effect.ongoing.is_some())
}

/// Gives each ongoing dose for a Round that has begun, as far as the commit has room.
pub fn give_ongoing(cx: &mut Decision) -> Decided {
    for id in effects::ids(cx, |effect| effect.ongoing.is_some()) {
        let Some(effect) = cx.game.effects.get(&id).cloned().filter(|_| !cx.is_full()) else {
            continue;
        };
        let who = CharacterId(effect.character);
        let victim = cx.game.character(who);
        match &effect.ongoing {
            Some(dose) if !victim.is(Condition::Dead) && !victim.is(Condition::Wrecked) => {
                give(cx, who, &effect.name, dose)?;
            }
            _ => effects::end(cx, id),
        }
    }
    Ok(())
}
