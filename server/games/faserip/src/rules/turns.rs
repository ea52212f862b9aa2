//! Rounds and Turns (FA-INIT-01, FA-INIT-03).

use longbox_rules::{CharacterId, Decided, GameState, Telling};

use super::{clock, effects};
use crate::model::Fight;
use crate::proto::{FightEnded, RoundBegan, TurnEnded, TurnGiven};
use crate::stats::conditions::is_up;
use crate::{Checking, Decision, Table};

fn whose_turn(table: &Table) -> Option<CharacterId> {
    table.game.fight.as_ref()?.turn
}

/// A bystander keeps any number that they had, and is passed over.
fn takes_turns(table: &Table, who: CharacterId) -> bool {
    is_up(table, who) && !table.cast.is_bystander(who)
}

fn anyone_is_up(table: &Table) -> bool {
    let mut order = table.game.fight.iter().flat_map(Fight::order);
    order.any(|who| takes_turns(table, who))
}

/// The highest of those who are up and have not had their Turn.
fn next_up(table: &Table) -> Option<CharacterId> {
    let fight = table.game.fight.as_ref()?;
    fight
        .order()
        .find(|&who| !fight.done.contains(&who) && takes_turns(table, who))
}

/// The first opens the fight, and takes no time.
pub fn begin_round(cx: &mut Decision) -> Decided {
    let round = cx.game.round().saturating_add(1);
    cx.record(RoundBegan { round }, |_| {
        Telling::headline([], format!("Round {round}"))
    });
    if round > 1 {
        clock::advance(cx, 1)?;
    }
    Ok(())
}

pub fn next(cx: &mut Decision) -> Decided {
    cx.no_prompt_open()?;
    match whose_turn(cx) {
        Some(who) => cx.record(TurnEnded { character: who.0 }, |table| {
            Telling::headline([who], format!("{}'s Turn ends", table.name(who)))
        }),
        // Nobody is up, so Rounds go by one at a time until someone wakes.
        None => begin_round(cx)?,
    }
    Ok(())
}

pub fn end_fight(cx: &mut Checking) -> Decided {
    cx.no_prompt_open()?;
    cx.record(FightEnded {}, |_| Telling::headline([], "The fight ends"));
    effects::end_those(cx, |effect| effect.until_turn_of != 0);
    Ok(())
}

/// Gives the Turn to whoever should have it. Until the fight is under way, that is the highest number.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let Some(fight) = cx.game.fight.as_ref().filter(|it| it.gathering.is_none()) else {
        return Ok(());
    };
    let under_way = fight.under_way;
    if let Some(who) = fight.turn.filter(|_| under_way) {
        // The Turn of someone who is down ends by itself, but not while a prompt is open.
        if takes_turns(cx, who) || cx.prompts.iter().next().is_some() {
            return Ok(());
        }
        cx.record(TurnEnded { character: who.0 }, |_| {
            Telling::bookkeeping([who], "their Turn ends")
        });
    }
    if next_up(cx).is_none() && anyone_is_up(cx) {
        begin_round(cx)?;
    }
    // Asked again, since a new Round may have woken someone.
    match next_up(cx) {
        up if up == whose_turn(cx) => {}
        None => cx.record(TurnGiven { character: 0 }, |_| {
            Telling::footer([], "Nobody is up.")
        }),
        Some(who) => {
            effects::end_those(cx, |effect| under_way && effect.until_turn_of == who.0);
            cx.record(TurnGiven { character: who.0 }, |table| {
                Telling::footer([who], format!("{} is up.", table.name(who)))
            });
        }
    }
    Ok(())
}
