//! The `rate` command (GH-CAMP-03).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use crate::model::career::Career;
use crate::model::{Decision, ratings};
use crate::proto::rate::Change as Wanted;
use crate::proto::{Rate, Rating, RatingExplained};
use crate::rules::career::ratings::Change;
use crate::rules::career::{self, rate};
use crate::stats;

const MAX_POPULATIONS: usize = 50;

pub const RATE: Verb = Verb {
    name: "rate",
    takes: "NAME RATING VALUE",
    flags: &[
        Flag::value("reason", "TEXT", "Why; only the referee sees it"),
        Flag::value(
            "population",
            "PLACE",
            "For Practice: among whom, if not at home",
        ),
    ],
    summary: "Change a hero's rating: to a value, by a step such as +1, or back to `auto`",
    example: "rate Stalker heroism 4 --reason \"went back for the guard\"",
    reads: Reads::Command(|words| {
        let order = Rate {
            character: words.argument(0),
            rating: ratings::choose(&words.argument(1))?.into(),
            change: Some(read_change(&words.argument(2))?),
            reason: words.text("reason"),
            population: words.text("population"),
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

pub fn decide(cx: &mut Decision, order: &Rate) -> Decided {
    let who = career::hero(cx, cx.character(&order.character)?)?;
    let population = population(&order.population)?;
    let reason = names::optional_text("reason", &order.reason)?;
    let change = wanted(
        stats::career::of(cx, who),
        order.rating(),
        order.change,
        &population,
    )?;
    if let Some(objection) = rate::objection(cx, who, &change) {
        cx.unless_forced(objection)?;
    }
    // The reason is in the headline, which is what `why` quotes.
    let lead = format!(
        "{} is rated on {}",
        cx.name(who),
        ratings::scale(change.rating).label
    );
    let text = if reason.is_empty() {
        lead.clone()
    } else {
        format!("{lead}: {reason}")
    };
    let telling = Telling::headline([who], text)
        .seen_by(Secrecy::Referee)
        .or_else(Secrecy::Sheet(who), lead);
    cx.record(
        RatingExplained {
            character: who.0,
            rating: order.rating,
            reason,
        },
        telling,
    );
    career::ratings::revise(cx, who, [change]);
    Ok(())
}

/// `set`, which heeds the scale and no other rule.
pub fn correct(cx: &mut Decision, who: CharacterId, rating: Rating, value: &str) -> Decided {
    let career = stats::career::of(cx, career::hero(cx, who)?);
    let change = wanted(career, rating, Some(read_change(value)?), "")?;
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

/// The change that is asked for, if it is on the rating's scale.
fn wanted<'a>(
    career: &Career,
    rating: Rating,
    wanted: Option<Wanted>,
    population: &'a str,
) -> Decided<Change<'a>> {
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
        population,
        pinned: !matches!(wanted, Wanted::Automatic(_)),
        ..Change::to(rating, after, "")
    })
}
