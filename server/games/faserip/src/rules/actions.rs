//! Spending a Turn (FA-ACT-01 to FA-ACT-08, FA-R08).

use longbox_rules::{CharacterId, Decided, Refusal, Telling, names};

use crate::Checking;
use crate::model::turn::{self, Deed, MAX_ACTIONS};
use crate::proto::{Column, Pacing, Turn, TurnUsed};
use crate::stats::{Stats, actions};

/// Uses up part of a Turn. Returns it as it then stands, unless it is not theirs or there is no fight.
pub fn spend(
    cx: &mut Checking,
    who: CharacterId,
    deed: Deed,
    pacing: Option<&Pacing>,
) -> Decided<Option<Turn>> {
    let (declared, talent) = pacing.map_or((0, ""), |it| (it.actions, it.talent.as_str()));
    // In a typed command, 0 is how the number is left out.
    Refusal::unless_within("The actions", declared, 0, MAX_ACTIONS)?;
    if declared > 0 {
        cx.fight_is_running()?;
    }
    if !talent.is_empty() {
        let talents = Stats::of(cx, who)?.sheet.talents.iter();
        names::choose(
            "talent of theirs called",
            talent,
            talents.map(|it| (it, ())),
        )?;
        cx.claim(who, |_, made| {
            made.helping(true, format_args!("{} applies", names::key(talent)))
        });
    }
    if let Some(objection) = actions::objection(cx, who, deed, declared) {
        cx.unless_forced(objection)?;
    }
    let Some(fight) = cx.game.fight.as_ref().filter(|_| cx.game.has_turn(who)) else {
        return Ok(None);
    };
    let (mut turn, _) = turn::after(fight.used, deed, declared);
    turn.talented |= !talent.is_empty();
    let used = TurnUsed {
        character: who.0,
        turn: Some(turn),
    };
    cx.record(used, |_| Telling::bookkeeping([who], "part of their Turn"));
    Ok(Some(turn))
}

/// Takes a dice action, and shifts its column for its place among several.
pub fn spend_on_roll(
    cx: &mut Checking,
    who: CharacterId,
    pacing: Option<&Pacing>,
    is_power: bool,
    column: &mut Column,
) -> Decided {
    if let Some(turn) = spend(cx, who, Deed::Dice, pacing)? {
        actions::shift_for_haste(cx, turn, is_power, column);
    }
    Ok(())
}
