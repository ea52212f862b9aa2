//! Taking damage off a character's hits.

use longbox_rules::{CharacterId, Telling};

use super::{conditions, extra_hits};
use crate::model::Checking;
use crate::model::limits::MAX_HITS;
use crate::proto::{DamageTaken, Hits, Quality, Stat};
use crate::stats::derive::Stats;
use crate::text::harm;

/// Takes `damage` off a character, and brings their conditions up to date. `harm` is the id of the
/// harm that it comes from, or 0.
pub fn wound(cx: &mut Checking, who: CharacterId, damage: Hits, harm: u32) {
    // A robot has no HTC to lose (GH-NPC-06).
    let htc = if cx.game.character(who).sheet.robot {
        0
    } else {
        damage.htc
    };
    let damage = Hits { htc, ..damage };
    let own = extra_hits::absorb(cx, who, damage);
    let victim = Stats::of(cx, who);
    let before = victim.character.hits;
    // HTC stops at minus Vigour, and the rest comes off HTK (GH-INJ-04).
    let floor = before.htc.min(-victim.get(Stat::Vigour));
    let cause = cx.game.harms.get(harm);
    let sequel = cause.as_ref().and_then(|harm| harm.sequel);
    let least_htk = if cause.is_some_and(|harm| harm.qualities.contains(&Quality::Illusory)) {
        before.htk
    } else if sequel.is_some_and(|sequel| sequel.spares_life) {
        before.htk.min(0)
    } else {
        -MAX_HITS
    };
    let overflow = (floor - (before.htc - own.htc)).max(0);
    let after = Hits {
        htc: before.htc - own.htc + overflow,
        htk: (before.htk - own.htk - overflow).max(least_htk),
    };

    let now = conditions::at(victim.character, after);
    let is_hurt = after != before || own != damage;
    let taken = DamageTaken {
        character: who.0,
        harm,
        damage: Some(damage),
        before: Some(before),
        after: Some(after),
    };
    cx.record(taken, |table| harm::wound(table, who, after, now, is_hurt));
    conditions::record(cx, who, now, |table| {
        Telling::bookkeeping(
            [who],
            format!("{} is {}", table.name(who), harm::conditions(now)),
        )
    });
}
