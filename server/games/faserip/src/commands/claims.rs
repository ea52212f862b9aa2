//! What a player may state of a roll, and the server cannot check.

use longbox_rules::Claims;

use crate::proto::Manner;
use crate::stats::attack::Means;

pub fn shift(columns: i32, claims: &mut Claims) {
    claims.modifier(columns, "CS");
}

pub fn attack(manner: &Manner, means: Means, claims: &mut Claims) {
    claims.helping(means == Means::Throw, "something to throw");
    claims.helping(means == Means::Psyche, "a mental attack with no power");
    shift(manner.shift, claims);
    for (shelter, showing) in [
        ("cover", manner.percent_past_cover),
        ("concealment", manner.percent_past_concealment),
    ] {
        let percent = showing.unwrap_or(100);
        claims.hindering(
            percent < 100,
            format_args!("{percent}% showing past {shelter}"),
        );
    }
}
