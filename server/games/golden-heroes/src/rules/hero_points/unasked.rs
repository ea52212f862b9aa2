//! A `spend` that answers no prompt (GH-R89).

use std::cmp::Reverse;

use longbox_rules::{CharacterId, Decided, Reason, Refusal, names};

use super::fresh::FreshRoll;
use super::spending::{self, SPEND, Wish};
use super::{RULE, last_blow};
use crate::model::{Checking, Decision, Table};
use crate::proto::AlterableRoll::{Contest, Damage, DamageHtk, Noted, Response, Strike};
use crate::rules::{self, attack};
use crate::stats::career;

pub fn volunteered(
    cx: &mut Decision,
    who: Option<CharacterId>,
    option: &str,
    arguments: &[String],
) -> Option<Decided> {
    (option == SPEND).then(|| spend(cx, who, arguments))
}

fn spend(cx: &mut Decision, named: Option<CharacterId>, arguments: &[String]) -> Decided {
    let who = named.map_or_else(|| only_spender(cx), Ok)?;
    let wish = Wish::read(arguments)?;
    let mut open = open_rolls(cx);
    open.retain(|roll| roll.useful_changes(cx, who).next().is_some());
    if open.is_empty() {
        return Err(nothing_to_change(cx, who));
    }
    let (roll, change) = wish.among(cx, who, &open)?;

    let blow = last_blow::landed(cx)
        .filter(|blow| blow.id == roll.subject)
        .cloned();
    if cx.game.attacks.get(roll.subject).is_some() {
        // Whatever it has asked rested on the roll as it was.
        attack::stop_asking(cx, roll.subject);
    }
    spending::spend(cx, who, roll, change)?;
    blow.map_or(Ok(()), |blow| {
        last_blow::land_again(cx, &blow, roll.kind, change)
    })
}

/// Every roll that can still be changed, latest first.
fn open_rolls(table: &Table) -> Vec<FreshRoll> {
    let game = &table.game;
    let of_attacks = (game.attacks.by_id.keys())
        .flat_map(|&id| [Damage, DamageHtk, Response, Strike].map(|kind| (id, kind)));
    let of_contests = game.contests.by_id.keys().map(|&id| (id, Contest));
    let noted = game.open_rolls.noted.keys().map(|&id| (id, Noted));
    let kept = (of_attacks.chain(of_contests).chain(noted))
        .map(|(id, kind)| FreshRoll::of(table, id, kind));
    let landed =
        [Damage, DamageHtk].map(|kind| FreshRoll::of_blow(last_blow::landed(table)?, kind));
    let mut open = Vec::from_iter(kept.chain(landed).flatten());
    open.sort_by_key(|roll| Reverse(roll.subject));
    open
}

/// The one hero with points whom the author acts for.
fn only_spender(cx: &Checking) -> Decided<CharacterId> {
    let mut heroes = rules::career::heroes(cx);
    heroes.retain(|&who| cx.author().acts_for(who) && career::of(cx, who).hero_points > 0);
    match heroes[..] {
        [who] => Ok(who),
        [] => Err(without_points(
            "No hero of yours has Hero Points.".to_owned(),
        )),
        _ => {
            let named = Vec::from_iter(heroes.iter().map(|&who| cx.name(who)));
            Err(Refusal::new(
                Reason::AmbiguousName,
                "More than one hero has Hero Points.",
                format!("Name one: {}.", names::list(&named, "or")),
            ))
        }
    }
}

fn without_points(message: String) -> Refusal {
    let hint = "A scenario brings one for each point of Personal Status over 25.";
    Refusal::new(Reason::NoSuchPrompt, message, hint).rule(RULE)
}

fn nothing_to_change(table: &Table, who: CharacterId) -> Refusal {
    let (name, points) = (table.name(who), career::of(table, who).hero_points);
    if points == 0 {
        return without_points(format!("{name} has no Hero Points."));
    }
    let message = format!(
        "{name}'s {} can change no roll just made: it is out of their reach, or too much has followed from it.",
        names::counted(points, "Hero Point")
    );
    let hint = "The referee can `undo`, enter the dice again as altered with --dice, and `set` the hero-points left.";
    Refusal::new(Reason::NoSuchPrompt, message, hint).rule(RULE)
}
