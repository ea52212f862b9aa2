//! The chance that a power may give its owner of escaping harm or a mishap altogether (GH-R44).

use longbox_rules::{CharacterId, Decided};

use super::{Reduction, reduce};
use crate::model::Decision;
use crate::model::harm::HarmInFlight;
use crate::proto::{Hits, Layer};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Protection;

/// The harm never arrives, so it wears down no force field and leaves no critical.
pub const PROTECTION: Protection = Protection {
    layer: Layer::Response,
    apply: |cx, harm| {
        if !harm.escape_is_settled && harm.threatens() {
            averts(cx, harm)?;
        }
        Ok(())
    },
};

/// Rolls for a character to escape whatever is about to befall them, if they have any chance.
pub fn is_escaped_by(cx: &mut Decision, who: CharacterId) -> Decided<bool> {
    let escape = (Stats::of(cx, who).powers()).find_map(|(power, _)| power.defence.escapes_mishap);
    escape.map_or(Ok(false), |escape| escape(cx, who))
}

/// Rolls for the victim of harm to escape it, and if they do leaves nothing of it.
pub fn averts(cx: &mut Decision, harm: &HarmInFlight) -> Decided<bool> {
    let escaped = is_escaped_by(cx, harm.victim)?;
    if escaped {
        let reduction = Reduction {
            layer: Layer::Response,
            cause: "luck",
            working: "nothing comes of it",
            after: Hits::default(),
            eases_push_back: true,
        };
        reduce(cx, harm, reduction);
    }
    Ok(escaped)
}
