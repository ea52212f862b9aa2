//! Whose turn it is, who may act, and how the turn moves on.

use std::cmp::Reverse;

use longbox_proto::v1;
use longbox_rules::{CharacterId, Decided, Place, Reason, Refusal, Secrecy, Telling, TurnOrder};

use super::{round, slots};
use crate::model::character::side_of;
use crate::model::fight::{Fight, part_after};
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, Table, forms, settings};
use crate::proto::{
    Condition, FrameUse, PartBegan, Quality, RoundPart, Stat, TurnGiven, TurnPassed,
};
use crate::rules::attack::charge;
use crate::rules::criticals::openings;
use crate::rules::effects::upkeep;
use crate::rules::harm::conditions;
use crate::rules::surroundings::objects;
use crate::rules::{able, calendar};
use crate::stats::derive::Stats;
use crate::stats::effects;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::Slots;
pub use crate::stats::time::When;
use crate::text;
use crate::text::time::Phase;

/// Decides `next`. A Round never begins by itself, which would roll the players' initiative for them.
pub fn next(cx: &mut Decision) -> Decided {
    cx.no_prompt_open()?;
    match cx.game.fight.as_ref().and_then(|fight| fight.turn) {
        Some(who) => pass(cx, who),
        None => round::begin(cx)?,
    }
    Ok(())
}

pub fn pass(cx: &mut Checking, who: CharacterId) {
    let passed = TurnPassed { character: who.0 };
    cx.record(passed, |table| {
        let text = if Slots::of(table, who).is_some_and(Slots::can_hold) {
            format!("{} holds a frame for later", table.name(who))
        } else {
            format!("{} passes", table.name(who))
        };
        Telling::headline([who], text)
    });
}

/// `time`, and the Frame that it takes to get up first if the character is prone (GH-TIME-05).
pub fn with_rising(table: &Table, who: CharacterId, time: Frames) -> Frames {
    if rises(table, who) {
        time + Frames::ONE
    } else {
        time
    }
}

/// Someone who cannot stir does what they still can where they lie.
fn rises(table: &Table, who: CharacterId) -> bool {
    table.game.character(who).is(Condition::Prone) && able::can(table, who, Deed::Stir)
}

/// What in the Round keeps a character from spending some time.
enum Delay {
    Bystander,
    RoundOver,
    OtherSide,
    NoFrames,
    TeamMate,
    TooLong { needed: Frames, left: Frames },
}

fn delay(table: &Table, who: CharacterId, time: Frames) -> Option<Delay> {
    if openings::covers(table, who, time) {
        return None;
    }
    let (fight, slots) = (table.game.fight.as_ref()?, Slots::of(table, who)?);
    let (needed, left) = (with_rising(table, who, time), slots.this_turn());
    if table.cast.is_bystander(who) {
        Some(Delay::Bystander)
    } else if fight.part == RoundPart::Over {
        Some(Delay::RoundOver)
    } else if !slots.side_is_acting() {
        Some(Delay::OtherSide)
    } else if left == Frames::NONE {
        Some(Delay::NoFrames)
    } else if fight.turn != Some(who) && table.settings.value(&settings::SIDE_ORDER) == "strict" {
        Some(Delay::TeamMate)
    } else {
        (needed > left).then_some(Delay::TooLong { needed, left })
    }
}

/// Whether there is no [`objection`].
pub fn can_spend(table: &Table, who: CharacterId, deed: Deed, time: Frames) -> bool {
    able::can(table, who, deed) && delay(table, who, time).is_none()
}

/// Whether a character has time in hand, and nobody to wait for.
pub fn may_go(table: &Table, who: CharacterId) -> bool {
    can_spend(table, who, Deed::Wait, Frames::HALF)
}

/// Why a character cannot now do something that takes `time`, for someone who plays them.
pub fn objection(table: &Table, who: CharacterId, deed: Deed, time: Frames) -> Option<Refusal> {
    if let Some(unable) = able::objection(table, who, deed) {
        return Some(unable);
    }
    let (delay, fight) = (delay(table, who, time)?, table.game.fight.as_ref()?);
    let name = table.name(who);
    let not_now = |rule, why: &str, hint| {
        Refusal::new(
            Reason::NotYourTurn,
            format!("{name} cannot act: {why}."),
            hint,
        )
        .rule(rule)
    };
    let see_status = "`status` shows who may act, and `next` moves the turn on.";
    Some(match delay {
        Delay::Bystander => table.takes_no_turn(who),
        Delay::RoundOver => {
            let why = format!("Round {} is over", fight.round);
            not_now("GH-TIME-02", &why, "`next` rolls initiative for another.")
        }
        Delay::OtherSide => {
            let why = format!("it is {}", Phase::of(fight, fight.part));
            not_now("GH-TIME-02", &why, see_status)
        }
        Delay::NoFrames => not_now("GH-TIME-01", "they have no frames this turn", see_status),
        Delay::TeamMate => not_now("GH-TIME-04", "another on their side is up", see_status),
        Delay::TooLong { needed, left } => {
            let rising = if needed > time {
                " with getting up"
            } else {
                ""
            };
            let message = format!("That takes {needed}{rising}, and {name} has {left} this turn.");
            let hint = "`options` lists what fits; `pass` ends their turn.";
            Refusal::new(Reason::CannotAfford, message, hint).rule("GH-TIME-05")
        }
    })
}

/// Has a character spend `time` of their own turn on a deed, getting up first if they must. Returns
/// when it happens.
pub fn act(cx: &mut Checking, who: CharacterId, deed: Deed, time: Frames) -> Decided<When> {
    act_telling(cx, who, deed, time, Telling::footer)
}

/// Like [`act`], with what time they have left told as `told_as` has it.
pub fn act_telling(
    cx: &mut Checking,
    who: CharacterId,
    deed: Deed,
    time: Frames,
    told_as: fn([CharacterId; 1], String) -> Telling,
) -> Decided<When> {
    spend(cx, who, deed, [time, time], told_as)
}

/// Like [`act`], for a deed that a secret cuts short. It is refused as if it took the time `meant`.
pub fn act_in_part(
    cx: &mut Checking,
    who: CharacterId,
    deed: Deed,
    [meant, time]: [Frames; 2],
) -> Decided<When> {
    spend(cx, who, deed, [meant, time], Telling::footer)
}

fn spend(
    cx: &mut Checking,
    who: CharacterId,
    deed: Deed,
    [meant, time]: [Frames; 2],
    told_as: fn([CharacterId; 1], String) -> Telling,
) -> Decided<When> {
    cx.no_prompt_open()?;
    if let Some(objection) = objection(cx, who, deed, meant) {
        cx.unless_forced(objection)?;
    } else if !openings::covers(cx, who, time)
        && (cx.game.fight.as_ref()).is_some_and(|fight| fight.turn != Some(who))
    {
        // A team-mate who steps in is up, so that `next` ends their turn and nobody else's.
        cx.record(TurnGiven { character: who.0 }, |table| {
            Telling::bookkeeping([who], format!("{} steps in", table.name(who)))
        });
    }
    if !matches!(deed, Deed::Attack(form) if forms::has_quality(form, Quality::Illusory)) {
        upkeep::distract(cx, who);
    }
    charge::stop_growing(cx, who);
    let time = with_rising(cx, who, time);
    openings::lapse(cx, who, time);
    if rises(cx, who) {
        conditions::get_up(cx, who);
    }
    let Some(slots) = Slots::of(cx, who) else {
        return Ok(When::Untimed);
    };
    let (when, after, left) = (slots.next(time), slots.less(time), slots.this_turn() - time);
    slots::record(cx, who, FrameUse::Action, after, |table| {
        told_as([who], format!("{} has {left} left.", table.name(who)))
    });
    Ok(when)
}

/// Moves the turn on, if whoever has it can do no more.
pub fn carry_on(cx: &mut Checking) {
    let Some(fight) = &cx.game.fight else { return };
    let in_flight = !cx.game.attacks.is_empty()
        || !cx.game.contests.is_empty()
        || !cx.game.harms.is_empty()
        || cx.game.open_rolls.waiting().next().is_some()
        || cx.game.holds.a_throw_is_under_way();
    // A blow is answered within the turn that struck it, unless the referee forces a pass.
    let keeps_turn =
        |who| can_act(cx, who, fight.part) || (in_flight && !fight.passed.contains(&who));
    if fight.part == RoundPart::Over || fight.turn.is_some_and(keeps_turn) {
        return;
    }
    let (mut part, mut up) = (fight.part, None);
    while part != RoundPart::Over {
        let acting = fight.acting_in(part);
        let able = in_play(cx).filter(|&who| side_of(cx, who) == acting && can_act(cx, who, part));
        up = able.min_by_key(|&who| precedence(cx, fight, who));
        if up.is_some() {
            break;
        }
        part = part_after(part);
    }
    if part != fight.part {
        let (round, phase) = (fight.round, Phase::of(fight, part));
        cx.record(PartBegan { part: part.into() }, |_| match part {
            RoundPart::Over => Telling::footer(
                [],
                format!("Round {round} is over; `next` rolls initiative."),
            ),
            _ => Telling::footer([], format!("It is {phase}.")),
        });
    }
    if let Some(who) = up {
        give_turn(cx, who);
    }
}

fn give_turn(cx: &mut Checking, who: CharacterId) {
    cx.record(TurnGiven { character: who.0 }, |table| {
        let name = table.name(who);
        let left = Slots::of(table, who).map_or(Frames::NONE, Slots::this_turn);
        Telling::footer([who], format!("{name} is up, with {left}."))
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, format!("{name} is up."))
    });
    let powers = Stats::of(cx, who).powers();
    for hook in Vec::from_iter(powers.filter_map(|(power, _)| power.time.when_turn_comes)) {
        hook(cx, who);
    }
}

pub fn can_act(table: &Table, who: CharacterId, part: RoundPart) -> bool {
    !table.game.character(who).is_down()
        && !table.cast.is_bystander(who)
        && Slots::of(table, who).is_some_and(|slots| slots.in_part(part) > Frames::NONE)
}

/// Everyone in the fight, in the order that they act. Ties go to whoever was added first.
pub fn running_order(table: &Table, fight: &Fight) -> Vec<CharacterId> {
    let mut order = Vec::from_iter(in_play(table));
    order.sort_by_cached_key(|&who| precedence(table, fight, who));
    order
}

fn in_play(table: &Table) -> impl Iterator<Item = CharacterId> {
    let fighters = table.cast.iter().filter(|found| !found.bystander);
    let everyone = fighters.map(|found| found.id);
    everyone.filter(|&who| table.game.character(who).draft.is_none())
}

/// The least acts first: the winners, then the losers. Within a side, those with a full allowance go
/// first, Speed leading, by falling Dexterity (GH-TIME-04).
fn precedence(table: &Table, fight: &Fight, who: CharacterId) -> impl Ord + use<> {
    let stats = Stats::of(table, who);
    (
        side_of(table, who) != fight.winners,
        stats.get(Stat::Frames) < 4,
        !stats
            .powers()
            .any(|(power, held)| (power.time.goes_first)(held)),
        Reverse(stats.get(Stat::Dexterity)),
    )
}

pub fn order(table: &Table) -> TurnOrder {
    let effects = effects::on(table, None).map(|effect| v1::Condition {
        name: effect.name.clone(),
        detail: text::effects::describe(table, effect),
    });
    let mut order = TurnOrder {
        phase: calendar::phase(table),
        effects: effects.chain(objects::listed(table)).collect(),
        ..TurnOrder::default()
    };
    if let Some(fight) = &table.game.fight {
        let places = running_order(table, fight).into_iter().map(|who| Place {
            character: who,
            acting: fight.turn == Some(who),
            note: note(table, who),
        });
        order.round = fight.round;
        order.phase = Phase::of(fight, fight.part).to_string();
        order.places = places.collect();
    }
    order
}

/// `2 frames now, 1 frame later`.
fn note(table: &Table, who: CharacterId) -> String {
    let up = !table.game.character(who).is_down();
    let Some(slots) = Slots::of(table, who).filter(|_| up) else {
        return String::new();
    };
    let now = slots.this_turn();
    let amounts = [
        (now, "now"),
        (slots.this_round() - now, "later"),
        (slots.owed(), "owed"),
    ];
    let parts: Vec<String> = (amounts.iter())
        .filter(|(time, _)| *time > Frames::NONE)
        .map(|(time, when)| format!("{time} {when}"))
        .collect();
    if parts.is_empty() {
        return "no frames left".to_owned();
    }
    parts.join(", ")
}
