//! Attacks that nobody aims: falling objects (GH-ENV-02, GH-ENV-03) and collisions (GH-ENV-07).

use longbox_rules::{Decided, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, forms};
use crate::proto::{Hits, Layer, Quality, ResponseResult, ResponseSettled, ThrownClearRolled};
use crate::rules::harm::{self, Reduction, push_back};
use crate::rules::touch;
use crate::stats::hooks::attack::Protection;
use crate::stats::hooks::response::Response;
use crate::stats::missiles;

/// What it takes to move out from under something, and to knock another clear of it (GH-R84).
pub const STEPPING_ASIDE: Frames = Frames::ONE;
pub const RESCUING: Frames = Frames::ACTION;

/// Whether something was seen so early that `response` simply avoids it (GH-ENV-02).
pub fn is_escaped_by(attack: &AttackInFlight, response: &Response) -> bool {
    forms::has_quality(&attack.form, Quality::SeenComing)
        && (response.time)(attack) > Frames::NONE
        && !response.is_always_attempted
}

/// Settles a response that needs no roll.
pub fn escape(cx: &mut Checking, attack: &AttackInFlight) {
    let settled = ResponseSettled {
        attack: attack.id,
        result: ResponseResult::Avoided.into(),
    };
    cx.record(settled, |_| {
        Telling::detail([attack.target], "in time", "it succeeds with no roll")
    });
}

/// Push-back from a vehicle may throw the victim out of its path: a dodge with no modifiers.
pub const THROWN_CLEAR: Protection = Protection {
    layer: Layer::Response,
    apply: roll_to_be_thrown_clear,
};

fn roll_to_be_thrown_clear(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let runs_over =
        harm.qualities.contains(&Quality::RunsOver) && touch::proof_against(cx, harm).is_none();
    if !runs_over || harm.damage.htk == 0 || push_back::metres(cx, harm) == 0 {
        return Ok(());
    }
    let face = cx.roll(harm.victim, "thrown clear", 1, 6)?.total();
    let class = Sum::of("WC", -missiles::HAZARD_CLASS);
    let roll = class.check(face.unsigned_abs());
    let (total, clear) = (roll.total, roll.total >= 2);
    let rolled = ThrownClearRolled {
        harm: harm.id,
        roll: Some(roll),
        clear,
    };
    cx.record(rolled, |_| {
        let verdict = if clear { "thrown clear" } else { "run over" };
        let text = format!("{face}{class} = {total}, needs 2: {verdict}");
        Telling::detail([harm.victim], "collision", text)
    });
    if clear {
        let reduction = Reduction {
            layer: Layer::Response,
            cause: "thrown clear",
            working: "halves the HTK",
            after: Hits {
                htk: harm.damage.htk / 2,
                ..harm.damage
            },
            eases_push_back: false,
        };
        harm::reduce(cx, harm, reduction);
    }
    Ok(())
}
