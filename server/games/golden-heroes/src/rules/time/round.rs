//! Beginning Rounds and ending fights.

use longbox_rules::{CharacterId, Decided, Telling};

use super::{clock, initiative, slots};
use crate::model::frames::Frames;
use crate::model::{Checking, Decision};
use crate::proto::FightEnded;

/// Rolls initiative and begins the next Round, or a fight's first (GH-TIME-02).
pub fn begin(cx: &mut Decision) -> Decided {
    let last = cx.game.fight.clone();
    let faces = initiative::roll(cx)?;
    let round = last.as_ref().map_or(1, |last| last.round.saturating_add(1));
    let began = initiative::opening(round, faces[0] - faces[1]);
    cx.record(began, |_| initiative::telling(faces, &began));

    if let Some(last) = last {
        for (who, account) in last.accounts {
            repay(cx, who, Frames::from_halves(account.half_frames_owed));
        }
        clock::advance(cx, 1)?;
    }
    initiative::note(cx, faces);
    Ok(())
}

/// GH-TIME-07. The unconscious have no Frames to pay with, and the Round is a rest for them (GH-INJ-05).
fn repay(cx: &mut Checking, who: CharacterId, owed: Frames) {
    if owed > Frames::NONE && cx.game.present(who).is_some_and(|it| !it.is_down()) {
        slots::lose(cx, who, owed, "already spent");
    }
}

pub fn end_fight(cx: &mut Decision) -> Decided {
    cx.no_prompt_open()?;
    cx.record(FightEnded {}, |_| Telling::headline([], "The fight ends"));
    clock::advance(cx, 1)
}
