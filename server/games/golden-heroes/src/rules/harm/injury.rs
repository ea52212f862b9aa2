//! Taking damage off a character's hits.

use longbox_rules::{CharacterId, Secrecy, Telling};

use super::{conditions, extra_hits};
use crate::model::Decision;
use crate::model::limits::MAX_HITS;
use crate::proto::{DamageTaken, Hits, Stat};
use crate::stats::derive::Stats;
use crate::text::harm;

/// Takes `damage` off a character, and brings their conditions up to date. `harm` is the id of the
/// harm that it comes from, or 0.
pub fn wound(cx: &mut Decision, who: CharacterId, damage: Hits, harm: u32) {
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
    let sequel = cx.game.harms.get(harm).and_then(|harm| harm.sequel);
    let least_htk = if sequel.is_some_and(|sequel| sequel.spares_life) {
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
    let gained = now.difference(&victim.character.conditions);
    let news: String = gained
        .map(|&new| format!(", {}", harm::condition(new)))
        .collect();
    let plain = if after == before && own == damage {
        "unhurt"
    } else {
        "hurt"
    };
    let figures = changes(before, after).unwrap_or_else(|| plain.to_owned());
    let telling = Telling::detail([who], cx.name(who), format!("{figures}{news}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, format!("{plain}{news}"));
    let taken = DamageTaken {
        character: who.0,
        harm,
        damage: Some(damage),
        before: Some(before),
        after: Some(after),
    };
    cx.record(taken, telling);
    let text = format!("{} is {}", cx.name(who), harm::conditions(&now));
    conditions::record(cx, who, now, Telling::bookkeeping([who], text));
}

/// `HTC 20 → 7, HTK 20 → 18`, if either changed.
pub fn changes(before: Hits, after: Hits) -> Option<String> {
    let both = [
        ("HTC", before.htc, after.htc),
        ("HTK", before.htk, after.htk),
    ];
    let changed: Vec<String> = (both.iter())
        .filter(|(_, before, after)| before != after)
        .map(|(hits, before, after)| format!("{hits} {before} → {after}"))
        .collect();
    (!changed.is_empty()).then(|| changed.join(", "))
}
