//! Offering Hero Points. A hero is asked once about a roll, and only if their points could change it.

use longbox_rules::{CharacterId, Decided, Offer, Secrecy, Telling, names};

use super::fresh::FreshRoll;
use super::spending::{self, POINTS, ROLL, SPEND, Wish};
use crate::model::{Checking, Decision, Table};
use crate::proto::{AlterableRoll, HeroPointsOffered};
use crate::rules::questions::Question;
use crate::stats::career;

const KEEP: &str = "keep";

pub const QUESTION: Question = Question {
    topic: "hero-points",
    answers: &[
        (
            SPEND,
            "Spend Hero Points on the roll just made, asked or not: as few as change it, or the number given",
        ),
        (KEEP, "Let the roll stand, and keep the Hero Points"),
    ],
    offer,
    why_not: |_, _, _| None,
    answered,
};

fn next_to_ask(table: &Table, subject: u32, kind: AlterableRoll) -> Option<CharacterId> {
    let asked = table.game.open_rolls.offers_on(subject);
    let is_new = |who: &CharacterId| {
        (asked.iter()).all(|earlier| (earlier.character, earlier.roll()) != (who.0, kind))
    };
    let roll = FreshRoll::of(table, subject, kind)?;
    roll.askable(table).find(is_new)
}

pub fn is_due(table: &Table, subject: u32, kind: AlterableRoll) -> bool {
    table.game.has_hero_points()
        // Another prompt about it means that the next step has begun.
        && table.prompts.iter().all(|open| open.subject != subject)
        && next_to_ask(table, subject, kind).is_some()
}

pub fn ask(cx: &mut Checking, subject: u32, kind: AlterableRoll) {
    if let Some(who) = next_to_ask(cx, subject, kind) {
        let offered = HeroPointsOffered {
            subject,
            roll: kind.into(),
            character: who.0,
        };
        cx.record(offered, |_| {
            Telling::bookkeeping([who], "Hero Points could change the roll")
                .seen_by(Secrecy::Sheet(who))
        });
        cx.ask(who, QUESTION.topic, subject);
    }
}

/// Who is being asked, about what, and the change that they are offered.
fn at_stake(table: &Table, subject: u32) -> Option<(CharacterId, FreshRoll, i32)> {
    let offered = table.game.open_rolls.offers_on(subject).last()?;
    let who = CharacterId(offered.character);
    let roll = FreshRoll::of(table, subject, offered.roll())?;
    let change = roll.change_to_offer(table, who)?;
    Some((who, roll, change))
}

fn offer(table: &Table, subject: u32, offer: &mut Offer) {
    let Some((who, roll, change)) = at_stake(table, subject) else {
        return;
    };
    let price = change.abs();
    offer.ask(|| {
        let points = names::counted(career::of(table, who).hero_points, "Hero Point");
        let (name, label, effect) = (table.name(who), roll.label, roll.effect(change));
        let which = match (roll.kind, roll.roller) {
            (AlterableRoll::Noted, Some(roller)) => {
                format!("{}'s {label} roll", table.name(roller))
            }
            _ => format!("the {label}"),
        };
        format!("{name} has {points}: {price} would make {which} {effect}.")
    });
    let parameters: &[_] = match roll.kind {
        AlterableRoll::Damage => &[POINTS.parameter, ROLL.parameter],
        _ => &[POINTS.parameter],
    };
    offer.add_with(SPEND, parameters, || format!("Spend {price}, or more"));
    offer.add(KEEP, || "Let the roll stand");
}

fn answered(cx: &mut Decision, subject: u32, option: &str, arguments: &[String]) -> Decided {
    let Some((who, roll, _)) = at_stake(cx, subject) else {
        return Ok(());
    };
    if option == KEEP {
        cx.remark(|table| {
            Telling::headline([who], format!("{} lets the roll stand", table.name(who)))
        });
        return Ok(());
    }
    let htk = FreshRoll::of(cx, subject, AlterableRoll::DamageHtk)
        .filter(|_| roll.kind == AlterableRoll::Damage);
    let open = Vec::from_iter([roll].into_iter().chain(htk));
    let (roll, change) = Wish::read(arguments)?.among(cx, who, &open)?;
    spending::spend(cx, who, roll, change)
}
