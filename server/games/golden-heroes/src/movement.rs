//! Moving, on foot or by a power (GH-TIME-05). There is no map, so a move spends the time and says
//! how far it can go.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Sheet, Telling, names};

use crate::figures::Figures;
use crate::powers::Deed;
use crate::proto::{Move, Moved, Stat};
use crate::sum::Sum;
use crate::time::{Frames, turn};
use crate::{Decision, Table, effects, forbidden, holds};

/// The way that needs no power.
pub const ON_FOOT: &str = "foot";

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

/// A way of moving, as one character has it.
pub struct Way {
    /// The keyword after `--by`, which is stored in the log.
    pub name: &'static str,
    /// Follows the mover's name in a headline.
    pub does: &'static str,
    /// The power that gives it; empty for none.
    pub power: &'static str,
    /// It takes this long, or a multiple.
    pub step: Frames,
    /// Metres per Frame. [`Figures::hindered`] slows one that does not follow from Move.
    pub pace: Sum,
    /// The pace on a long, straight stretch, if that is better.
    pub straight: Option<Sum>,
    /// Why it cannot be used now.
    pub objection: Option<Refusal>,
}

impl Way {
    /// A way that goes Frame by Frame.
    pub fn new(name: &'static str, does: &'static str, power: &'static str, pace: Sum) -> Self {
        Self {
            name,
            does,
            power,
            step: Frames::ONE,
            pace,
            straight: None,
            objection: None,
        }
    }

    fn metres(&self, time: Frames, straight: bool) -> i64 {
        let pace = self.straight.as_ref().filter(|_| straight);
        i64::from(pace.unwrap_or(&self.pace).total()) * i64::from(time.halves()) / 2
    }
}

/// Every way in which a character can move, walking first.
pub fn ways(mover: Figures) -> Vec<Way> {
    let mut ways = vec![Way::new(ON_FOOT, "moves", "", mover.sum(Stat::Move))];
    for (power, held) in mover.powers() {
        (power.ways)(mover, held, &mut ways);
    }
    for way in &mut ways {
        for (power, held) in mover.powers() {
            (power.steer)(mover, held, way);
        }
        way.objection = Deed::Move.barred(mover).or(way.objection.take());
        if way.pace.total() <= 0 {
            let message = format!("{} cannot move.", mover.table.name(mover.who));
            let hint = "`sheet` shows why their Move is 0.";
            (way.objection).get_or_insert(forbidden("GH-TIME-05", message, hint));
        }
    }
    ways
}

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
    let mut way = find(Figures::of(cx, who), &order.way)?;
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
            rounds_straight(Figures::of(cx, who), way.name)
        } else {
            0
        },
        metres: way.metres(time, straight),
        at: cx.game.clock,
    };
    let text = format!("{} {}", cx.name(who), way.does);
    record(
        cx,
        &moved,
        &text,
        &format!("up to {} m{when}", moved.metres),
    )
}

/// Records a move that has been paid for, and lets the mover's powers follow it up. Only those who
/// see their sheet are told the `figures`.
pub fn record(cx: &mut Decision, moved: &Moved, text: &str, figures: &str) -> Decided {
    let who = CharacterId(moved.character);
    let telling = Telling::headline([who], format!("{text} {figures}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text);
    cx.record(moved.clone(), telling);
    effects::end_those(cx, |effect| effect.stationary && effect.character == who.0);
    holds::move_away(cx, who);
    let powers = Figures::of(cx, who).powers();
    let hooks: Vec<_> = powers.map(|(power, _)| power.moved).collect();
    hooks.into_iter().try_for_each(|hook| hook(cx, moved))
}

/// Which Round of a straight stretch a move by `way` would now be in. Any other move, or a whole
/// Round without one, ends the stretch.
pub fn rounds_straight(mover: Figures, way: &str) -> u32 {
    let last = (mover.character.last_move.as_ref()).filter(|last| last.way == way);
    last.map_or(1, |last| {
        match mover.table.game.clock.saturating_sub(last.at) {
            0 => last.straight_round.max(1),
            1 => last.straight_round.saturating_add(1),
            _ => 1,
        }
    })
}

/// The way that `word` names; if it is empty, walking.
pub fn find(mover: Figures, word: &str) -> Decided<Way> {
    let word = if word.is_empty() { ON_FOOT } else { word };
    let ways = ways(mover).into_iter().map(|way| (way.name, way));
    names::choose("way for them to move called", word, ways)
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
    for way in ways(Figures::of(table, who)) {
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

/// The paces that powers give. Walking is among the stats.
pub fn show(mover: Figures, sheet: &mut Sheet) {
    let mut rows = Vec::new();
    for way in ways(mover) {
        if way.name != ON_FOOT {
            rows.push((way.name.to_owned(), way.pace));
        }
        rows.extend((way.straight).map(|pace| (format!("{} straight", way.name), pace)));
    }
    if !rows.is_empty() {
        sheet.section("Movement (m per Frame)");
    }
    for (name, pace) in rows {
        let (key, label) = (format!("by-{}", names::key(&name)), format!("By {name}"));
        sheet.derived(&key, &label, pace.total(), pace.working());
    }
}
