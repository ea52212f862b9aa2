//! How the world treats a hero, going by their ratings (GH-CAMP-14 to GH-CAMP-16).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, Secrecy, Telling, names,
};

use super::args::HERO_PHRASE;
use super::rate;
use crate::model::career::FLEEING;
use crate::model::effect_key::EffectKey;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, GoldenHeroes, Table, ratings};
use crate::proto::{
    Approach, Approacher, Effect, HeroSingledOut, PickTarget, Rating, Stat, Sway, TestMorale,
};
use crate::rules::hero_points::trials;
use crate::rules::{calendar, career, cast, chance, effects};
use crate::stats::hooks::trial::Trial;
use crate::stats::status;
use crate::stats::status::PERCENT_PER_POINT;
use crate::{forbidden, stats};

const SURRENDERED: EffectKey = EffectKey::new("surrendered");

const APPROACHERS: [(&str, Approacher); 2] = [
    ("informer", Approacher::Informer),
    ("police", Approacher::Police),
];

const POPULATION: Arg = Arg::flag(
    "population",
    "PLACE",
    "Among whom, if not where the scenario is",
);
const FEARED: Arg = Arg::positional("character", "HERO", "The hero whom they face").character();
const THUGS: Arg = Arg::positional("thugs", "THUG", "Those who may flee")
    .group()
    .repeated();
const CORNERED: Arg<bool> = Arg::switch("cornered", "They cannot run, so they yield");
const AMONG: Arg = Arg::positional("among", "HERO", "The heroes within reach, if not all")
    .group()
    .repeated()
    .optional();
const BY: Arg<Approacher> = Arg::positional("by", "WHO", "Who is looking for a hero")
    .one_of(|| APPROACHERS.map(|(name, _)| name).into())
    .read_by(|_, word| names::choose("approach by", word, APPROACHERS));

pub const SWAY: Verb = Verb {
    name: "sway",
    arguments: &[HERO_PHRASE.parameter],
    flags: &[POPULATION.parameter],
    summary: "Roll for whether people do as a hero asks: d100 against 3 × Public Status",
    example: "sway Stalker",
    reads: Reads::Command(|words| {
        let order = Sway {
            character: words.text(&HERO_PHRASE),
            population: words.text(&POPULATION),
        };
        Ok(order.into())
    }),
};

pub const MORALE: Verb = Verb {
    name: "morale",
    arguments: &[FEARED.parameter, THUGS.parameter],
    flags: &[CORNERED.parameter],
    summary: "Roll for whether thugs flee from a hero; Thug is every Thug1, Thug2… still up",
    example: "morale Stalker Thug",
    reads: Reads::Command(|words| {
        let order = TestMorale {
            hero: words.text(&FEARED),
            thugs: words.texts(&THUGS),
            cornered: words.has(&CORNERED),
        };
        Ok(order.into())
    }),
};

pub const TARGET: Verb = Verb {
    name: "target",
    arguments: &[AMONG.parameter],
    flags: &[],
    summary: "Roll for whom an attacker with an open choice goes for: the least sure of themselves first",
    example: "target Stalker Blaze",
    reads: Reads::Command(|words| {
        let among = words.texts(&AMONG);
        Ok(PickTarget { among }.into())
    }),
};

pub const APPROACH: Verb = Verb {
    name: "approach",
    arguments: &[BY.parameter],
    flags: &[],
    summary: "Find the hero whom an `informer` or the `police` turn to",
    example: "approach informer",
    reads: Reads::Command(|words| {
        let by = words.required(&BY)?.into();
        Ok(Approach { by }.into())
    }),
};

fn public_chance(table: &Table, who: CharacterId, population: &str) -> Sum {
    let status = status::public_status(stats::career::of(table, who), population);
    Sum::of(
        format!("Public Status {status} gives"),
        PERCENT_PER_POINT * status,
    )
}

impl GameCommand<GoldenHeroes> for Sway {
    type Plan<'a> = (CharacterId, Sum);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<(CharacterId, Sum)> {
        let who = career::hero(cx, cx.character(&self.character)?)?;
        let population = match self.population.as_str() {
            "" => calendar::population(cx).to_owned(),
            _ if !cx.author().referee => return Err(Refusal::referee_only("say who is listening")),
            named => rate::population(named)?,
        };
        Ok((who, public_chance(cx, who, &population)))
    }

    fn apply(&self, (who, chance): (CharacterId, Sum), cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            Telling::headline([who], format!("{} appeals to the public", table.name(who)))
        });
        let roll = chance::roll(cx, who, REACTION.key, &chance, ["is heeded", "is ignored"])?;
        trials::settle(cx, &REACTION, roll)
    }
}

/// What people then do is the referee's to tell.
pub const REACTION: Trial = Trial::waiting("reaction", |_, _| Ok(()));

impl GameCommand<GoldenHeroes> for TestMorale {
    type Plan<'a> = (CharacterId, Vec<CharacterId>);

    fn check(&self, cx: &mut Checking) -> Decided<(CharacterId, Vec<CharacterId>)> {
        let hero = career::hero(cx, cx.character(&self.hero)?)?;
        cx.no_prompt_open()?;
        let mut thugs = cast::those_up(cx, &self.thugs)?;
        thugs.retain(|&thug| effects::find(cx, thug, SURRENDERED).is_none());
        thugs.retain(|&thug| self.cornered || effects::find(cx, thug, FLEEING).is_none());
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
        Ok((hero, thugs))
    }

    fn apply(&self, (hero, thugs): (CharacterId, Vec<CharacterId>), cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            Telling::headline(
                [hero],
                format!("{}'s reputation goes before them", table.name(hero)),
            )
        });
        let chance = public_chance(cx, hero, calendar::population(cx));
        for thug in thugs {
            let does = if self.cornered { "yields" } else { "runs" };
            let roll = chance::roll(cx, thug, LOSING_HEART.key, &chance, [does, "fights on"])?;
            let roll = roll
                .reversed()
                .against(hero)
                .keeping([self.cornered.into()]);
            trials::settle(cx, &LOSING_HEART, roll)?;
        }
        Ok(())
    }
}

/// It keeps whether the thug is cornered.
pub const LOSING_HEART: Trial = Trial::waiting("morale", |cx, roll| {
    let (thug, is_cornered) = (roll.who(), roll.figure(0) != 0);
    if !roll.succeeds() {
        effects::end_on(cx, thug, FLEEING);
        // Someone who runs keeps their Frames, to get away and to fire as they go.
        let effect = if is_cornered {
            Effect {
                zeroed: vec![Stat::Frames.into()],
                ..SURRENDERED.on(thug)
            }
        } else {
            FLEEING.on(thug)
        };
        effects::start(cx, effect);
    }
    Ok(())
});

fn nobody() -> Refusal {
    Refusal::new(
        Reason::AgainstTheRules,
        "There is no hero to choose.",
        "`status` shows who is up.",
    )
}

impl GameCommand<GoldenHeroes> for PickTarget {
    type Plan<'a> = Vec<CharacterId>;

    fn check(&self, cx: &mut Checking) -> Decided<Vec<CharacterId>> {
        let mut heroes = career::team(cx);
        heroes.retain(|&who| !cx.game.character(who).is_down());
        if !self.among.is_empty() {
            let named = cast::those_up(cx, &self.among)?.into_iter();
            heroes = named
                .map(|who| career::hero(cx, who))
                .collect::<Decided<_>>()?;
        }
        if heroes.is_empty() {
            return Err(nobody());
        }
        heroes.sort_by_key(|&who| personal_status(cx, who));
        Ok(heroes)
    }

    fn apply(&self, heroes: Vec<CharacterId>, cx: &mut Decision) -> Decided {
        cx.remark(|_| Telling::headline([], "An attacker picks a target"));
        pick_target(cx, &heroes, 0)
    }
}

/// Tries the nerve of each hero from `first` on. If it holds for all, one is taken at random.
fn pick_target(cx: &mut Decision, heroes: &[CharacterId], first: usize) -> Decided {
    for &who in heroes.iter().skip(first) {
        let status = personal_status(cx, who);
        let chance = Sum::of(
            format!("Personal Status {status} gives"),
            PERCENT_PER_POINT * status,
        );
        let roll = chance::roll(
            cx,
            who,
            NERVE.key,
            &chance,
            ["is passed over", "draws the attack"],
        )?;
        if !roll.succeeds() {
            return trials::settle(cx, &NERVE, roll.keeping_characters(heroes));
        }
    }
    let who = any_of(cx, heroes)?;
    single_out(cx, who, "target");
    Ok(())
}

/// It keeps the heroes in the order that they are tried.
pub const NERVE: Trial = Trial::waiting("nerve", |cx, roll| {
    let heroes = roll.kept_characters(cx);
    match heroes.iter().position(|&who| who == roll.who()) {
        Some(place) if roll.succeeds() => pick_target(cx, &heroes, place + 1),
        _ => {
            single_out(cx, roll.who(), "target");
            Ok(())
        }
    }
});

fn personal_status(table: &Table, who: CharacterId) -> i32 {
    status::PERSONAL.of(stats::career::of(table, who))
}

/// Who is looking, and the heroes who are best on the rating that counts with them.
pub struct Search {
    heroes: Vec<CharacterId>,
    rating: Rating,
    purpose: &'static str,
    lead: &'static str,
}

impl GameCommand<GoldenHeroes> for Approach {
    type Plan<'a> = Search;

    fn check(&self, cx: &mut Checking) -> Decided<Search> {
        let (rating, purpose, lead) = match self.by() {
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
        Ok(Search {
            heroes,
            rating,
            purpose,
            lead,
        })
    }

    fn apply(&self, plan: Search, cx: &mut Decision) -> Decided {
        cx.remark(|_| {
            let label = ratings::scale(plan.rating).label;
            let text = format!("{} for the hero with the best {label}", plan.lead);
            Telling::headline([], text)
        });
        let who = any_of(cx, &plan.heroes)?;
        single_out(cx, who, plan.purpose);
        Ok(())
    }
}

/// One of `heroes`, of whom there is at least one.
fn any_of(cx: &mut Decision, heroes: &[CharacterId]) -> Decided<CharacterId> {
    let place = cx.pick(Secrecy::Open, None, "choice of hero", heroes.len())?;
    if heroes.len() > 1 {
        cx.remark(|_| {
            Telling::detail(
                [],
                "at random",
                format!("d{} [{}]", heroes.len(), place + 1),
            )
        });
    }
    Ok(heroes[place])
}

fn single_out(cx: &mut Checking, who: CharacterId, purpose: &str) {
    let singled_out = HeroSingledOut {
        character: who.0,
        purpose: purpose.to_owned(),
    };
    cx.record(singled_out, |table| {
        let name = table.name(who);
        Telling::footer([who], format!("It is {name}.")).outcome(name)
    });
}
