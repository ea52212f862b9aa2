//! How the world treats a hero, going by their ratings (GH-CAMP-14 to GH-CAMP-16).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use super::rate;
use crate::model::sum::Sum;
use crate::model::{Decision, Table, ratings};
use crate::proto::{
    Approach, Approacher, Effect, HeroSingledOut, PickTarget, Rating, Stat, Sway, TestMorale,
};
use crate::rules::{calendar, career, cast, chance, effects};
use crate::stats::status;
use crate::stats::status::PERCENT_PER_POINT;
use crate::{forbidden, stats};

const FLEEING: &str = "fleeing";
const SURRENDERED: &str = "surrendered";

pub const SWAY: Verb = Verb {
    name: "sway",
    takes: "NAME...",
    flags: &[Flag::value(
        "population",
        "PLACE",
        "Among whom, if not where the scenario is",
    )],
    summary: "Roll for whether people do as a hero asks: d100 against 3 × Public Status",
    example: "sway Stalker",
    reads: Reads::Command(|words| {
        Ok(Sway {
            character: words.rest(0),
            population: words.text("population"),
        }
        .into())
    }),
};

pub const MORALE: Verb = Verb {
    name: "morale",
    takes: "HERO THUG...",
    flags: &[Flag::switch("cornered", "They cannot run, so they yield")],
    summary: "Roll for whether thugs flee from a hero; Thug is every Thug1, Thug2… still up",
    example: "morale Stalker Thug",
    reads: Reads::Command(|words| {
        let thugs = words.each_from(1);
        Ok(TestMorale {
            hero: words.argument(0),
            thugs,
            cornered: words.has("cornered"),
        }
        .into())
    }),
};

pub const TARGET: Verb = Verb {
    name: "target",
    takes: "[HERO...]",
    flags: &[],
    summary: "Roll for whom an attacker with an open choice goes for: the least sure of themselves first",
    example: "target Stalker Blaze",
    reads: Reads::Command(|words| {
        let among = words.each_from(0);
        Ok(PickTarget { among }.into())
    }),
};

pub const APPROACH: Verb = Verb {
    name: "approach",
    takes: "WHO",
    flags: &[],
    summary: "Find the hero whom an `informer` or the `police` turn to",
    example: "approach informer",
    reads: Reads::Command(|words| {
        let kinds = [
            ("informer", Approacher::Informer),
            ("police", Approacher::Police),
        ];
        Ok(Approach {
            by: names::choose("approach by", &words.argument(0), kinds)?.into(),
        }
        .into())
    }),
};

fn public_chance(table: &Table, who: CharacterId, population: &str) -> Sum {
    let status = status::public_status(stats::career::of(table, who), population);
    Sum::of(
        format!("Public Status {status} gives"),
        PERCENT_PER_POINT * status,
    )
}

pub fn decide_sway(cx: &mut Decision, order: &Sway) -> Decided {
    let who = career::hero(cx, cx.character(&order.character)?)?;
    let population = match order.population.as_str() {
        "" => calendar::population(cx).to_owned(),
        _ if !cx.author().referee => return Err(Refusal::referee_only("say who is listening")),
        named => rate::population(named)?,
    };
    cx.remark(Telling::headline(
        [who],
        format!("{} appeals to the public", cx.name(who)),
    ));
    let chance = public_chance(cx, who, &population);
    chance::roll(cx, who, "reaction", &chance, ["is heeded", "is ignored"]).map(drop)
}

pub fn decide_morale(cx: &mut Decision, order: &TestMorale) -> Decided {
    let hero = career::hero(cx, cx.character(&order.hero)?)?;
    cx.no_prompt_open()?;
    let mut thugs = cast::those_up(cx, &order.thugs)?;
    thugs.retain(|&thug| effects::find(cx, thug, SURRENDERED).is_none());
    thugs.retain(|&thug| order.cornered || effects::find(cx, thug, FLEEING).is_none());
    if thugs.is_empty() {
        return Err(forbidden(
            "GH-CAMP-15",
            "None of them has any fight left.",
            "`status` shows who has.",
        ));
    }
    for &thug in &thugs {
        if cx.game.character(thug).sheet.superpowered {
            let message = format!(
                "{} is superpowered, and not to be cowed by a reputation.",
                cx.name(thug)
            );
            cx.unless_forced(forbidden("GH-CAMP-15", message, "Name thugs."))?;
        }
    }
    cx.remark(Telling::headline(
        [hero],
        format!("{}'s reputation goes before them", cx.name(hero)),
    ));
    let chance = public_chance(cx, hero, calendar::population(cx));
    for thug in thugs {
        let does = if order.cornered { "yields" } else { "runs" };
        if chance::roll(cx, thug, "morale", &chance, [does, "fights on"])? {
            effects::end_those(cx, |effect| {
                effect.character == thug.0 && effect.name == FLEEING
            });
            // Either way they take no more turns; the referee removes them or ends the effect.
            let effect = Effect {
                name: if order.cornered { SURRENDERED } else { FLEEING }.to_owned(),
                character: thug.0,
                zeroed: vec![Stat::Frames.into()],
                ..Effect::default()
            };
            effects::start(cx, effect);
        }
    }
    Ok(())
}

fn nobody() -> Refusal {
    Refusal::new(
        Reason::AgainstTheRules,
        "There is no hero to choose.",
        "`status` shows who is up.",
    )
}

pub fn decide_target(cx: &mut Decision, order: &PickTarget) -> Decided {
    let mut heroes = career::team(cx);
    heroes.retain(|&who| !cx.game.character(who).is_down());
    if !order.among.is_empty() {
        let named = cast::those_up(cx, &order.among)?.into_iter();
        heroes = named
            .map(|who| career::hero(cx, who))
            .collect::<Decided<_>>()?;
    }
    if heroes.is_empty() {
        return Err(nobody());
    }
    let status = |table: &Table, who| status::PERSONAL.of(stats::career::of(table, who));
    heroes.sort_by_key(|&who| status(cx, who));
    cx.remark(Telling::headline([], "An attacker picks a target"));
    for &who in &heroes {
        let status = status(cx, who);
        let chance = Sum::of(
            format!("Personal Status {status} gives"),
            PERCENT_PER_POINT * status,
        );
        if !chance::roll(
            cx,
            who,
            "nerve",
            &chance,
            ["is passed over", "draws the attack"],
        )? {
            single_out(cx, who, "target");
            return Ok(());
        }
    }
    let who = any_of(cx, &heroes)?;
    single_out(cx, who, "target");
    Ok(())
}

pub fn decide_approach(cx: &mut Decision, order: &Approach) -> Decided {
    let (rating, purpose, lead) = match order.by() {
        Approacher::Informer => (Rating::Approachability, "informer", "An informer looks"),
        Approacher::Police => (Rating::Backing, "police", "The police look"),
        Approacher::Unspecified => {
            return Err(Refusal::bad_value(
                "Nobody is approaching.",
                "Name the informer or the police.",
            ));
        }
    };
    let mut heroes = career::team(cx);
    let level = |who: &CharacterId| stats::career::of(cx, *who).level(rating);
    let best = heroes.iter().map(level).max().ok_or_else(nobody)?;
    heroes.retain(|who| level(who) == best);
    let text = format!(
        "{lead} for the hero with the best {}",
        ratings::scale(rating).label
    );
    cx.remark(Telling::headline([], text));
    let who = any_of(cx, &heroes)?;
    single_out(cx, who, purpose);
    Ok(())
}

/// One of `heroes`, of whom there is at least one.
fn any_of(cx: &mut Decision, heroes: &[CharacterId]) -> Decided<CharacterId> {
    let place = cx.pick(Secrecy::Open, None, "choice of hero", heroes.len())?;
    if heroes.len() > 1 {
        let text = format!("d{} [{}]", heroes.len(), place + 1);
        cx.remark(Telling::detail([], "at random", text));
    }
    Ok(heroes[place])
}

fn single_out(cx: &mut Decision, who: CharacterId, purpose: &str) {
    let telling = Telling::footer([who], format!("It is {}.", cx.name(who))).outcome(cx.name(who));
    cx.record(
        HeroSingledOut {
            character: who.0,
            purpose: purpose.to_owned(),
        },
        telling,
    );
}
