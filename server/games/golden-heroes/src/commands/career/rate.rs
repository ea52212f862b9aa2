//! The `rate` command (GH-CAMP-03).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{
    CharacterId, Correction, Decided, GameCommand, Refusal, Secrecy, Telling, names,
};

use super::args::HERO;
use crate::model::career::Career;
use crate::model::{Checking, Decision, GoldenHeroes, ratings};
use crate::proto::rate::Change as Wanted;
use crate::proto::{Rate, Rating, RatingExplained};
use crate::rules::career::ratings::Change;
use crate::rules::career::{self, rate};
use crate::stats;

const MAX_POPULATIONS: usize = 50;

pub const RATING: Arg<Rating> = Arg::positional("rating", "RATING", "Which rating")
    .one_of(|| ratings::ALL.iter().map(|scale| scale.key).collect())
    .read_by(|_, word| ratings::choose(word));
pub const VALUE: Arg<Wanted> =
    Arg::positional("value", "VALUE", "A value, a step such as +1, or `auto`")
        .compound()
        .suggesting(|| vec!["auto"])
        .read_by(|_, word| read_change(word));
pub const REASON: Arg = Arg::flag("reason", "TEXT", "Why; only the referee sees it");
const POPULATION: Arg = Arg::flag(
    "population",
    "PLACE",
    "For Practice: among whom, if not at home",
);

pub const RATE: Verb = Verb {
    name: "rate",
    arguments: &[HERO.parameter, RATING.parameter, VALUE.parameter],
    flags: &[REASON.parameter, POPULATION.parameter],
    summary: "Change a hero's rating: to a value, by a step such as +1, or back to `auto`",
    example: "rate Stalker heroism 4 --reason \"went back for the guard\"",
    reads: Reads::Command(|words| {
        let order = Rate {
            character: words.text(&HERO),
            rating: words.required(&RATING)?.into(),
            change: words.get(&VALUE)?,
            reason: words.text(&REASON),
            population: words.text(&POPULATION),
        };
        Ok(order.into())
    }),
};

fn read_change(text: &str) -> Decided<Wanted> {
    let plain = text
        .trim()
        .replace(['−', '–'], "-")
        .replace(',', ".")
        .replace('½', ".5");
    match plain.parse::<f64>() {
        _ if names::key(text) == "auto" => Ok(Wanted::Automatic(Default::default())),
        Ok(step) if plain.starts_with(['+', '-']) => Ok(Wanted::Step(step)),
        Ok(value) => Ok(Wanted::Value(value)),
        Err(_) => Err(Refusal::bad_value(
            format!("A rating cannot be {}.", names::shown(text)),
            "Give a number, a step such as +1, or `auto`.",
        )),
    }
}

pub struct Rated {
    who: CharacterId,
    /// The population is kept apart from it, since a change only borrows one.
    change: Change<'static>,
    population: String,
    reason: String,
}

impl GameCommand<GoldenHeroes> for Rate {
    type Plan<'a> = Rated;

    fn check(&self, cx: &mut Checking) -> Decided<Rated> {
        let who = career::rated_on(cx, cx.character(&self.character)?, self.rating())?;
        let population = population(&self.population)?;
        let reason = names::optional_text("reason", &self.reason)?;
        let change = wanted(
            stats::career::of(cx, who),
            self.rating(),
            self.change,
            &population,
        )?;
        if let Some(objection) = rate::objection(cx, who, &change) {
            cx.unless_forced(objection)?;
        }
        Ok(Rated {
            who,
            change,
            population,
            reason,
        })
    }

    fn apply(&self, plan: Rated, cx: &mut Decision) -> Decided {
        let Rated {
            who,
            change,
            population,
            reason,
        } = plan;
        let explained = RatingExplained {
            character: who.0,
            rating: self.rating,
            reason: reason.clone(),
        };
        // The reason is in the headline, which is what `why` quotes.
        cx.record(explained, |table| {
            let label = ratings::scale(change.rating).label;
            let lead = format!("{} is rated on {label}", table.name(who));
            let text = if reason.is_empty() {
                lead.clone()
            } else {
                format!("{lead}: {reason}")
            };
            Telling::headline([who], text)
                .seen_by(Secrecy::Referee)
                .or_else(Secrecy::Sheet(who), lead)
        });
        let change = Change {
            population: &population,
            ..change
        };
        career::ratings::revise(cx, who, [change]);
        Ok(())
    }
}

/// `set`, which heeds the scale and no other rule.
pub fn correct(cx: &mut Checking, who: CharacterId, rating: Rating, value: Correction) -> Decided {
    let career = stats::career::of(cx, career::rated_on(cx, who, rating)?);
    let asked = match (value.step(), read_change(value.text())) {
        (Some(step), _) => read_change(&step)?,
        (None, Ok(Wanted::Step(outright))) => Wanted::Value(outright),
        (None, read) => read?,
    };
    let change = wanted(career, rating, Some(asked), "")?;
    career::ratings::revise(cx, who, [change]);
    Ok(())
}

/// A population's keyword; empty for home.
pub fn population(name: &str) -> Decided<String> {
    match names::key(name).as_str() {
        "" | "home" => Ok(String::new()),
        _ => names::checked_keyword("population", name),
    }
}

/// The change that is asked for, if it is on the rating's scale. The caller fills in its population.
fn wanted(
    career: &Career,
    rating: Rating,
    wanted: Option<Wanted>,
    population: &str,
) -> Decided<Change<'static>> {
    let bad = |message: String, hint: &str| Refusal::bad_value(message, hint);
    let (scale, halves) = (ratings::scale(rating), rating == Rating::Practice);
    let label = scale.label;
    let (Some(wanted), true) = (wanted, scale.rating == rating) else {
        return Err(bad(
            "The rating or its change is missing.".into(),
            "Give both.",
        ));
    };
    if !population.is_empty() && !halves {
        return Err(bad(
            format!("{label} is the same everywhere."),
            "Only Practice takes --population.",
        ));
    }
    if !population.is_empty() && !career.practice_abroad.contains_key(population) {
        let known = career.practice_abroad.len() + 1;
        Refusal::unless_within("The number of populations", known, 0, MAX_POPULATIONS)?;
    }
    let after = match wanted {
        Wanted::Value(value) => value,
        Wanted::Step(step) if halves => career.practice(population) + step,
        Wanted::Step(step) => career.rating(rating) + step,
        Wanted::Automatic(_) => career::ratings::automatic(career, rating).ok_or_else(|| {
            bad(
                format!("{label} does not move by itself."),
                "Give it a value.",
            )
        })?,
    };
    Refusal::unless_within(label, after, scale.least, scale.most)?;
    if (after * if halves { 2.0 } else { 1.0 }).fract() != 0.0 {
        let hint = "Practice goes by halves, and the others by whole numbers.";
        return Err(bad(format!("{label} cannot be {after}."), hint).rule("GH-R33"));
    }
    Ok(Change {
        pinned: !matches!(wanted, Wanted::Automatic(_)),
        ..Change::to(rating, after, "")
    })
}
