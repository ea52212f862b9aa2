//! Combat Responses: what the target of a hit can do about it.

pub mod allowed;
mod autoparry;
pub mod dodge;
pub mod intercept;
mod parry;
mod price;

use longbox_rules::Decided;

pub use price::Price;

use crate::attack::AttackInFlight;
use crate::figures::Figures;
use crate::harm::HarmInFlight;
use crate::proto::{ResponseResult, ResponseStep};
use crate::time::Frames;
use crate::{Decision, Table, holds, powers};

/// The responses that need no power.
pub const COMMON: &[Response] = &[
    dodge::DODGE,
    parry::PARRY,
    holds::resist::RESIST,
    allowed::REFINED,
    allowed::IMPROVISE,
    intercept::CATCH,
    intercept::SHATTER,
    intercept::PUNCH_HOLE,
    autoparry::AUTOPARRY,
    TAKE,
];

/// The hint for a response that is refused.
pub const SEE_OPTIONS: &str = "`status` shows the responses on offer; `take` is always one.";

/// One Combat Response. Write those fields that differ from [`TAKE`].
pub struct Response {
    /// The keyword that chooses it, which is stored in the log.
    pub name: &'static str,
    /// For `help`.
    pub summary: &'static str,
    /// Follows the target's name in a headline.
    pub does: &'static str,
    /// What may follow the keyword. It is listed on the prompt if it can be made without them.
    pub parameters: &'static [&'static str],
    /// What it would do with these arguments, or the rule against it. The target's player reads both.
    pub consider: fn(&Table, &AttackInFlight, &[String]) -> Decided<String>,
    /// The time that it takes, before free responses are allowed for.
    pub time: fn(&AttackInFlight) -> Frames,
    /// The further time that these arguments call for, as in picking something up.
    pub preparation: fn(&Table, &AttackInFlight, &[String]) -> Frames,
    /// Makes it, once it has been considered and paid for. Damage has yet to be rolled.
    pub attempt: fn(&mut Decision, &AttackInFlight, &[String]) -> Decided,
    /// Reduces the harm, if the attack still connects.
    pub soften: fn(&mut Decision, &AttackInFlight, &HarmInFlight) -> Decided,
}

/// Doing nothing, which is always allowed.
pub const TAKE: Response = Response {
    name: "take",
    summary: "Take a blow without responding",
    does: "takes the blow",
    parameters: &[],
    consider: |_, _, _| Ok("Take the blow".to_owned()),
    time: |_| Frames::NONE,
    preparation: |_, _, _| Frames::NONE,
    attempt: |_, _, _| Ok(()),
    soften: |_, _, _| Ok(()),
};

/// The responses that a character knows.
pub fn of(target: Figures) -> impl Iterator<Item = &'static Response> {
    (COMMON.iter()).chain(target.powers().flat_map(|(power, _)| power.responses))
}

pub fn named(name: &str) -> Option<&'static Response> {
    let from_powers = powers::ALL.iter().flat_map(|power| power.responses);
    (COMMON.iter().chain(from_powers)).find(|response| response.name == name)
}

/// What a response roll gives from the total `least` up.
fn step(least: i32, result: ResponseResult) -> ResponseStep {
    ResponseStep {
        least,
        result: result.into(),
    }
}
