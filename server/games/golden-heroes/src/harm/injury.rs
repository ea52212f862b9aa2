//! Taking damage off a character's hits.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use super::{conditions, extra_hits};
use crate::Decision;
use crate::figures::Figures;
use crate::proto::{Damage, DamageTaken, Hits, Stat};

/// Hits lie within this of 0.
pub const MAX_HITS: i32 = 9999;

pub const DAMAGE: Verb = Verb {
    name: "damage",
    takes: "NAME...",
    flags: &[
        Flag::value("htc", "N", "Hits to Coma"),
        Flag::value("htk", "N", "Hits to Kill"),
    ],
    summary: "Take off exactly this much, past every protection",
    example: "damage Stalker --htc 8 --htk 2",
    reads: Reads::Command(|words| {
        let order = Damage {
            character: words.rest(0),
            htc: words.number("htc")?.unwrap_or(0),
            htk: words.number("htk")?.unwrap_or(0),
        };
        // Before the name is looked up, or `damage Stalker 10` would be taken for a wrong name.
        if !words.has("htc") && !words.has("htk") {
            return Err(no_damage());
        }
        Ok(order.into())
    }),
};

fn no_damage() -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        "No damage is given.",
        "Give --htc N, --htk N or both.",
    )
}

pub fn decide_damage(cx: &mut Decision, order: &Damage) -> Decided {
    let who = cx.character(&order.character)?;
    let damage = Hits {
        htc: Refusal::unless_within("HTC damage", order.htc, 0, MAX_HITS)?,
        htk: Refusal::unless_within("HTK damage", order.htk, 0, MAX_HITS)?,
    };
    if damage == Hits::default() {
        return Err(no_damage());
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} takes damage", cx.name(who)),
    ));
    wound(cx, who, damage, 0);
    Ok(())
}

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
    let victim = Figures::of(cx, who);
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
        .map(|&new| format!(", {}", conditions::name(new)))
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
    let text = format!("{} is {}", cx.name(who), conditions::list(&now));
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
