//! Starting and ending scenarios (GH-CAMP-01, GH-CAMP-03, GH-CAMP-08).

use std::collections::BTreeMap;

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Reason, Refusal, Scope, Secrecy, Telling, names,
};

use crate::commands::career::rate;
use crate::model::{Checking, Decision, GoldenHeroes, settings};
use crate::proto::{
    EndScenario, HeroOutcome, Outcome, Rating, ScenarioEnded, ScenarioStarted, StartScenario,
    UnseenHero,
};
use crate::rules::calendar::{MAX_WEEKS, life_events, payout, review};
use crate::rules::career::ratings::{self, Change};
use crate::rules::career::{self};
use crate::rules::{effects, hero_points};
use crate::stats::calendar;
use crate::stats::status::Scores;
use crate::{forbidden, rules, stats};

const RULE: &str = "GH-CAMP-01";

pub const TITLE: Arg = Arg::positional("title", "TITLE", "What it is called").phrase();
const POPULATION: Arg = Arg::flag(
    "population",
    "PLACE",
    "Among whom it takes place, if not at home",
);
pub const VALUE: Arg<i32> = Arg::flag(
    "value",
    "N",
    "Its Practice value: 2 for petty crime, 5 for a supervillain, 10 for saving the world",
)
.between("The value", 1, 10);
pub const SUCCEEDED: Arg = heroes(
    "succeeded",
    "Heroes who succeeded, or `all` for those not named elsewhere",
);
pub const FAILED: Arg = heroes("failed", "Heroes who failed");
pub const PARTIAL: Arg = heroes("partial", "Heroes who half succeeded");
pub const ABSENT: Arg = heroes(
    "absent",
    "Heroes who were not there, as is anyone not named",
);
const UNSEEN: Arg = Arg::flag(
    "unseen",
    "N|NAME[=N]",
    "What comes off the value because the public saw little: for everyone, or for one hero (1 unless given)",
)
.compound()
.repeated()
.commas();
const WHAT_GOES_UNSEEN: &str = "What goes unseen";
// These two have their widest bounds here; `ending` narrows them to the scenario.
pub const DUPS_USED: Arg<i32> =
    Arg::flag("dups-used", "N", "The days that it took; 1 unless given")
        .between("The DUPs used", 0, (payout::DUPS_A_WEEK * MAX_WEEKS) as i64)
        .defaults_to("1");
pub const NIGHTS: Arg<i32> = Arg::flag(
    "nights",
    "N",
    "The game nights that it took, each a week; 1 unless given",
)
.between("The game nights", 1, MAX_WEEKS as i64)
.defaults_to("1");
pub const LINKED: Arg<bool> = Arg::switch(
    "linked",
    "The next follows straight on: no time passes and no DUPs are paid yet",
);

const fn heroes(name: &'static str, summary: &'static str) -> Arg {
    Arg::flag(name, "NAME", summary)
        .character()
        .repeated()
        .commas()
}

pub const START: Verb = Verb {
    name: "scenario start",
    arguments: &[TITLE.parameter],
    flags: &[POPULATION.parameter],
    summary: "Start a scenario: review the heroes' DUPs and renew their Hero Points",
    example: "scenario start \"The bank job\"",
    reads: Reads::Command(|words| {
        let (title, population) = (words.text(&TITLE), words.text(&POPULATION));
        Ok(StartScenario { title, population }.into())
    }),
};

pub const END: Verb = Verb {
    name: "scenario end",
    arguments: &[],
    flags: &[
        VALUE.parameter,
        SUCCEEDED.parameter,
        FAILED.parameter,
        PARTIAL.parameter,
        ABSENT.parameter,
        UNSEEN.parameter,
        DUPS_USED.parameter,
        NIGHTS.parameter,
        LINKED.parameter,
    ],
    summary: "End the scenario: pay DUPs, move Practice and Success Rate, and let the week go by",
    example: "scenario end --value 6 --succeeded Stalker --dups-used 1",
    reads: Reads::Command(|words| {
        let mut order = EndScenario {
            value: words.get(&VALUE)?,
            succeeded: words.texts(&SUCCEEDED),
            failed: words.texts(&FAILED),
            partial: words.texts(&PARTIAL),
            absent: words.texts(&ABSENT),
            dups_used: words.get(&DUPS_USED)?,
            nights: words.get(&NIGHTS)?,
            linked: words.has(&LINKED),
            ..EndScenario::default()
        };
        for word in words.texts(&UNSEEN) {
            read_unseen(&mut order, &word).map_err(|refusal| UNSEEN.blame(refusal))?;
        }
        Ok(order.into())
    }),
};

/// Reads `2`, `Stalker` or `Stalker=2`.
fn read_unseen(order: &mut EndScenario, word: &str) -> Decided {
    let (name, amount) = word.rsplit_once('=').unwrap_or((word, "1"));
    match names::number("--unseen", word) {
        Ok(everyone) => order.unseen = everyone,
        Err(_) => order.unseen_heroes.push(UnseenHero {
            character: name.to_owned(),
            amount: names::number(WHAT_GOES_UNSEEN, amount)?,
        }),
    }
    Ok(())
}

impl GameCommand<GoldenHeroes> for StartScenario {
    type Plan<'a> = ScenarioStarted;

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check(&self, cx: &mut Checking) -> Decided<ScenarioStarted> {
        if let Some(running) = &cx.game.calendar.scenario {
            let message = format!("{} is still running.", names::shown(&running.title));
            return Err(forbidden(RULE, message, "`scenario end` ends it."));
        }
        cx.no_prompt_anywhere()?;
        Ok(ScenarioStarted {
            number: cx.game.calendar.scenarios.saturating_add(1),
            title: names::checked_name("scenario", &self.title)?,
            population: rate::population(&self.population)?,
        })
    }

    fn apply(&self, started: ScenarioStarted, cx: &mut Decision) -> Decided {
        cx.record(started.clone(), |table| {
            let ScenarioStarted { number, title, .. } = &started;
            let week = calendar::week(table);
            let text = format!("Scenario {number} begins in week {week}: {title}");
            Telling::headline([], text)
        });
        cx.open_chapter();
        for who in career::whole_team(cx) {
            cx.visit_character(who, |cx| {
                review::hold(cx, who);
                hero_points::renew(cx, who);
                match cx.settings.is_on(&settings::LIFE_EVENTS) {
                    true => life_events::roll(cx, who),
                    false => Ok(()),
                }
            })?;
        }
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for EndScenario {
    type Plan<'a> = (ScenarioStarted, ScenarioEnded);

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check(&self, cx: &mut Checking) -> Decided<(ScenarioStarted, ScenarioEnded)> {
        let Some(scenario) = cx.game.calendar.scenario.clone() else {
            return Err(forbidden(
                RULE,
                "No scenario is running.",
                "`scenario start` starts one.",
            ));
        };
        cx.no_fight_anywhere()?;
        cx.no_prompt_anywhere()?;
        Ok((scenario, ending(cx, self)?))
    }

    fn apply(
        &self,
        (scenario, ended): (ScenarioStarted, ScenarioEnded),
        cx: &mut Decision,
    ) -> Decided {
        let weeks = cx.game.calendar.linked_nights + ended.nights;
        let heroes: Vec<_> = (ended.outcomes.iter())
            .map(|&found| (CharacterId(found.character), found))
            .map(|(who, found)| {
                (
                    who,
                    found,
                    Scores::of(stats::career::of(&cx.around(who), who)),
                )
            })
            .collect();

        let value = ended.value;
        cx.record(ended, |_| {
            let lead = format!("Scenario {} ends: {}", scenario.number, scenario.title);
            let text = match value {
                0 => lead.clone(),
                _ => format!("{lead} (value {value})"),
            };
            Telling::headline([], text)
                .seen_by(Secrecy::Referee)
                .or_else(Secrecy::Open, lead)
        });
        cx.close_chapter();
        for (who, found, before) in heroes {
            let (outcome, worth) = (found.outcome(), less_unseen(value, found.unseen));
            cx.beside(who, |cx| {
                cx.remark(|table| {
                    let mut text = review::fared(outcome).to_owned();
                    if worth != value {
                        text = format!("{text}, unseen (value {worth})");
                    }
                    Telling::detail([who], table.name(who), text).seen_by(Secrecy::Referee)
                });
                if !self.linked {
                    payout::scenario(cx, who);
                }
                practise(cx, who, outcome, worth, &scenario.population);
                ratings::settle(cx, who, before);
            });
        }
        // A spell lasts for the scenario at most (GH-POW-magic).
        cx.visit_every_scene(|cx| {
            effects::end_those(cx, |effect| effect.casting.is_some());
            Ok(())
        })?;
        if self.linked {
            Ok(())
        } else {
            rules::calendar::pass_weeks(cx, weeks)
        }
    }
}

/// What is to be recorded, if the order's figures are in range.
fn ending(cx: &Checking, order: &EndScenario) -> Decided<ScenarioEnded> {
    // A linked scenario must leave a night for the one that ends the chain.
    let most_nights = MAX_WEEKS - cx.game.calendar.linked_nights - i32::from(order.linked);
    let nights =
        Refusal::unless_within("The game nights", order.nights.unwrap_or(1), 1, most_nights)
            .map_err(|refusal| NIGHTS.blame(refusal))?;
    let days = payout::DUPS_A_WEEK * nights;
    let by_all = checked_unseen(order.unseen)?;
    let mut unseen = BTreeMap::new();
    for hero in &order.unseen_heroes {
        let who = cx
            .character(&hero.character)
            .and_then(|who| career::hero(&cx.around(who), who));
        unseen.insert(
            who.map_err(|refusal| UNSEEN.blame(refusal))?,
            checked_unseen(hero.amount)?,
        );
    }
    let value = order.value.map(|value| VALUE.checked(value)).transpose()?;
    let outcomes = outcomes(cx, order)?.into_iter();
    Ok(ScenarioEnded {
        value: less_unseen(value.unwrap_or(0), by_all),
        outcomes: outcomes
            .map(|(who, outcome)| HeroOutcome {
                character: who.0,
                outcome: outcome.into(),
                unseen: unseen.get(&who).copied().unwrap_or(0),
            })
            .collect(),
        dups_used: Refusal::unless_within("The DUPs used", order.dups_used.unwrap_or(1), 0, days)
            .map_err(|refusal| DUPS_USED.blame(refusal))?,
        nights,
        linked: order.linked,
    })
}

fn checked_unseen(amount: i32) -> Decided<i32> {
    Refusal::unless_within(WHAT_GOES_UNSEEN, amount, 0, 9).map_err(|refusal| UNSEEN.blame(refusal))
}

/// A value stays on its scale, unless it is the 0 of a scenario that was given none.
fn less_unseen(value: i32, unseen: i32) -> i32 {
    (value - unseen).max(value.min(1))
}

fn outcomes(cx: &Checking, order: &EndScenario) -> Decided<BTreeMap<CharacterId, Outcome>> {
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
            if names::key(name) == "all" && cx.cast.named(name).is_none() {
                others
                    .replace(outcome)
                    .map_or(Ok(()), |_| Err(twice("`all`")))?;
                continue;
            }
            let who = cx.character(name)?;
            career::hero(&cx.around(who), who)?;
            outcomes
                .insert(who, outcome)
                .map_or(Ok(()), |_| Err(twice(cx.name(who))))?;
        }
    }
    let team = career::whole_team(cx);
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
fn practise(cx: &mut Checking, who: CharacterId, outcome: Outcome, value: i32, population: &str) {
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
