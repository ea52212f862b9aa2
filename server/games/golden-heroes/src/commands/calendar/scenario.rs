//! Starting and ending scenarios (GH-CAMP-01, GH-CAMP-03, GH-CAMP-08).

use std::collections::BTreeMap;

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::commands::career::rate;
use crate::model::{Decision, settings};
use crate::proto::{
    EndScenario, HeroOutcome, Outcome, Rating, ScenarioEnded, ScenarioStarted, StartScenario,
};
use crate::rules::calendar::{MAX_WEEKS, life_events, payout, review};
use crate::rules::career::ratings::{self, Change};
use crate::rules::career::{self};
use crate::rules::{effects, hero_points};
use crate::stats::calendar;
use crate::stats::status::Scores;
use crate::{forbidden, rules, stats};

const RULE: &str = "GH-CAMP-01";

pub const START: Verb = Verb {
    name: "scenario start",
    takes: "TITLE...",
    flags: &[Flag::value(
        "population",
        "PLACE",
        "Among whom it takes place, if not at home",
    )],
    summary: "Start a scenario: review the heroes' DUPs and renew their Hero Points",
    example: "scenario start \"The bank job\"",
    reads: Reads::Command(|words| {
        Ok(StartScenario {
            title: words.rest(0),
            population: words.text("population"),
        }
        .into())
    }),
};

#[rustfmt::skip]
pub const END: Verb = Verb {
    name: "scenario end",
    takes: "",
    flags: &[
        Flag::value("value", "N", "Its Practice value: 2 for petty crime, 5 for a supervillain, 10 for saving the world"),
        Flag::value("succeeded", "NAME...", "Heroes who succeeded, or `all` for those not named elsewhere"),
        Flag::value("failed", "NAME...", "Heroes who failed"),
        Flag::value("partial", "NAME...", "Heroes who half succeeded"),
        Flag::value("absent", "NAME...", "Heroes who were not there, as is anyone not named"),
        Flag::value("unseen", "N", "What comes off the value because the public saw little"),
        Flag::value("dups-used", "N", "The days that it took; 1 unless given"),
        Flag::value("nights", "N", "The game nights that it took, each a week; 1 unless given"),
        Flag::switch("linked", "The next follows straight on: no time passes and no DUPs are paid yet"),
    ],
    summary: "End the scenario: pay DUPs, move Practice and Success Rate, and let the week go by",
    example: "scenario end --value 6 --succeeded Stalker --dups-used 1",
    reads: Reads::Command(|words| {
        let order = EndScenario {
            value: words.number("value")?,
            succeeded: words.list("succeeded"),
            failed: words.list("failed"),
            partial: words.list("partial"),
            absent: words.list("absent"),
            unseen: words.number("unseen")?.unwrap_or(0),
            dups_used: words.number("dups-used")?,
            nights: words.number("nights")?,
            linked: words.has("linked"),
        };
        Ok(order.into())
    }),
};

pub fn decide_start(cx: &mut Decision, order: &StartScenario) -> Decided {
    if let Some(running) = &cx.game.calendar.scenario {
        let message = format!("{} is still running.", names::shown(&running.title));
        return Err(forbidden(RULE, message, "`scenario end` ends it."));
    }
    cx.no_prompt_open()?;
    let started = ScenarioStarted {
        number: cx.game.calendar.scenarios.saturating_add(1),
        title: names::checked_name("scenario", &order.title)?,
        population: rate::population(&order.population)?,
    };
    let text = format!(
        "Scenario {} begins in week {}: {}",
        started.number,
        calendar::week(cx),
        started.title
    );
    cx.record(started, Telling::headline([], text));
    cx.open_chapter();
    for who in career::team(cx) {
        review::hold(cx, who);
        hero_points::renew(cx, who);
        if cx.settings.is_on(&settings::LIFE_EVENTS) {
            life_events::roll(cx, who)?;
        }
    }
    Ok(())
}

pub fn decide_end(cx: &mut Decision, order: &EndScenario) -> Decided {
    let Some(scenario) = cx.game.calendar.scenario.clone() else {
        return Err(forbidden(
            RULE,
            "No scenario is running.",
            "`scenario start` starts one.",
        ));
    };
    cx.no_fight_is_running()?;
    cx.no_prompt_open()?;
    let ended = ending(cx, order)?;
    let weeks = cx.game.calendar.linked_nights + ended.nights;
    let heroes: Vec<_> = (ended.outcomes.iter())
        .map(|found| (CharacterId(found.character), found.outcome()))
        .map(|(who, outcome)| (who, outcome, Scores::of(stats::career::of(cx, who))))
        .collect();

    let value = ended.value;
    let lead = format!("Scenario {} ends: {}", scenario.number, scenario.title);
    let text = match value {
        0 => lead.clone(),
        _ => format!("{lead} (value {value})"),
    };
    let telling = Telling::headline([], text)
        .seen_by(Secrecy::Referee)
        .or_else(Secrecy::Open, lead);
    cx.record(ended, telling);
    cx.close_chapter();
    for (who, outcome, before) in heroes {
        cx.remark(
            Telling::detail([who], cx.name(who), review::fared(outcome)).seen_by(Secrecy::Referee),
        );
        if !order.linked {
            payout::scenario(cx, who);
        }
        practise(cx, who, outcome, value, &scenario.population);
        ratings::settle(cx, who, before);
    }
    // A spell lasts for the scenario at most (GH-POW-magic).
    effects::end_those(cx, |effect| effect.casting.is_some());
    if order.linked {
        Ok(())
    } else {
        rules::calendar::pass_weeks(cx, weeks)
    }
}

/// What is to be recorded, if the order's figures are in range.
fn ending(cx: &Decision, order: &EndScenario) -> Decided<ScenarioEnded> {
    // A linked scenario must leave a night for the one that ends the chain.
    let most_nights = MAX_WEEKS - cx.game.calendar.linked_nights - i32::from(order.linked);
    let nights =
        Refusal::unless_within("The game nights", order.nights.unwrap_or(1), 1, most_nights)?;
    let days = payout::DUPS_A_WEEK * nights;
    let unseen = Refusal::unless_within("What goes unseen", order.unseen, 0, 9)?;
    let value = order
        .value
        .map(|value| Refusal::unless_within("The value", value, 1, 10))
        .transpose()?;
    let outcomes = outcomes(cx, order)?.into_iter();
    Ok(ScenarioEnded {
        value: value.map_or(0, |value| (value - unseen).max(1)),
        outcomes: outcomes
            .map(|(who, outcome)| HeroOutcome {
                character: who.0,
                outcome: outcome.into(),
            })
            .collect(),
        dups_used: Refusal::unless_within("The DUPs used", order.dups_used.unwrap_or(1), 0, days)?,
        nights,
        linked: order.linked,
    })
}

fn outcomes(cx: &Decision, order: &EndScenario) -> Decided<BTreeMap<CharacterId, Outcome>> {
    let twice = |name: &str| {
        Refusal::new(
            Reason::BadUsage,
            format!("{name} is given two outcomes."),
            "Name each hero once.",
        )
    };
    let (mut outcomes, mut others) = (BTreeMap::new(), None);
    for (list, outcome) in [
        (&order.succeeded, Outcome::Succeeded),
        (&order.failed, Outcome::Failed),
        (&order.partial, Outcome::Partial),
        (&order.absent, Outcome::Absent),
    ] {
        for name in list {
            if names::key(name) == "all" && cx.roster.named(name).is_none() {
                others
                    .replace(outcome)
                    .map_or(Ok(()), |_| Err(twice("`all`")))?;
                continue;
            }
            let who = career::hero(cx, cx.character(name)?)?;
            outcomes
                .insert(who, outcome)
                .map_or(Ok(()), |_| Err(twice(cx.name(who))))?;
        }
    }
    let team = career::team(cx);
    if outcomes.is_empty() && others.is_none() && !team.is_empty() {
        let hint =
            "Name them with --succeeded, --failed, --partial or --absent; `all` is everyone.";
        return Err(Refusal::new(
            Reason::BadUsage,
            "Nothing says how the heroes fared.",
            hint,
        ));
    }
    for who in team {
        outcomes
            .entry(who)
            .or_insert(others.unwrap_or(Outcome::Absent));
    }
    Ok(outcomes)
}

/// Success above a hero's Practice, or failure below it, averages the two (GH-R33).
fn practise(cx: &mut Decision, who: CharacterId, outcome: Outcome, value: i32, population: &str) {
    let (practice, worth) = (
        stats::career::of(cx, who).practice(population),
        f64::from(value),
    );
    let moves = match outcome {
        Outcome::Succeeded => worth > practice,
        Outcome::Failed => worth < practice,
        _ => false,
    };
    if moves && value > 0 {
        let average = (practice + worth) / 2.0;
        let after = if average.fract() == 0.5 {
            average
        } else {
            average.round()
        };
        ratings::record(
            cx,
            who,
            &Change {
                population,
                ..Change::to(Rating::Practice, after, "")
            },
        );
    }
}
