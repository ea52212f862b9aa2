//! The `move` command (GH-TIME-05).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Choice, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Move, Moved};
use crate::rules::movement;
use crate::rules::surroundings::falls;
use crate::rules::time::turn;
use crate::stats;
use crate::stats::candidates;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::movement::{Medium, ON_FOOT, Way};
use crate::stats::time::When;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who moves")
    .character()
    .phrase();
const FRAMES: Arg<f64> = Arg::flag(
    "frames",
    "N",
    "How long it takes, in halves with Speed; the least if left out",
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
    flags: &[FRAMES.parameter, BY.parameter, STRAIGHT.parameter],
    summary: "Spend Frames on moving",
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
    };
    Ok(order.into())
}

impl GameCommand<GoldenHeroes> for Move {
    type Plan<'a> = (CharacterId, Way, Frames, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let mut way = movement::find(Stats::of(cx, who), &self.way)?;
        let most = Frames::ROUND.halves();
        let time = match Refusal::unless_within("The half Frames", self.half_frames, 0, most)? {
            0 => way.step.max(Frames::ONE),
            halves => Frames::from_halves(halves),
        };
        let when = turn::act(cx, who, Deed::Move, time)?;
        let objections = [
            way.objection.take().or_else(|| too_long(&way, time)),
            uneven(&way, time),
        ];
        for objection in objections.into_iter().flatten() {
            cx.unless_forced(objection)?;
        }
        cx.claim(who, |_, made| {
            made.helping(self.straight, "a long, straight stretch")
        });
        Ok((who, way, time, when))
    }

    fn apply(&self, (who, way, time, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let straight = self.straight && way.straight.is_some();
        let moved = Moved {
            character: who.0,
            way: way.name.to_owned(),
            half_frames: time.halves(),
            straight_round: if straight {
                movement::rounds_straight(Stats::of(cx, who), way.name)
            } else {
                0
            },
            metres: way.metres(time, straight),
            at: cx.game.clock,
        };
        let text = format!("{} {}", cx.name(who), way.does);
        movement::record(
            cx,
            &moved,
            text,
            format_args!("up to {} m{when}", moved.metres),
        )?;
        if way.medium == Medium::Air {
            falls::pull_out(cx, who);
        }
        Ok(())
    }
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
