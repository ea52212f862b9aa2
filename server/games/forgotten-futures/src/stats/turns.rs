//! Who may still do what in this round (FF-FIGHT-01).

use longbox_rules::CharacterId;

use super::wounds;
use crate::Table;
use crate::model::settings;

/// Whether a character could still say whom they attack.
pub fn may_declare(table: &Table, who: CharacterId) -> bool {
    let turn = table.game.fight.as_ref().map(|fight| fight.turn(who));
    turn.is_some_and(|turn| !turn.attacked && !turn.passed && !turn.whole_round)
        && wounds::is_able(table, who)
        && !table.cast.is_bystander(who)
}

/// Whether a character has an action left. Outside a fight they always have.
pub fn has_action(table: &Table, who: CharacterId, moving: bool) -> bool {
    let turn = table.game.turn(who);
    let allowed = 1 + u32::from(table.settings.is_on(&settings::TWO_ACTIONS));
    !table.is_standing_by(who)
        && turn.actions < allowed
        && !turn.whole_round
        && !(moving && (turn.moved || turn.stands_still))
}

/// Whether a character has not attacked, acted or dodged, and so has the whole round.
pub fn is_idle(table: &Table, who: CharacterId) -> bool {
    let turn = table.game.turn(who);
    !turn.attacked && turn.actions == 0 && !turn.dodging
}
