//! Rolls that no attack or contest keeps. One is noted only if a hero could change it, so that play
//! without Hero Points records nothing more.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::fresh::{self, FreshRoll};
use super::question;
use crate::model::noted_roll::NotedRoll;
use crate::model::{Checking, Decision};
use crate::proto::{AlterableRoll, NotedRollState, RollNoted};
use crate::stats::career;
use crate::stats::hooks::trial::{Course, Trial};

/// Puts a roll that has been told to the heroes. If its trial waits, it is acted on once they have
/// answered, which is now if nobody is asked.
pub fn settle(cx: &mut Decision, trial: &Trial, roll: NotedRoll) -> Decided {
    match (note(cx, trial, &roll), &trial.course) {
        (false, Course::Waits(conclude)) => conclude(cx, &roll),
        _ => Ok(()),
    }
}

/// Keeps a roll open if Hero Points could change it, and says whether it has.
pub fn note(cx: &mut Checking, trial: &Trial, roll: &NotedRoll) -> bool {
    let mut parties = roll.raisers.iter().chain(&roll.lowerers);
    if !parties.any(|&who| career::of(cx, CharacterId(who)).hero_points > 0) {
        return false;
    }
    let roll = NotedRoll(RollNoted {
        id: cx.game.next_id(),
        kind: trial.key.to_owned(),
        ..roll.0.clone()
    });
    let is_asked = FreshRoll::noted(&roll).is_some_and(|fresh| fresh.askable(cx).next().is_some());
    match trial.course {
        Course::Waits(_) if !is_asked => return false,
        Course::Waits(_) => record(cx, &roll, NotedRollState::Waiting),
        Course::IsAmended { .. } => record(cx, &roll, NotedRollState::Applied),
    }
    question::ask(cx, roll.id, AlterableRoll::Noted);
    true
}

/// Lets a roll stand for good.
pub fn close(cx: &mut Checking, roll: &NotedRoll) {
    record(cx, roll, NotedRollState::Final);
}

/// Its figures may come from a foe's sheet.
fn record(cx: &mut Checking, roll: &NotedRoll, state: NotedRollState) {
    let mut noted = roll.0.clone();
    noted.set_state(state);
    cx.record(noted, |_| {
        let is = if state == NotedRollState::Final {
            "stands"
        } else {
            "is open to Hero Points"
        };
        Telling::bookkeeping([], format!("the {} roll {is}", roll.kind)).seen_by(Secrecy::Referee)
    });
}

/// Asks the next hero about each roll, and acts on those that wait for nobody.
pub fn carry_on(cx: &mut Decision) -> Decided {
    for id in Vec::from_iter(cx.game.open_rolls.noted.keys().copied()) {
        if question::is_due(cx, id, AlterableRoll::Noted) {
            question::ask(cx, id, AlterableRoll::Noted);
        }
        let is_asked = cx.prompts.about(question::QUESTION.topic, id).is_some();
        if let Some(roll) = cx
            .game
            .open_rolls
            .noted
            .get(&id)
            .filter(|_| !is_asked)
            .cloned()
            && let Some(Course::Waits(conclude)) = fresh::trial_of(&roll).map(|trial| &trial.course)
        {
            close(cx, &roll);
            conclude(cx, &roll)?;
        }
    }
    Ok(())
}
