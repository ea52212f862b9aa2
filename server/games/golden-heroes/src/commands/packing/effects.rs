//! Checking the effects in a character file.

use longbox_rules::{Arrival, Decided, Refusal, names};

use super::body::MAX_HALF_FRAMES;
use super::{check_amount, check_modifiers};
use crate::commands::combat::damage;
use crate::commands::effects::MAX_EFFECTS;
use crate::model::Checking;
use crate::model::record::THEIR_OWN;
use crate::proto::{CharacterRecord, Effect, HeldPower};
use crate::stats::{held, powers};

/// An effect's numbers include weights and distances.
const MAX_NUMBER: i32 = 100_000;

pub fn check(cx: &Checking, record: &CharacterRecord) -> Decided {
    let room = MAX_EFFECTS.saturating_sub(cx.game.effects.len());
    Refusal::unless_within("The number of effects", record.effects.len(), 0, room)?;
    for (effect, place) in record.effects.iter().zip(1..) {
        check_ties(effect, place)?;
        check_figures(effect)?;
        if let Some(dose) = &effect.ongoing {
            Arrival::must_end(&effect.name, effect.ends_at)?;
            damage::checked(dose.clone(), &effect.name)?;
        }
        let left = effect.ends_at.unwrap_or(0).saturating_sub(record.clock);
        Refusal::unless_within("The Rounds left", left, 0, i32::MAX as u64)?;
        effect.granted_powers.iter().try_for_each(check_granted)?;
    }
    Ok(())
}

/// It may rest only on its own character, and on the effects before it.
fn check_ties(effect: &Effect, place: u32) -> Decided {
    names::checked_text("effect's name", &effect.name, names::MAX_REMARK)?;
    if effect.memory {
        let message = "A rule's memory of a scene cannot be carried.";
        return Err(Refusal::bad_value(message, "Take that effect out."));
    }
    Refusal::unless_within("An effect's `source`", effect.source, 0, THEIR_OWN)?;
    Refusal::unless_within("An effect's `partOf`", effect.part_of, 0, place - 1)?;
    if let Some(casting) = &effect.casting {
        Refusal::unless_within("A casting's `firstEffect`", casting.first_effect, 1, place)?;
        check_amount("A casting's points", casting.points)?;
    }
    Ok(())
}

fn check_figures(effect: &Effect) -> Decided {
    check_modifiers(&effect.modifiers)?;
    let allowed = effect.allowance.iter().flat_map(|it| &it.terms);
    for number in effect.numbers.iter().chain(allowed) {
        Refusal::unless_within("An effect's number", number.amount, -MAX_NUMBER, MAX_NUMBER)?;
    }
    let cost = effect.upkeep.as_ref().and_then(|it| it.cost.as_ref());
    check_amount("An upkeep", cost.map_or(0, |it| it.points))?;
    check_amount(
        "A force field's strength",
        effect.force_field.map_or(0, |it| it.strength),
    )?;
    let times = [
        effect.upkeep.as_ref().map(|it| it.half_frames),
        effect.unready_weapon.as_ref().map(|it| it.half_frames),
        effect.allowance.as_ref().map(|it| it.half_frames),
        effect.ends_with_half_frames_left,
        Some(effect.half_frames_at_once),
    ];
    for time in times.into_iter().flatten() {
        Refusal::unless_within("An effect's half Frames", time, 0, MAX_HALF_FRAMES)?;
    }
    Ok(())
}

/// A power that is lent, or a state that is imposed, which no sheet can hold.
fn check_granted(granted: &HeldPower) -> Decided {
    match (powers::choose(&granted.name), powers::named(&granted.name)) {
        (Err(_), Some(state)) => {
            Refusal::unless_within("A state's Grade", granted.grade, 1, state.top_grade).map(drop)
        }
        _ => held::checked_one(granted).map(drop),
    }
}
