//! Rounds and Turns (FA-INIT-01, FA-INIT-03).

pub mod deeds;
pub mod economy;
pub mod initiative;
mod record;

use longbox_rules::{CharacterId, Decided, Place, Telling, TurnOrder};

pub use record::Fight;

use crate::proto::{FightEnded, RoundBegan, TurnEnded, TurnGiven};
use crate::{Decision, Table, clock, effects, figures};

fn fight(table: &Table) -> Fight {
    table.game.fight.clone().unwrap_or_default()
}

fn is_up(table: &Table, who: CharacterId) -> bool {
    figures::state(table, who).is_none()
}

/// The highest of those who are up and have not had their Turn.
fn next_up(table: &Table) -> Option<CharacterId> {
    let fight = table.game.fight.as_ref()?;
    fight
        .order()
        .find(|&who| !fight.done.contains(&who) && is_up(table, who))
}

pub fn begin_round(cx: &mut Decision) -> Decided {
    let round = fight(cx).round.saturating_add(1);
    cx.record(
        RoundBegan { round },
        Telling::headline([], format!("Round {round}")),
    );
    if round > 1 {
        clock::advance(cx, 1)
    } else {
        Ok(())
    }
}

pub fn next(cx: &mut Decision) -> Decided {
    cx.no_prompt_open()?;
    match fight(cx).turn {
        Some(who) => cx.record(
            TurnEnded { character: who.0 },
            Telling::headline([who], format!("{}'s Turn ends", cx.name(who))),
        ),
        // Nobody is up, so Rounds go by one at a time until someone wakes.
        None => begin_round(cx)?,
    }
    Ok(())
}

pub fn end(cx: &mut Decision) -> Decided {
    cx.no_prompt_open()?;
    cx.record(FightEnded {}, Telling::headline([], "The fight ends"));
    effects::end_those(cx, |effect| effect.until_turn_of != 0);
    Ok(())
}

/// Gives the Turn to whoever should have it. Until the fight is under way, that is the highest number.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let Some(fight) = &cx.game.fight else {
        return Ok(());
    };
    let (had_it, under_way) = (fight.turn, fight.under_way);
    if had_it.is_some_and(|who| under_way && (is_up(cx, who) || cx.prompts.iter().next().is_some()))
    {
        return Ok(());
    }
    if let Some(who) = had_it.filter(|_| under_way) {
        cx.record(
            TurnEnded { character: who.0 },
            Telling::bookkeeping([who], "their Turn ends"),
        );
    }
    if next_up(cx).is_none() && self::fight(cx).order().any(|who| is_up(cx, who)) {
        begin_round(cx)?;
    }
    match next_up(cx) {
        up if up == self::fight(cx).turn => {}
        None => cx.record(
            TurnGiven { character: 0 },
            Telling::footer([], "Nobody is up."),
        ),
        Some(who) => {
            effects::end_those(cx, |effect| under_way && effect.until_turn_of == who.0);
            cx.record(
                TurnGiven { character: who.0 },
                Telling::footer([who], format!("{} is up.", cx.name(who))),
            );
        }
    }
    Ok(())
}

pub fn order(table: &Table) -> TurnOrder {
    let Some(fight) = &table.game.fight else {
        return TurnOrder::default();
    };
    let places = fight.numbers().map(|(who, number)| {
        let acting = fight.turn == Some(who);
        let note = match &fight.used {
            used if acting && used.planned > 1 => format!(
                "initiative {number}; {} of {} actions taken",
                used.taken, used.planned
            ),
            _ => format!("initiative {number}"),
        };
        Place {
            character: who,
            acting,
            note,
        }
    });
    TurnOrder {
        round: fight.round,
        places: places.collect(),
        ..TurnOrder::default()
    }
}
