//! Holds: grabs, grapples, bindings and lifted beings.
//!
//! Taking a hold, and keeping it up, is an attack whose form has a `Grip`. It is struck, answered
//! and softened like any other, and [`outcome`] turns what is left into a [`Hold`].

pub mod grip;
pub mod hindrance;
pub mod judo;
pub mod outcome;
pub mod resist;
pub mod rolls;
pub mod throw;

use longbox_rules::{CharacterId, Decided, Telling};

use crate::forbidden;
use crate::model;
use crate::model::character::somebody;
use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Hold, HoldEnded, HoldKind, HoldTaken};
use crate::rules::criticals::hindrances;
use crate::rules::movement::drops;
use crate::rules::pipeline::Stage;
use crate::rules::{able, touch};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::text::holds;

/// Push-back tears holder and victim apart. Bindings go with their victim.
pub const TORN_APART: Stage<HarmInFlight> = Stage {
    due: |_, harm| harm.pushed_back.is_some(),
    run: |cx, harm| {
        part(cx, harm.victim);
        Ok(())
    },
    asks: None,
};

/// Ends the holds that cannot go on, and makes the throws that nothing now delays.
pub fn carry_on(cx: &mut Decision) -> Decided {
    loop {
        end_those(cx, lapses);
        if !throw::make_next(cx)? {
            return Ok(());
        }
    }
}

/// Ends every hold that a character has or is in, other than bindings.
pub fn part(cx: &mut Checking, who: CharacterId) {
    end_those(cx, |_, hold| {
        hold.holder != 0 && [hold.holder, hold.victim].contains(&who.0)
    });
}

/// Ends the touch of any weapon on someone who has moved, or in their hand (GH-POW-stunner).
pub fn move_away(cx: &mut Checking, who: CharacterId) {
    end_those(cx, |_, hold| {
        hold.kind() == HoldKind::Contact && model::holds::parties(hold).any(|party| party == who)
    });
}

/// Ends every hold that a character has or is in.
pub fn call_off_with(cx: &mut Checking, who: CharacterId) {
    end_those(cx, |_, hold| [hold.holder, hold.victim].contains(&who.0));
}

/// Whether a hold has lost its victim, its holder, its point or its weapon, or has gone a whole Round
/// without being kept up. The unconscious can still be dragged, carried and bound.
fn lapses(table: &Table, hold: &Hold) -> bool {
    if !touch::is_tangible(table, model::holds::victim(hold)) {
        return true;
    }
    let Some(holder) = somebody(hold.holder).map(|who| Stats::of(table, who)) else {
        return false;
    };
    let disarmed = hold.form.as_ref().is_some_and(|form| {
        (!form.power.is_empty() && holder.power(&form.power).is_none())
            || hindrances::objection(table, holder.who, form).is_some()
    });
    let spent = table.game.character(model::holds::victim(hold)).is_down()
        || table.game.clock > hold.kept_at.saturating_add(1)
        || disarmed;
    !able::can(table, holder.who, Deed::Handle) || (model::holds::is_kept_up(hold.kind()) && spent)
}

/// Refuses to lift or tie someone whom nothing can hold. Not even the referee can force that.
pub fn check_tangible(table: &Table, who: CharacterId, rule: &str) -> Decided {
    if touch::is_tangible(table, who) {
        return Ok(());
    }
    let message = format!("Hands and ropes pass through {}.", table.name(who));
    Err(forbidden(rule, message, "Wait until they are tangible."))
}

/// Records a hold, in place of any that its holder had on its victim.
pub fn take(cx: &mut Checking, hold: Hold, tell: impl FnOnce(&Table) -> Telling) -> u32 {
    let had = cx
        .game
        .holds
        .between(CharacterId(hold.holder), model::holds::victim(&hold));
    let id = had.map_or(cx.game.next_id(), |(id, _)| id);
    let hold = Some(hold);
    cx.record(HoldTaken { id, hold }, tell);
    id
}

pub fn end(cx: &mut Checking, id: u32, tell: impl FnOnce(&Table) -> Telling) {
    cx.withdraw(|prompt| prompt.topic == throw::QUESTION.topic && prompt.subject == id);
    let hold = cx.game.holds.get(id);
    cx.record(HoldEnded { hold: id }, tell);
    if let Some(hold) = hold {
        drops::let_fall(cx, &hold);
    }
}

pub fn end_those(cx: &mut Checking, over: impl Fn(&Table, &Hold) -> bool) {
    for (id, hold) in cx.game.holds.clone().iter() {
        if over(cx, hold) {
            end(cx, id, |table| {
                let name = table.name(model::holds::victim(hold));
                let text = format!("no longer {}", holds::condition(hold.kind()));
                Telling::detail(model::holds::parties(hold), name, text)
            });
        }
    }
}
