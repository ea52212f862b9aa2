//! The extra hits of a giant form. They are lost first, healed last, and stay lost in any form
//! (GH-POW-growth).

use longbox_rules::{CharacterId, Correction, Decided, Refusal, Secrecy, Telling};

use crate::model::Checking;
use crate::proto::{ExtraHitsChanged, Hits};
use crate::stats::derive::Stats;
use crate::stats::extra_hits;
use crate::text::harm;

/// Those that stand between the character and damage now.
pub fn at_hand(owner: Stats) -> Hits {
    let at_work = extra_hits::total(
        owner
            .powers()
            .map(|(power, held)| (power.stats.extra_hits)(held)),
    );
    extra_hits::less(at_work, owner.character.extra_hits_lost)
}

/// Takes what it can of `damage` off the extra hits, and returns the rest.
pub fn absorb(cx: &mut Checking, who: CharacterId, damage: Hits) -> Hits {
    let victim = Stats::of(cx, who);
    let rest = extra_hits::less(damage, at_hand(victim));
    let lost = extra_hits::total([
        victim.character.extra_hits_lost,
        extra_hits::less(damage, rest),
    ]);
    set_lost(cx, who, lost);
    rest
}

/// Gives back as many as `gain`.
pub fn heal(cx: &mut Checking, who: CharacterId, gain: Hits) {
    set_lost(
        cx,
        who,
        extra_hits::less(cx.game.character(who).extra_hits_lost, gain),
    );
}

/// Decides `set` for one kind of them.
pub fn correct(
    cx: &mut Checking,
    who: CharacterId,
    kind: fn(&mut Hits) -> &mut i32,
    key: &str,
    value: Correction,
) -> Decided {
    let owner = Stats::of(cx, who);
    let (most, mut lost) = (
        *kind(&mut extra_hits::most(owner)),
        owner.character.extra_hits_lost,
    );
    let left = value.number(key, (most - *kind(&mut lost)).max(0))?;
    *kind(&mut lost) = most - Refusal::unless_within(key, left, 0, most)?;
    set_lost(cx, who, lost);
    Ok(())
}

fn set_lost(cx: &mut Checking, who: CharacterId, lost: Hits) {
    let owner = Stats::of(cx, who);
    let (most, before) = (extra_hits::most(owner), owner.character.extra_hits_lost);
    if lost == before {
        return;
    }
    let changed = ExtraHitsChanged {
        character: who.0,
        lost_before: Some(before),
        lost_after: Some(lost),
    };
    cx.record(changed, |_| {
        let text = harm::changes(extra_hits::less(most, before), extra_hits::less(most, lost))
            .unwrap_or_default();
        Telling::detail([who], "extra hits", text).seen_by(Secrecy::Sheet(who))
    });
}
