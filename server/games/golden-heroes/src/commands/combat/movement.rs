//! The `move` command (GH-TIME-05).

use std::fmt;

use longbox_proto::v1::command::Action;
use longbox_rules::geometry::Route;
use longbox_rules::verbs::shared::{TO, TOWARD, destination};
use longbox_rules::verbs::{Arg, Choice, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, points};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Move, Moved};
use crate::rules::movement::journey::{self, Journey, Typed};
use crate::rules::movement::{self, drops};
use crate::rules::surroundings::falls;
use crate::rules::time::turn;
use crate::stats;
use crate::stats::candidates;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::movement::{Medium, ON_FOOT, Way};
use crate::stats::time::When;

/// How many of the nearest foes `options` offers a move toward.
const FOES_OFFERED: usize = 5;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who moves")
    .character()
    .phrase();
const FRAMES: Arg<f64> = Arg::flag(
    "frames",
    "N",
    "How long it takes, in halves with Speed; what the route needs, or the least, if left out",
)
.number("The Frames");
const BY: Arg = Arg::flag(
    "by",
    "WAY",
    "A way of moving on the sheet, such as flight; on foot if left out",
)
.one_from(candidates::ways);
const STRAIGHT: Arg<bool> = Arg::switch(
    "straight",
    "A long, straight stretch, on which Flight and Speed go faster",
);

pub const MOVE: Verb = Verb {
    name: "move",
    arguments: &[CHARACTER.parameter],
    flags: &[
        TO.parameter,
        TOWARD.parameter,
        FRAMES.parameter,
        BY.parameter,
        STRAIGHT.parameter,
    ],
    summary: "Spend Frames on moving, on a map to a point or toward someone",
    example: "move Stalker --frames 2",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let half_frames = match words.get(&FRAMES)? {
        None => 0,
        Some(frames) => (1..=Frames::ROUND.halves())
            .find(|&halves| {
                Frames::from_halves(halves)
                    .number()
                    .total_cmp(&frames)
                    .is_eq()
            })
            .ok_or_else(|| words.misused("A move takes whole or half Frames, and at most 4."))?,
    };
    let order = Move {
        character: words.text(&CHARACTER),
        half_frames,
        way: words.text(&BY),
        straight: words.has(&STRAIGHT),
        destination: destination(words)?,
    };
    Ok(order.into())
}

impl GameCommand<GoldenHeroes> for Move {
    type Plan<'a> = (CharacterId, Way, Frames, When, Option<(Route, Journey)>);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let mut way = way_of(self, Stats::of(cx, who))?;
        let most = Frames::ROUND.halves();
        let halves = Refusal::unless_within("The half Frames", self.half_frames, 0, most)?;
        let typed = Typed {
            time: (halves > 0).then(|| Frames::from_halves(halves)),
            straight: self.straight,
        };
        let journey = (self.destination.as_ref())
            .map(|destination| Journey::plan(cx, who, &way, destination, typed))
            .transpose()?;
        let time = (journey.as_ref().map(|journey| journey.time))
            .or(typed.time)
            .unwrap_or(way.step.max(Frames::ONE));
        let made = (journey.as_ref()).map(|journey| journey.as_made(cx, who, &way, typed));
        let spent = made.as_ref().map_or(time, |made| made.time);
        let when = turn::act_in_part(cx, who, Deed::Move, [time, spent])?;
        let objections = [
            way.objection.take().or_else(|| too_long(&way, time)),
            uneven(&way, time),
        ];
        for objection in objections.into_iter().flatten() {
            cx.unless_forced(objection)?;
        }
        let is_unproven = self.straight && !journey.as_ref().is_some_and(|it| it.is_a_stretch);
        cx.claim(who, |_, made| {
            made.helping(is_unproven, "a long, straight stretch")
        });
        let meant = journey.map(|journey| journey.route);
        Ok((who, way, spent, when, meant.zip(made)))
    }

    fn apply(&self, plan: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let (who, way, time, when, on_the_map) = plan;
        let (meant, journey) = on_the_map.unzip();
        let is_a_stretch = journey.as_ref().is_some_and(|it| it.is_a_stretch);
        let straight = (self.straight || is_a_stretch) && way.straight.is_some();
        let route = journey.as_ref().map(|journey| &journey.route);
        let moved = Moved {
            character: who.0,
            way: way.name.to_owned(),
            half_frames: time.halves(),
            straight_round: if straight {
                movement::rounds_straight(Stats::of(cx, who), way.name)
            } else {
                0
            },
            metres: (journey.as_ref()).map_or(way.metres(time, straight), Journey::metres),
            at: cx.game.clock,
            from: route.map(|route| points::stored(route.start())),
            to: route.map(|route| points::stored(route.end())),
        };
        let text = format!("{} {}", cx.name(who), way.does);
        let figures = fmt::from_fn(|f| match route {
            Some(route) if straight => {
                write!(f, "{} m, on a straight stretch{when}", route.length())
            }
            Some(route) => write!(f, "{} m{when}", route.length()),
            None => write!(f, "up to {} m{when}", moved.metres),
        });
        movement::record(cx, &moved, text, figures)?;
        if way.medium == Medium::Air {
            falls::pull_out(cx, who);
        }
        if let Some(meant) = &meant {
            journey::follow(cx, who, meant, way.stays_aloft());
        }
        Ok(())
    }
}

/// Someone who is off the ground and names no way goes on by one that keeps them up.
fn way_of(order: &Move, mover: Stats) -> Decided<Way> {
    if order.way.is_empty()
        && order.destination.is_some()
        && drops::is_aloft(mover.table, mover.who)
        && let Some(way) = (stats::movement::ways(mover).into_iter())
            .filter(|way| way.stays_aloft() && way.objection.is_none())
            .max_by_key(|way| way.pace.total())
    {
        return Ok(way);
    }
    movement::find(mover, &order.way)
}

fn uneven(way: &Way, time: Frames) -> Option<Refusal> {
    (!time.halves().is_multiple_of(way.step.halves())).then(|| {
        let message = format!("Moving by {} goes {} at a time.", way.name, way.step);
        Refusal::bad_value(message, "Give --frames a multiple of that.").rule("GH-TIME-05")
    })
}

fn too_long(way: &Way, time: Frames) -> Option<Refusal> {
    let longest = way.longest.filter(|&longest| time > longest)?;
    let message = format!("Moving by {} can last only {longest} more.", way.name);
    let rule = format!("GH-POW-{}", way.power);
    Some(forbidden(&rule, message, "Give fewer --frames."))
}

/// The shortest move by each way that is open now.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let mut choices = Vec::new();
    for way in stats::movement::ways(Stats::of(table, who)) {
        let choice = |time: Frames| {
            if way.objection.is_some() || turn::objection(table, who, Deed::Move, time).is_some() {
                return None;
            }
            let choice = Choice::of(&MOVE, format!("Move up to {} m", way.metres(time, false)))
                .with(&CHARACTER, table.name(who))
                .costing(turn::with_rising(table, who, time));
            Some(match way.name {
                ON_FOOT => choice,
                name => choice.with(&BY, name),
            })
        };
        choices.extend(choice(way.step.max(Frames::ONE)));
        if way.step == Frames::HALF {
            choices
                .extend(choice(Frames::HALF).map(|half| half.with(&FRAMES, Frames::HALF.number())));
        }
    }
    choices
}

/// A move toward each of the nearest foes who are out of reach, on foot and by the fastest other way.
/// It searches for no route, since such a move goes as far as it can.
pub fn approaches(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let (mover, Some(here)) = (Stats::of(table, who), table.board.place(who)) else {
        return Vec::new();
    };
    let foes = table.foes_by_distance(who, known).into_iter();
    let foes = (foes.filter_map(|foe| Some((foe, table.board.place(foe)?))))
        .filter(|&(_, at)| !journey::is_at_hand(mover, here, at));

    let open = stats::movement::ways(mover).into_iter().filter_map(|way| {
        let most = *journey::open_times(mover, &way).last()?;
        way.objection.is_none().then_some((way, most))
    });
    let (on_foot, others): (Vec<_>, Vec<_>) = open.partition(|(way, _)| way.name == ON_FOOT);
    let fastest = others.iter().max_by_key(|(way, _)| way.pace.total());
    let on_foot = on_foot
        .first()
        .filter(|_| fastest.is_none() || !drops::is_aloft(table, who));

    let mut choices = Vec::new();
    for (foe, at) in foes.take(FOES_OFFERED) {
        let (name, distance) = (table.name(foe), here.distance(at));
        for (way, most) in on_foot.into_iter().chain(fastest) {
            let choice = Choice::of(&MOVE, format!("Move toward {name}, {distance} m away"))
                .with(&CHARACTER, table.name(who))
                .with(&TOWARD, name)
                .costing(format!("up to {}", turn::with_rising(table, who, *most)));
            choices.push(match way.name {
                ON_FOOT => choice,
                name => choice.with(&BY, name),
            });
        }
    }
    choices
}
