//! The flags that every game's `damage` has, for a bomb or a fire.

use crate::input::Decided;
use crate::verbs::{Arg, Words};

/// The most Rounds for which damage goes on, so that no wait has to roll without end.
const MAX_ROUNDS: u32 = 100;

/// What does the damage.
pub const FROM: Arg = Arg::flag(
    "from",
    "CAUSE",
    "What does it, such as a bomb; protection then counts",
);
/// For how long.
pub const ROUNDS: Arg<u32> = Arg::flag(
    "rounds",
    "N",
    "Do it now and as each Round begins, N times in all",
)
.between("The Rounds", 1, MAX_ROUNDS as i64);
/// For as long as may be.
pub const EVERY_ROUND: Arg<bool> = Arg::switch(
    "every-round",
    "The same until `effect end CAUSE --on NAME`, for at most 100 Rounds",
);
/// Past every protection.
pub const EXACT: Arg<bool> = Arg::switch(
    "exact",
    "No protection counts, even against dice or a cause",
);

/// Whether a line has any of these flags.
pub fn has_any(words: &Words) -> bool {
    words.has(&FROM) || words.has(&ROUNDS) || words.has(&EVERY_ROUND) || words.has(&EXACT)
}

/// How many times the damage is done; 0 if the line does not say.
pub fn rounds(words: &Words) -> Decided<u32> {
    match (words.get(&ROUNDS)?, words.has(&EVERY_ROUND)) {
        (Some(rounds), _) => ROUNDS.checked(rounds),
        (None, true) => Ok(MAX_ROUNDS),
        (None, false) => Ok(0),
    }
}
