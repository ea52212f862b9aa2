//! Being overlooked, which Shrink and hiding in shadows share (GH-R63).

use longbox_rules::{CharacterId, Refusal};

use crate::forbidden;
use crate::model::Checking;
use crate::model::effect_key::EffectKey;
use crate::rules::effects;
use crate::stats::derive::Stats;

/// Foes have yet to see them. The referee ends it for one who is detected.
pub const UNNOTICED: EffectKey = EffectKey::new("unnoticed");

pub fn end(cx: &mut Checking, who: CharacterId) {
    effects::end_on(cx, who, UNNOTICED);
}

/// `why` follows the name of whoever is overlooked.
pub fn refusal(owner: Stats, rule: &str, why: &str) -> Refusal {
    forbidden(
        rule,
        format!("{} {why}.", owner.table.name(owner.who)),
        "They give themselves away by attacking; the referee can `effect end unnoticed` sooner.",
    )
}
