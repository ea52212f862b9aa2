//! Falls that the map calls for, when nothing holds someone up (GH-ENV-01, GH-R96).

use longbox_rules::geometry::Point;
use longbox_rules::{CharacterId, Secrecy, Telling, points};

use super::{carrying, spots};
use crate::model::holds::victim;
use crate::model::{Checking, Table};
use crate::proto::{FallBegan, Hold, Stat};
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::movement::{self, Medium, Way};
use crate::stats::sighting;
use crate::{stats, text};

/// Where a character is and where they would land, if they are off the ground.
fn drop_under(table: &Table, who: CharacterId) -> Option<(Point, Point)> {
    let (plan, at) = (table.board.plan()?, table.board.place(who)?);
    let rest = (plan.ground(at) != at).then(|| spots::below(plan, at))?;
    (rest != at).then_some((at, rest))
}

pub fn is_aloft(table: &Table, who: CharacterId) -> bool {
    drop_under(table, who).is_some()
}

/// Has a character jump down to the ground, if they are above it.
pub fn jump(cx: &mut Checking, who: CharacterId) {
    if is_aloft(cx, who) {
        let safe_metres = Stats::of(cx, who).get(Stat::SafeJump);
        begin(cx, who, "jumps down", safe_metres);
    }
}

/// Has a character who was left above the ground fall to it, unless they can fly.
pub fn fall_unless_flying(cx: &mut Checking, who: CharacterId) {
    let flies = |way: &Way| way.medium == Medium::Air && way.objection.is_none();
    if is_aloft(cx, who)
        && (cx.game.character(who).is_down()
            || !movement::ways(Stats::of(cx, who)).iter().any(flies))
    {
        begin(cx, who, "falls", 0);
    }
}

/// Drops the victim of a hold that has ended, if its holder carried them into the air.
pub fn let_fall(cx: &mut Checking, hold: &Hold) {
    let holder = CharacterId(hold.holder);
    if hold.throw.is_none() && is_aloft(cx, victim(hold)) && cx.board.place(holder).is_some() {
        let holder = Stats::of(cx, holder);
        let last = (holder.character.last_move.as_ref()).filter(|last| last.to.is_some());
        let bore_them = |way: &Way| way.stays_aloft() && last.is_some_and(|it| it.way == way.name);
        if movement::ways(holder).iter().any(bore_them) {
            fall_unless_flying(cx, victim(hold));
        }
    }
}

/// Begins the fall of each flier or climber who is knocked out, or has lost the power that took them
/// up. Anyone else whom the referee has placed at a height stands on something.
pub fn fell_the_unsupported(cx: &mut Checking) {
    let is_unsupported = |&(who, at): &(CharacterId, Point)| {
        // Nearly everyone is on the ground, and this is asked after every command.
        if cx.board.plan().is_none_or(|plan| plan.ground(at) == at) {
            return false;
        }
        let character = cx.game.character(who);
        let bound_for = character.last_move.as_ref().and_then(|last| last.to);
        let came_there = bound_for == Some(points::stored(at));
        if !(came_there || character.is_down()) || !is_aloft(cx, who) {
            return false;
        }
        let could_stay = (movement::ways(Stats::of(cx, who)).iter()).any(Way::stays_aloft);
        let is_held_up = |other| !cx.game.character(other).is_down();
        (if could_stay {
            character.is_down()
        } else {
            came_there
        }) && !carrying::entangled_with(cx, who)
            .into_iter()
            .any(is_held_up)
    };
    for (who, _) in Vec::from_iter(cx.board.characters().filter(is_unsupported)) {
        begin(cx, who, "falls", 0);
    }
}

/// Puts a character whose fall is over on the ground, with anyone whom they hold.
pub fn land(cx: &mut Checking, who: CharacterId) {
    if let Some((at, rest)) = drop_under(cx, who) {
        carrying::put(cx, who, rest);
        carrying::bring_along(cx, who, at);
    }
}

/// Records what `fall NAME METRES` would.
fn begin(cx: &mut Checking, who: CharacterId, does: &str, safe_metres: i32) {
    let is_falling = cx.game.surroundings.falls.contains_key(&who);
    let Some((at, rest)) = drop_under(cx, who).filter(|_| !is_falling) else {
        return;
    };
    let metres = sighting::metres(at.height() - rest.height());
    let rounds = stats::falls::rounds(metres);
    let is_timed = cx.game.fight.is_some() && rounds > 1;
    let lands_at = match is_timed {
        true => clock::after(cx, rounds),
        false => cx.game.clock,
    };
    let began = FallBegan {
        character: who.0,
        metres,
        safe_metres,
        softness: 0,
        lands_at,
    };
    cx.record(began, |table| {
        let mut text = format!("{} {does} {metres} m", table.name(who));
        if is_timed {
            text = format!(
                "{text}, and lands {}",
                text::time::describe(table, lands_at)
            );
        }
        Telling::detail([who], "map", &text)
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, text)
    });
}
