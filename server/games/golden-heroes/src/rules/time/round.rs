//! Beginning Rounds and ending fights.

use longbox_rules::{CharacterId, Decided, Telling};

use super::{clock, slots};
use crate::model::character::side_name;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, tables};
use crate::proto::{FightEnded, RoundBegan, Side};

/// Rolls initiative and begins the next Round, or a fight's first (GH-TIME-02).
pub fn begin(cx: &mut Decision) -> Decided {
    let last = cx.game.fight.clone();
    let (heroes, villains) = initiative(cx)?;
    let winners = if heroes > villains {
        Side::Heroes
    } else {
        Side::Villains
    };
    let began = RoundBegan {
        round: last.as_ref().map_or(1, |last| last.round.saturating_add(1)),
        winners: winners.into(),
        lead_frames: tables::LEAD.at((heroes - villains).abs()),
    };
    cx.record(began, |_| {
        let text = format!(
            "Round {}: heroes roll {heroes}, villains {villains}; the {} lead by {}",
            began.round,
            side_name(winners),
            Frames::whole(began.lead_frames),
        );
        Telling::headline([], text)
    });

    if let Some(last) = last {
        for (who, account) in last.accounts {
            repay(cx, who, Frames::from_halves(account.half_frames_owed));
        }
        clock::advance(cx, 1)?;
    }
    Ok(())
}

/// The heroes' d10 and the villains', rolled until they differ.
fn initiative(cx: &mut Decision) -> Decided<(i32, i32)> {
    loop {
        let heroes = cx.roll(None, "heroes' initiative", 1, 10)?.total();
        let villains = cx.roll(None, "villains' initiative", 1, 10)?.total();
        if heroes != villains {
            return Ok((heroes, villains));
        }
        cx.remark(|_| {
            let text = format!("Both sides roll {heroes} for initiative, and roll again");
            Telling::headline([], text)
        });
    }
}

/// GH-TIME-07. The unconscious have no Frames to pay with, and the Round is a rest for them (GH-INJ-05).
fn repay(cx: &mut Checking, who: CharacterId, owed: Frames) {
    if owed > Frames::NONE && !cx.game.character(who).is_down() {
        slots::lose(cx, who, owed, "already spent");
    }
}

pub fn end_fight(cx: &mut Decision) -> Decided {
    cx.no_prompt_open()?;
    cx.record(FightEnded {}, |_| Telling::headline([], "The fight ends"));
    clock::advance(cx, 1)
}
