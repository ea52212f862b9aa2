//! Offering Hero Points. A hero is asked once about a roll, and only if their points could change it.

use longbox_rules::verbs::Arg;
use longbox_rules::{CharacterId, Decided, Offer, Refusal, Secrecy, Telling, names};

use crate::model::{Checking, Decision, Table};
use crate::proto::{AlterableRoll, HeroPointsOffered, RollAltered, Term};
use crate::rules::hero_points;
use crate::rules::hero_points::rolls::{FreshRoll, result_of};
use crate::rules::questions::Question;
use crate::stats::career;

const SPEND: &str = "spend";
const KEEP: &str = "keep";

const POINTS: Arg<i32> = Arg::positional("points", "POINTS", "How many to spend")
    .number("The Hero Points")
    .optional();

pub const QUESTION: Question = Question {
    topic: "hero-points",
    answers: &[
        (
            SPEND,
            "Spend Hero Points on the roll just made: as few as change it, or the number given",
        ),
        (KEEP, "Let the roll stand, and keep the Hero Points"),
    ],
    offer,
    why_not: |_, _, _| None,
    answered,
};

/// The fewest points with which a character could change a roll, if they have that many to spend.
fn price(table: &Table, fresh: &FreshRoll, who: CharacterId) -> Option<i32> {
    let character = table.game.character(who);
    fresh
        .least_useful(who, character.career.hero_points)
        .filter(|_| !character.is_down())
}

fn next_to_ask(table: &Table, subject: u32, roll: AlterableRoll) -> Option<CharacterId> {
    let fresh = FreshRoll::of(table, subject, roll)?;
    let asked = table.game.hero_point_offers.on(subject);
    [fresh.raiser, fresh.lowerer]
        .into_iter()
        .flatten()
        .find(|&who| {
            price(table, &fresh, who).is_some()
                && asked
                    .iter()
                    .all(|earlier| (earlier.character, earlier.roll()) != (who.0, roll))
        })
}

pub fn is_due(table: &Table, subject: u32, roll: AlterableRoll) -> bool {
    // Another prompt about it means that the next step has begun.
    table.prompts.iter().all(|open| open.subject != subject)
        && next_to_ask(table, subject, roll).is_some()
}

pub fn ask(cx: &mut Checking, subject: u32, roll: AlterableRoll) -> Decided {
    if let Some(who) = next_to_ask(cx, subject, roll) {
        let offered = HeroPointsOffered {
            subject,
            roll: roll.into(),
            character: who.0,
        };
        cx.record(offered, |_| {
            Telling::bookkeeping([who], "Hero Points could change the roll")
                .seen_by(Secrecy::Sheet(who))
        });
        cx.ask(who, QUESTION.topic, subject);
    }
    Ok(())
}

/// Who is being asked, about what, and the least that it would cost them.
fn at_stake(table: &Table, subject: u32) -> Option<(CharacterId, AlterableRoll, FreshRoll, i32)> {
    let offered = table.game.hero_point_offers.on(subject).last()?;
    let (who, fresh) = (
        CharacterId(offered.character),
        FreshRoll::of(table, subject, offered.roll())?,
    );
    let price = price(table, &fresh, who)?;
    Some((who, offered.roll(), fresh, price))
}

/// `a hit`, or for damage `2 HTC more`.
fn effect(fresh: &FreshRoll, change: i32) -> String {
    match fresh.verdict(change) {
        "" => format!(
            "{} HTC {}",
            change.abs(),
            if change > 0 { "more" } else { "less" }
        ),
        verdict => verdict.to_owned(),
    }
}

fn offer(table: &Table, subject: u32, offer: &mut Offer) {
    let Some((who, _, fresh, price)) = at_stake(table, subject) else {
        return;
    };
    offer.ask(|| {
        let points = names::counted(career::of(table, who).hero_points, "Hero Point");
        let (name, effect) = (
            table.name(who),
            effect(&fresh, fresh.direction(who) * price),
        );
        format!(
            "{name} has {points}: {price} would make the {} {effect}.",
            fresh.label
        )
    });
    offer.add_with(SPEND, &[POINTS.parameter], || {
        format!("Spend {price}, or more")
    });
    offer.add(KEEP, || "Let the roll stand");
}

fn answered(cx: &mut Decision, subject: u32, option: &str, arguments: &[String]) -> Decided {
    let Some((who, roll, fresh, price)) = at_stake(cx, subject) else {
        return Ok(());
    };
    let points = career::of(cx, who).hero_points;
    if option == KEEP {
        cx.remark(|table| {
            Telling::headline([who], format!("{} lets the roll stand", table.name(who)))
        });
        return Ok(());
    }
    let spent = arguments
        .first()
        .map_or(Ok(price), |word| names::number("The Hero Points", word))?;
    Refusal::unless_within("The Hero Points", spent, price, points)
        .map_err(|no| no.rule("GH-CAMP-13"))?;
    cx.remark(|table| {
        Telling::headline(
            [who],
            format!(
                "{} spends {}",
                table.name(who),
                names::counted(spent, "Hero Point")
            ),
        )
    });
    let amount = fresh.direction(who) * spent;

    let responded = cx
        .game
        .attacks
        .get(subject)
        .filter(|_| roll == AlterableRoll::Response);
    let result = responded.map(|attack| result_of(&attack.steps, attack.grasp.response + amount));
    let altered = RollAltered {
        subject,
        roll: roll.into(),
        character: who.0,
        change: Some(Term {
            name: "Hero Points".to_owned(),
            amount,
        }),
        hit: roll == AlterableRoll::Strike && amount > 0,
        result: result.unwrap_or_default().into(),
        round: None,
    };
    cx.record(altered, |_| {
        let text = format!("{amount:+} makes it {}", effect(&fresh, amount));
        let telling = Telling::detail([who], fresh.label, text);
        match roll {
            AlterableRoll::Strike => {
                telling.outcome(if amount > 0 { "success" } else { "failure" })
            }
            _ => telling,
        }
    });
    hero_points::set(cx, who, points - spent);
    Ok(())
}
