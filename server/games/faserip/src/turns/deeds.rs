//! Automatic actions and moves (FA-ACT-01 to FA-ACT-04, FA-ACT-10).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Telling, names};

use super::economy::{self, ACTIONS, Deed, TALENT};
use crate::figures::Figures;
use crate::proto::{Act, Move, Pacing};
use crate::{Decision, holds, roll};

pub const ACT: Verb = Verb {
    name: "act",
    takes: "NAME DEED...",
    flags: &[
        Flag::switch("slow", "It uses up the Turn, unless a talent frees it"),
        Flag::value(
            "roll",
            "ABILITY",
            "It must be rolled for, as under fire or on a tied initiative",
        ),
        ACTIONS,
        TALENT,
    ],
    summary: "Take an automatic action, such as drawing a gun; each after the first counts as an action",
    example: "act Brick picks up the case",
    reads: Reads::Command(|words| {
        let order = Act {
            character: words.argument(0),
            deed: words.rest(1),
            slow: words.has("slow"),
            roll: words.text("roll"),
            pacing: Some(economy::read(words)?),
        };
        Ok(order.into())
    }),
};

pub const MOVE: Verb = Verb {
    name: "move",
    takes: "NAME...",
    flags: &[Flag::switch(
        "short",
        "It leaves time for one simple attack, before or after",
    )],
    summary: "Move, which takes the Turn",
    example: "move Brick --short",
    reads: Reads::Command(|words| {
        Ok(Move {
            character: words.rest(0),
            short: words.has("short"),
        }
        .into())
    }),
};

pub fn decide_act(cx: &mut Decision, order: &Act) -> Decided {
    let (who, deed) = (
        cx.character(&order.character)?,
        names::checked_text("deed", &order.deed, names::MAX_REMARK)?,
    );
    let pacing = order.pacing.clone().unwrap_or_default();
    let column = (!order.roll.is_empty())
        .then(|| Figures::of(cx, who)?.named(&order.roll))
        .transpose()?;
    let taken_before = cx.game.fight.as_ref().map_or(0, |fight| fight.used.taken);
    let kind = if order.slow && pacing.talent.is_empty() {
        Deed::Whole
    } else {
        Deed::Automatic
    };
    let turn = economy::spend(cx, who, kind, &pacing)?;
    cx.remark(Telling::headline(
        [who],
        format!("{} acts: {deed}", cx.name(who)),
    ));
    if let Some((mut column, is_power)) = column {
        if let Some(turn) = turn.filter(|turn| turn.taken > taken_before) {
            economy::shift_for_haste(cx, turn, is_power, &mut column);
        }
        let rolled = roll::roll(cx, who, "feat", column)?;
        cx.remark(Telling::detail([who], "feat", rolled.effect()));
    }
    Ok(())
}

pub fn decide_move(cx: &mut Decision, order: &Move) -> Decided {
    let who = cx.character(&order.character)?;
    cx.fight_is_running()?;
    if let Some(objection) = holds::objection(cx, who) {
        cx.unless_forced(objection)?;
    }
    let (deed, how) = if order.short {
        (Deed::ShortMove, " a short way")
    } else {
        (Deed::Whole, "")
    };
    economy::spend(cx, who, deed, &Pacing::default())?;
    cx.remark(Telling::headline(
        [who],
        format!("{} moves{how}", cx.name(who)),
    ));
    Ok(())
}
