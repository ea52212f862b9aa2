//! Moving, on foot or by a power (GH-TIME-05). A move with no destination spends the time and says
//! how far it can go. The modules here are for a map, and do nothing to anyone who is not on one.

pub mod carrying;
pub mod course;
pub mod drops;
pub mod journey;
pub mod knocks;
pub mod spots;

use std::fmt::Display;

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use crate::model::Decision;
use crate::proto::Moved;
use crate::rules::surroundings;
use crate::rules::{able, effects, holds};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::movement::{self, ON_FOOT, Way};

/// Records a move that has been paid for, and lets the mover's powers follow it up. Only those who
/// see their sheet are told the `figures`.
pub fn record(
    cx: &mut Decision,
    moved: &Moved,
    text: impl Display,
    figures: impl Display,
) -> Decided {
    let who = CharacterId(moved.character);
    cx.record(moved.clone(), |_| {
        Telling::headline([who], format!("{text} {figures}"))
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, text.to_string())
    });
    effects::displace(cx, who);
    holds::move_away(cx, who);
    let powers = Stats::of(cx, who).powers();
    let hooks: Vec<_> = powers
        .map(|(power, _)| power.movement.after_own_move)
        .collect();
    hooks.into_iter().try_for_each(|hook| hook(cx, moved))
}

/// Settles the falls that the map calls for. One can end a hold, and so begin another.
pub fn carry_on(cx: &mut Decision) -> Decided {
    while cx.board.map().is_some() {
        drops::fell_the_unsupported(cx);
        let mut falls = cx.game.surroundings.falls.values();
        if !falls.any(|fall| fall.lands_at <= cx.game.clock) {
            break;
        }
        surroundings::carry_on(cx)?;
        holds::carry_on(cx)?;
    }
    Ok(())
}

/// Which Round of a straight stretch a move by `way` would now be in. Any other move, or a whole
/// Round without one, ends the stretch.
pub fn rounds_straight(mover: Stats, way: &str) -> u32 {
    let last = (mover.character.last_move.as_ref()).filter(|last| last.way == way);
    last.map_or(1, |last| {
        match mover.table.game.clock.saturating_sub(last.at) {
            0 => last.straight_round.max(1),
            1 => last.straight_round.saturating_add(1),
            _ => 1,
        }
    })
}

/// Why a character cannot move in any way at all.
pub fn stuck(mover: Stats) -> Option<Refusal> {
    able::objection(mover.table, mover.who, Deed::Move).or_else(|| {
        let objections = movement::ways(mover).into_iter().map(|way| way.objection);
        objections.collect::<Option<Vec<_>>>()?.into_iter().next()
    })
}

/// The way that `word` names; if it is empty, walking.
pub fn find(mover: Stats, word: &str) -> Decided<Way> {
    let word = if word.is_empty() { ON_FOOT } else { word };
    let ways = movement::ways(mover).into_iter().map(|way| (way.name, way));
    names::choose("way for them to move called", word, ways)
}
