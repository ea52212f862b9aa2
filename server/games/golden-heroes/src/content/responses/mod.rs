//! Combat Responses: what the target of a hit can do about it.

pub mod allowed;
pub mod autoparry;
pub mod dodge;
pub mod intercept;
pub mod parry;
pub mod resist;
pub mod step_aside;

use crate::proto::{ResponseResult, ResponseStep};
use crate::stats::hooks::response::{Response, TAKE};

/// The responses that need no power.
pub const COMMON: &[Response] = &[
    dodge::DODGE,
    parry::PARRY,
    resist::RESIST,
    allowed::REFINED,
    allowed::IMPROVISE,
    intercept::CATCH,
    intercept::SHATTER,
    intercept::PUNCH_HOLE,
    autoparry::AUTOPARRY,
    step_aside::STEP_ASIDE,
    TAKE,
];

/// What a response roll gives from the total `least` up.
pub fn step(least: i32, result: ResponseResult) -> ResponseStep {
    ResponseStep {
        least,
        result: result.into(),
    }
}
