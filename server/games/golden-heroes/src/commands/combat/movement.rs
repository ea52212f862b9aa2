//! The `move` command (GH-TIME-05).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal};

use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{Move, Moved};
use crate::rules::movement;
use crate::rules::time::turn;
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::movement::{ON_FOOT, Way};

#[rustfmt::skip]
pub const MOVE: Verb = Verb {
    name: "move",
    takes: "NAME...",
    flags: &[
        Flag::value("frames", "N", "How long it takes, in halves with Speed; the least if left out"),
        Flag::value("by", "WAY", "A way of moving on the sheet, such as flight; on foot if left out"),
        Flag::switch("straight", "A long, straight stretch, on which Flight and Speed go faster"),
    ],
    summary: "Spend Frames on moving",
    example: "move Stalker --frames 2",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let half_frames = match words.number::<f64>("frames")? {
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
        character: words.rest(0),
        half_frames,
        way: words.text("by"),
        straight: words.has("straight"),
    };
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &Move) -> Decided {
    let who = cx.character(&order.character)?;
    let mut way = movement::find(Stats::of(cx, who), &order.way)?;
    let most = Frames::ROUND.halves();
    let time = match Refusal::unless_within("The half Frames", order.half_frames, 0, most)? {
        0 => way.step.max(Frames::ONE),
        halves => Frames::from_halves(halves),
    };
    for objection in way.objection.take().into_iter().chain(uneven(&way, time)) {
        cx.unless_forced(objection)?;
    }
    let when = turn::act(cx, who, time)?;
    let straight = order.straight && way.straight.is_some();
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
        &text,
        &format!("up to {} m{when}", moved.metres),
    )
}

fn uneven(way: &Way, time: Frames) -> Option<Refusal> {
    (!time.halves().is_multiple_of(way.step.halves())).then(|| {
        let message = format!("Moving by {} goes {} at a time.", way.name, way.step);
        Refusal::bad_value(message, "Give --frames a multiple of that.").rule("GH-TIME-05")
    })
}

/// The shortest move by each way that is open now.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let mut choices = Vec::new();
    for way in stats::movement::ways(Stats::of(table, who)) {
        let mut offer = |time: Frames, flags: &[&str]| {
            if way.objection.is_some() || turn::objection(table, who, time).is_some() {
                return;
            }
            let by = ["--by", way.name]
                .into_iter()
                .filter(|_| way.name != ON_FOOT);
            let words = ["move", table.name(who)].into_iter().chain(by);
            choices.push(Choice {
                command: None,
                line: line::join(words.chain(flags.iter().copied())),
                description: format!("Move up to {} m", way.metres(time, false)),
                cost: turn::with_rising(table, who, time).to_string(),
            });
        };
        offer(way.step.max(Frames::ONE), &[]);
        if way.step == Frames::HALF {
            offer(Frames::HALF, &["--frames", "0.5"]);
        }
    }
    choices
}
