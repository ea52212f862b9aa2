//! The rating out of 10 that a feat of will has, which times Ego is its percentage chance
//! (GH-POW-probability, GH-POW-psi-transmutation). Here is what every such feat shares.

use longbox_rules::{Claims, Decided, Refusal, names};

use crate::forbidden;
use crate::model::sum::Sum;
use crate::stats::hooks::uses::{Call, Param};

/// One of the power's refinements, learnt for just this feat.
pub const REFINEMENT: Param = Param::Text { key: "refinement" };
/// Whatever else the referee finds makes it harder.
pub const HARDER: Param = Param::Number {
    key: "harder",
    least: 0,
    most: 10,
    default: Some(0),
};

/// 10, less the feat's own `factors` and the referee's, and 1 more for a refinement.
pub fn of(call: &Call, factors: &[(&'static str, i32)]) -> Decided<Sum> {
    let mut rating = Sum::of("base", 10);
    for &(name, factor) in factors {
        rating.add(name, -factor);
    }
    rating.add(HARDER.key(), -call.number(HARDER.key()));
    let key = REFINEMENT.key();
    if call.has(key) {
        let known = call.held.refinements.iter().map(|found| (&found.name, ()));
        names::choose(key, call.word(key), known).map_err(|no| no.rule(call.usage.rule))?;
        rating.add(key, 1);
    }
    Ok(rating)
}

/// A rating is the referee's to give, so a player's is a claim.
pub fn claim(rating: Decided<Sum>, made: &mut Claims) {
    if let Ok(rating) = rating {
        made.helping(true, format_args!("a rating of {}", rating.working()));
    }
}

/// Objects to a rating that leaves no chance.
pub fn hopeless(call: &Call, rating: &Sum, hint: &str) -> Option<Refusal> {
    (rating.total() <= 0).then(|| {
        let message = format!(
            "That cannot be done: {} leaves no chance.",
            rating.working()
        );
        forbidden(call.usage.rule, message, hint)
    })
}
