//! Reading a project's reward (GH-HOUSE-03).

use longbox_rules::{Decided, Refusal, names};

use crate::model::ratings;
use crate::model::stat_keys::{STATS, key_of};
use crate::model::sum::modifier;
use crate::proto::reward::Kind;
use crate::proto::{AttackBonus, RatingStep, Refinement, Reward, Term};
use crate::rules::career::rewards::{OF_AN_ATTACK, misshapen};
use crate::stats::held;

/// Reads what `--reward` takes.
pub fn read(text: &str) -> Decided<Reward> {
    let (head, rest) = text.split_once(':').unwrap_or((text, ""));
    let parts: Vec<&str> = rest.split(':').collect();
    let term = |name: &str, amount| {
        Ok::<_, Refusal>(Term {
            name: names::key(name),
            amount: step(amount)?,
        })
    };
    let kind = match (names::key(head).as_str(), parts.as_slice()) {
        ("power", _) => Kind::Power(held::read(rest)?),
        ("gadget", _) => Kind::Gadget(rest.to_owned()),
        ("text", _) => Kind::Text(rest.to_owned()),
        ("pool", [pool, points]) => Kind::Pool(term(pool, points)?),
        ("attack", [form, stat, amount]) => Kind::Attack(AttackBonus {
            form: names::key(form),
            stat: names::choose(
                "figure of an attack",
                stat,
                OF_AN_ATTACK.map(|stat| (key_of(stat), stat)),
            )?
            .into(),
            amount: step(amount)?,
        }),
        ("refinement", [power, usage, rating]) => Kind::Refinement(Refinement {
            power: names::key(power),
            r#use: Some(term(usage, rating)?),
        }),
        ("pool" | "attack" | "refinement", _) => return Err(misshapen()),
        (key, [amount]) if !amount.is_empty() => {
            let step = step(amount)?;
            let stats = STATS
                .iter()
                .map(|&(stat, key, _)| (key, Kind::Stat(modifier("", stat, step))));
            let ratings = (ratings::ALL.iter()).map(|scale| {
                (
                    scale.key,
                    Kind::Rating(RatingStep {
                        rating: scale.rating.into(),
                        step,
                    }),
                )
            });
            names::choose("stat or rating", key, stats.chain(ratings))?
        }
        _ => return Err(misshapen()),
    };
    Ok(Reward { kind: Some(kind) })
}

fn step(text: &str) -> Decided<i32> {
    names::number("A reward's amount", text)
}
