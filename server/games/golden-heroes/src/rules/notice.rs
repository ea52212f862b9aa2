//! Being overlooked by foes, and giving oneself away.

use longbox_rules::{CharacterId, Refusal};

use crate::model::Checking;
use crate::stats::derive::Stats;

/// Why `foe` cannot single out `target`, who is so many metres off.
pub fn objection(foe: Stats, target: CharacterId, metres: i32) -> Option<Refusal> {
    let target = Stats::of(foe.table, target);
    let is_detected = || (foe.powers()).any(|(power, held)| (power.attack.detects)(held, metres));
    (target.powers())
        .find_map(|(power, _)| (power.defence.escapes_notice)(target))
        .filter(|_| !is_detected())
}

/// Tells a character's powers that they have attacked, in whatever way.
pub fn draw(cx: &mut Checking, attacker: CharacterId) {
    let powers = Stats::of(cx, attacker).powers();
    let hooks = powers.filter_map(|(power, _)| power.attack.after_own_hostility);
    for follow_up in Vec::from_iter(hooks) {
        follow_up(cx, attacker);
    }
}
