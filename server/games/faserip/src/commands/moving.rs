//! `move`, on a map or off one (FA-ACT-03, FA-ACT-04, FA-R27).

use longbox_proto::map::v1::Destination;
use longbox_rules::geometry::{Length, Passage, Route};
use longbox_rules::verbs::{Arg, Reads, Verb, shared};
use longbox_rules::{CharacterId, Decided, GameCommand, Going, Issuer};

use super::args;
use crate::model::turn::Deed;
use crate::proto::Move;
use crate::rules::{actions, holds};
use crate::stats::actions::objection;
use crate::stats::{conditions, reach};
use crate::{Checking, Decision, Faserip, text};

pub const MOVER: Arg = args::character("Who moves").phrase();
pub const SHORT: Arg<bool> = Arg::switch(
    "short",
    "It leaves time for one simple attack, before or after",
);

pub const MOVE: Verb = Verb {
    name: "move",
    arguments: &[MOVER.parameter],
    flags: &[
        SHORT.parameter,
        shared::TO.parameter,
        shared::TOWARD.parameter,
    ],
    summary: "Move, which takes the Turn",
    example: "move Brick --short",
    reads: Reads::Command(|words| {
        let order = Move {
            character: words.text(&MOVER),
            short: words.has(&SHORT),
            destination: shared::destination(words)?,
        };
        Ok(order.into())
    }),
};

pub struct MovePlan {
    who: CharacterId,
    is_short: bool,
    /// If it is made on a map.
    route: Option<Route>,
}

impl GameCommand<Faserip> for Move {
    type Plan<'a> = MovePlan;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<MovePlan> {
        let who = cx.character(&self.character)?;
        if self.destination.is_none() {
            cx.fight_is_running()?;
        }
        if let Some(objection) = conditions::held_objection(cx, who) {
            cx.unless_forced(objection)?;
        }
        let route = (self.destination.as_ref())
            .map(|destination| way_to(cx, who, destination, self.short))
            .transpose()?;
        let fits_a_short_move = |route: &Route| {
            route.length() <= reach::short_move(cx, who).most
                && objection(cx, who, Deed::ShortMove, 0).is_none()
        };
        // A hidden foe may make it a short one, but only if it would have been allowed in full.
        let gone = (route.as_ref())
            .filter(|_| objection(cx, who, Deed::Whole, 0).is_none())
            .and_then(|route| cx.cut_short(who, route, reach::whole_move(cx, who).passage));
        let is_short = self.short || gone.iter().chain(&route).any(fits_a_short_move);
        let deed = if is_short {
            Deed::ShortMove
        } else {
            Deed::Whole
        };
        actions::spend(cx, who, deed, None)?;
        Ok(MovePlan {
            who,
            is_short,
            route,
        })
    }

    fn apply(
        &self,
        MovePlan {
            who,
            is_short,
            route,
        }: MovePlan,
        cx: &mut Decision,
    ) -> Decided {
        let passage = reach::whole_move(cx, who).passage;
        let flies = route.is_some() && passage == Passage::Airborne;
        let does = if flies { "flies" } else { "moves" };
        let how_far = if is_short { " a short way" } else { "" };
        cx.remark(|table| text::headline(table, who, format_args!("{does}{how_far}")));
        if let Some(route) = route {
            cx.travel(who, &route, passage);
            holds::end_those_out_of_reach(cx, who);
        }
        Ok(())
    }
}

fn way_to(
    cx: &mut Checking,
    who: CharacterId,
    destination: &Destination,
    is_short: bool,
) -> Decided<Route> {
    // Or the hold might be taken from across the room.
    if conditions::is_in_a_waiting_grapple(cx, who) {
        cx.no_prompt_open()?;
    }
    let can = |deed| objection(cx, who, deed, 0).is_none();
    let (whole, short) = (reach::whole_move(cx, who), reach::short_move(cx, who));
    let (most, hint) = match (can(Deed::ShortMove), can(Deed::Whole)) {
        _ if cx.game.fight.is_none() => (Length::MAX, ""),
        (true, false) => (short.most, "After an attack, only a short move is left."),
        _ if is_short => (
            short.most,
            "Without --short they go further, and it takes the Turn.",
        ),
        _ => (whole.most, ""),
    };
    let route = cx.route(who, destination, Going { most, ..whole }, ("FA-R27", hint))?;
    cx.goes_somewhere(who, &route)?;
    Ok(route)
}
