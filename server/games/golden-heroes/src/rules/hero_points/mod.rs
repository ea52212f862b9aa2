//! Hero Points, which a supremely confident hero spends on a roll just made (GH-CAMP-13, GH-R35).
//!
//! Every roll that they can alter is seen as a [`FreshRoll`](fresh::FreshRoll), which [`question`] offers
//! and [`spending`] alters. An attack or a contest keeps its own rolls, and stops at one of the
//! [`stages`]. Any other roll is noted as one of the [`trials`]. [`unasked`] finds the roll for a `spend`
//! that answers no prompt, which may be the damage of the [`last_blow`].

pub mod fresh;
pub mod last_blow;
pub mod question;
pub mod spending;
pub mod stages;
pub mod trials;
pub mod unasked;

use longbox_rules::{CharacterId, Correction, Decided, Refusal, Secrecy, Telling};

use crate::model::Checking;
use crate::proto::HeroPointsChanged;
use crate::rules;
use crate::stats::{career, status};

const RULE: &str = "GH-CAMP-13";
const MOST: i32 = 20;

/// One for each point of Personal Status over 25 (GH-CAMP-12).
fn due_at(status: i32) -> i32 {
    (status - 25).max(0)
}

/// Gives a hero their points for a new scenario.
pub fn renew(cx: &mut Checking, who: CharacterId) {
    let status = status::PERSONAL.of(career::of(cx, who));
    set(cx, who, due_at(status));
}

/// Keeps the points in step with a Personal Status that changes before a scenario's first blow.
pub fn follow_status(cx: &mut Checking, who: CharacterId, before: i32, after: i32) {
    if !cx.game.calendar.in_action {
        let points = career::of(cx, who).hero_points + due_at(after) - due_at(before);
        set(cx, who, points.max(0));
    }
}

/// `set NAME hero-points`.
pub fn correct(cx: &mut Checking, who: CharacterId, value: Correction) -> Decided {
    let points = value.number("Hero Points", career::of(cx, who).hero_points)?;
    let points = Refusal::unless_within("Hero Points", points, 0, MOST)?;
    set(cx, rules::career::hero(cx, who)?, points);
    Ok(())
}

pub fn set(cx: &mut Checking, who: CharacterId, after: i32) {
    let before = career::of(cx, who).hero_points;
    if before != after {
        cx.record(
            HeroPointsChanged {
                character: who.0,
                before,
                after,
            },
            |table| {
                Telling::detail(
                    [who],
                    table.name(who),
                    format!("Hero Points {before} → {after}"),
                )
                .seen_by(Secrecy::Sheet(who))
            },
        );
    }
}
