//! Being down, and being held. These come from the state alone, and never from an effect's name.

use longbox_rules::{CharacterId, Decided, Refusal, forbidden};

use super::Stats;
use crate::Table;
use crate::proto::{Ability, Rank};

/// Why a character can do nothing at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Down {
    Dead,
    Unconscious,
}

impl Down {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Unconscious => "unconscious",
        }
    }
}

pub fn down(table: &Table, who: CharacterId) -> Option<Down> {
    let character = table.game.character(who);
    // FA-R10
    let is_drained =
        Stats::of(table, who).is_ok_and(|stats| stats.ability(Ability::Endurance) == Rank::Shift0);
    if character.dead {
        Some(Down::Dead)
    } else {
        (is_drained || character.knocked_out_until.is_some()).then_some(Down::Unconscious)
    }
}

pub fn is_up(table: &Table, who: CharacterId) -> bool {
    down(table, who).is_none()
}

/// Whether initiative is being gathered, and theirs is waited for. Waiting for someone hidden would give
/// them away (FA-R31).
pub fn owes_initiative(table: &Table, who: CharacterId) -> bool {
    table.game.is_gathering() && table.game.lacks_initiative(who) && would_be_awaited(table, who)
}

/// Whether a gathering of initiative waits for them.
pub fn would_be_awaited(table: &Table, who: CharacterId) -> bool {
    is_up(table, who)
        && table.game.character(who).draft.is_none()
        && !table.cast.is_bystander(who)
        && !table.cast.is_hidden(who)
}

/// Refuses someone who is down.
pub fn check_is_up(table: &Table, who: CharacterId) -> Decided {
    let Some(down) = down(table, who) else {
        return Ok(());
    };
    let message = format!("{} is {}.", table.name(who), down.name());
    Err(forbidden(
        "FA-DMG-07",
        message,
        "`status` shows who may act.",
    ))
}

/// Why a character cannot move or strike.
pub fn held_objection(table: &Table, who: CharacterId) -> Option<Refusal> {
    table.game.character(who).held_by.map(|_| {
        let message = format!("{} is held.", table.name(who));
        forbidden("FA-FEAT-08", message, "`escape` first, or use a power.")
    })
}

pub fn captives(table: &Table, holder: CharacterId) -> Vec<CharacterId> {
    let mut captives = table.cast.ids();
    captives.retain(|&who| table.game.character(who).held_by == Some(holder));
    captives
}

/// Whether a grapple by them or on them is yet to be rolled.
pub fn is_in_a_waiting_grapple(table: &Table, who: CharacterId) -> bool {
    let mut waiting = table.game.attacks.values();
    waiting.any(|attack| attack.grapple && [attack.attacker, attack.target].contains(&who.0))
}
