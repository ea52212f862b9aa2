//! What fits into a Turn (FA-ACT-01 to FA-ACT-08, FA-R08).

use longbox_rules::language::{Flag, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, forbidden, names};

use crate::figures::{self, Figures};
use crate::proto::{Column, Pacing, Turn, TurnUsed};
use crate::{Decision, Table, effects, roll, settings};

const MAX_ACTIONS: u32 = 16;

pub const ACTIONS: Flag = Flag::value(
    "actions",
    "N",
    "With the Turn's first action: how many there will be, at -1CS, -2CS and so on",
);
pub const TALENT: Flag = Flag::value(
    "talent",
    "NAME",
    "A talent of theirs that spares actions without powers those shifts",
);

/// What a character wants to do with their Turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Dice,
    Automatic,
    ShortMove,
    /// Anything that takes all of it.
    Whole,
}

pub fn read(words: &Words) -> Decided<Pacing> {
    let actions = words
        .number("actions")?
        .map(|count| Refusal::unless_within("The actions", count, 1, MAX_ACTIONS));
    Ok(Pacing {
        actions: actions.transpose()?.unwrap_or(0),
        talent: words.text("talent"),
    })
}

pub fn has_turn(table: &Table, who: CharacterId) -> bool {
    table
        .game
        .fight
        .as_ref()
        .is_some_and(|fight| fight.turn == Some(who))
}

/// Why a character can do nothing of their own now.
fn not_now(table: &Table, who: CharacterId) -> Option<Refusal> {
    let name = table.name(who);
    let not_turn = table
        .game
        .fight
        .as_ref()
        .filter(|fight| fight.turn != Some(who))
        .map(|fight| {
            let (message, hint) = match fight.number_of(who) {
                None => (
                    format!("{name} has no place in the order."),
                    "`initiative NAME` rolls for one.",
                ),
                Some(_) => (
                    format!("It is not {name}'s Turn."),
                    "`status` shows whose it is, and `next` moves it on.",
                ),
            };
            Refusal::new(Reason::NotYourTurn, message, hint).rule("FA-INIT-03")
        });
    let busy = || {
        let message = format!("{name} is busy: {}.", effects::task(table, who)?.name);
        Some(forbidden(
            "FA-ACT-06",
            message,
            "They can only dodge or block, unless they `abandon` it.",
        ))
    };
    figures::helpless(table, who).or(not_turn).or_else(busy)
}

/// The Turn after a deed, and the rule that the deed breaks.
fn after(mut turn: Turn, deed: Deed, actions: u32) -> (Turn, Option<(&'static str, &'static str)>) {
    let counted = deed == Deed::Dice || (deed == Deed::Automatic && turn.automatic);
    let planned = if actions > 0 { actions } else { turn.planned };
    let broken = match deed {
        _ if turn.used_up => Some(("FA-ACT-03", "Their Turn is used up.")),
        _ if turn.taken > 0 && planned != turn.planned => Some((
            "FA-ACT-07",
            "The number of actions is declared before the first.",
        )),
        _ if counted && turn.taken >= planned.max(1) => Some((
            "FA-ACT-05",
            "They have taken every action that they declared.",
        )),
        Deed::ShortMove | Deed::Whole if turn.moved => Some((
            "FA-ACT-04",
            "A move comes before an attack or after it, and never both.",
        )),
        Deed::Whole if turn.taken > 0 => {
            Some(("FA-ACT-03", "That takes a whole Turn, and they have acted."))
        }
        Deed::ShortMove if turn.automatic || planned > 1 => Some((
            "FA-ACT-03",
            "A short move goes only with one simple attack.",
        )),
        _ if turn.moved && (deed == Deed::Automatic || planned > 1) => Some((
            "FA-ACT-03",
            "A short move goes only with one simple attack.",
        )),
        _ => None,
    };
    turn.planned = planned.max(counted.into());
    turn.taken += u32::from(counted);
    turn.automatic |= deed == Deed::Automatic;
    turn.moved |= deed == Deed::ShortMove;
    turn.used_up |= deed == Deed::Whole;
    (turn, broken)
}

/// Why a character cannot now do a deed, with `actions` declared or 0.
pub fn objection(table: &Table, who: CharacterId, deed: Deed, actions: u32) -> Option<Refusal> {
    not_now(table, who).or_else(|| {
        let (rule, message) = after(table.game.fight.as_ref()?.used, deed, actions).1?;
        Some(
            Refusal::new(
                Reason::CannotAfford,
                message,
                "`next` ends it. Another time, give --actions with the first.",
            )
            .rule(rule),
        )
    })
}

/// Uses up part of a Turn. Returns it as it then stands, unless it is not theirs or there is no fight.
pub fn spend(
    cx: &mut Decision,
    who: CharacterId,
    deed: Deed,
    pacing: &Pacing,
) -> Decided<Option<Turn>> {
    Refusal::unless_within("The actions", pacing.actions, 0, MAX_ACTIONS)?;
    if pacing.actions > 0 {
        cx.fight_is_running()?;
    }
    if !pacing.talent.is_empty() {
        let talents = Figures::of(cx, who)?.sheet.talents.iter();
        names::choose(
            "talent of theirs called",
            &pacing.talent,
            talents.map(|talent| (talent, ())),
        )?;
    }
    if let Some(objection) = objection(cx, who, deed, pacing.actions) {
        cx.unless_forced(objection)?;
    }
    let Some(fight) = cx.game.fight.as_ref().filter(|_| has_turn(cx, who)) else {
        return Ok(None);
    };
    let (mut turn, _) = after(fight.used, deed, pacing.actions);
    turn.talented |= !pacing.talent.is_empty();
    cx.record(
        TurnUsed {
            character: who.0,
            turn: Some(turn),
        },
        Telling::bookkeeping([who], "part of their Turn"),
    );
    Ok(Some(turn))
}

pub fn whole_turn(cx: &mut Decision, who: CharacterId) -> Decided {
    spend(cx, who, Deed::Whole, &Pacing::default()).map(drop)
}

/// Takes a dice action, and shifts its column for its place among several.
pub fn dice_action(
    cx: &mut Decision,
    who: CharacterId,
    pacing: &Pacing,
    is_power: bool,
    column: &mut Column,
) -> Decided {
    if let Some(turn) = spend(cx, who, Deed::Dice, pacing)? {
        shift_for_haste(cx, turn, is_power, column);
    }
    Ok(())
}

/// FA-ACT-07, FA-ACT-08
pub fn shift_for_haste(table: &Table, turn: Turn, is_power: bool, column: &mut Column) {
    if turn.planned > 1 && (is_power || !turn.talented) {
        let columns = if table.settings.is_on(&settings::FLAT_ACTIONS) {
            turn.planned - 1
        } else {
            turn.taken
        };
        roll::shift(
            column,
            &format!("action {} of {}", turn.taken, turn.planned),
            -columns.cast_signed(),
        );
    }
}
