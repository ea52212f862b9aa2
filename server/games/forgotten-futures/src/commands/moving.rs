//! `move`: walking, running and sprinting, on a map or off one (FF-FIGHT-02, FF-R29).

use longbox_proto::map::v1::Destination;
use longbox_proto::map::v1::destination::Place;
use longbox_rules::geometry::{Length, Passage, Route};
use longbox_rules::verbs::{Arg, Reads, Verb, shared};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling};

use super::args::CHARACTER_PHRASE;
use crate::model::fight::WALK;
use crate::model::skills::ATHLETE;
use crate::proto::{Acted, Move, Pace};
use crate::rules::{actions, bonus};
use crate::stats::check::Check;
use crate::stats::{reach, values};
use crate::{Checking, Decision, ForgottenFutures};

const SPRINT_DIFFICULTY: i32 = 6;

pub const RUN: Arg<bool> = Arg::switch("run", "20 feet");
pub const SPRINT: Arg<bool> = Arg::switch("sprint", "30 feet, on a BODY or Athlete roll against 6");
const PAID_SPRINT: Arg<bool> = Arg::switch("bonus", "Sprint for a bonus point, with no roll");

pub const MOVE: Verb = Verb {
    name: "move",
    arguments: &[CHARACTER_PHRASE.parameter],
    flags: &[
        RUN.parameter,
        SPRINT.parameter,
        PAID_SPRINT.parameter,
        shared::TO.parameter,
        shared::TOWARD.parameter,
    ],
    summary: "Walk 10 feet, run or sprint, as the round's action",
    example: "move Fred --run",
    reads: Reads::Command(|words| {
        let bonus = words.has(&PAID_SPRINT);
        let pace = match (words.has(&RUN), words.has(&SPRINT) || bonus) {
            (_, true) => Pace::Sprint,
            (true, _) => Pace::Run,
            _ => Pace::Unspecified,
        };
        Ok(Move {
            character: words.text(&CHARACTER_PHRASE),
            pace: pace.into(),
            bonus,
            destination: shared::destination(words)?,
        }
        .into())
    }),
};

pub struct MovePlan {
    who: CharacterId,
    pace: Pace,
    /// If it is made on a map.
    route: Option<Route>,
}

impl GameCommand<ForgottenFutures> for Move {
    type Plan<'a> = MovePlan;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        if self.destination.is_none() {
            cx.fight_is_running()?;
        }
        actions::require_action(cx, who, true)?;
        let route = (self.destination.as_ref())
            .map(|destination| way_to(cx, who, destination, self.pace()))
            .transpose()?;
        let pace = match route.as_ref().map(Route::length) {
            None => self.pace(),
            Some(_) if cx.game.fight.is_none() => Pace::Unspecified,
            Some(length) if length <= most(Pace::Unspecified) => Pace::Unspecified,
            Some(length) if length <= most(Pace::Run) => Pace::Run,
            Some(_) => self.pace().max(Pace::Run),
        };
        if pace == Pace::Sprint && self.bonus {
            bonus::require_points(cx, who, 1)?;
        }
        // A hidden foe may stop them sooner. A sprint's roll is made all the same, or whether their dice
        // were wanted would tell a player of that foe.
        let gone = (route.as_ref()).and_then(|route| cx.cut_short(who, route, Passage::Walking));
        let pace = match gone.as_ref().map(Route::length) {
            _ if pace == Pace::Sprint && !self.bonus => pace,
            Some(length) if length <= most(Pace::Unspecified) => Pace::Unspecified,
            Some(length) if length <= most(Pace::Run) => pace.min(Pace::Run),
            _ => pace,
        };
        Ok(MovePlan { who, pace, route })
    }

    fn apply(&self, MovePlan { who, pace, route }: MovePlan, cx: &mut Decision) -> Decided {
        let does = match pace {
            Pace::Unspecified => "walks",
            Pace::Run => "runs",
            Pace::Sprint => "sprints",
        };
        cx.remark(|table| Telling::headline([who], format!("{} {does}", table.name(who))));
        let falls_short = pace == Pace::Sprint && !sprints(cx, who, self.bonus)?;
        let acted = |feet| Acted {
            character: who.0,
            feet,
            whole_round: false,
        };
        let Some(mut route) = route else {
            let feet = reach::feet(most(if falls_short { Pace::Run } else { pace }));
            cx.record(acted(feet), |_| {
                Telling::detail([who], "distance", format!("{feet} ft")).outcome(feet)
            });
            return Ok(());
        };
        if falls_short {
            route = (cx.map()?.plan()).cut(&route, most(Pace::Run), Passage::Walking);
        }
        // Rounded up, so that any more than a walk is a run.
        let gone = cx.travel(who, &route, Passage::Walking).rounded_up();
        let feet = i32::try_from(gone).unwrap_or(i32::MAX);
        cx.record(acted(feet), |_| {
            Telling::bookkeeping([who], format!("{feet} ft")).outcome(feet)
        });
        Ok(())
    }
}

/// How far a pace goes in a round.
pub fn most(pace: Pace) -> Length {
    Length::whole(match pace {
        Pace::Unspecified => WALK.into(),
        Pace::Run => 20,
        Pace::Sprint => 30,
    })
}

fn way_to(
    cx: &mut Checking,
    who: CharacterId,
    destination: &Destination,
    pace: Pace,
) -> Decided<Route> {
    let (most, hint) = match (&destination.place, pace) {
        _ if cx.game.fight.is_none() => (Length::MAX, ""),
        (_, Pace::Sprint) => (most(pace), ""),
        (Some(Place::To(_)), _) => (most(Pace::Run), "With --sprint they may go 30 ft."),
        _ => (most(pace), ""),
    };
    let route = cx.route(
        who,
        destination,
        reach::on_foot(most),
        ("FF-FIGHT-02", hint),
    )?;
    cx.goes_somewhere(who, &route)?;
    Ok(route)
}

/// Pays or rolls for a sprint, and says whether it is more than a run.
fn sprints(cx: &mut Decision, who: CharacterId, pays: bool) -> Decided<bool> {
    if pays {
        bonus::give(cx, who, -1, "to sprint");
        return Ok(true);
    }
    let best = values::best(
        values::body(cx, who),
        ATHLETE.value(cx, cx.game.sheet_of(who)),
    );
    let (value, difficulty) = (
        values::hampered(cx, who, best),
        values::difficulty(SPRINT_DIFFICULTY),
    );
    Check::new("task", who, &value, &difficulty).settle(cx, ["success", "only a run"])
}
