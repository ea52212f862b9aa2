//! The extra hits of a giant form. They are lost first, healed last, and stay lost in any form
//! (GH-POW-growth).

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, Vitals, names};

use super::injury;
use crate::figures::Figures;
use crate::proto::{ExtraHitsChanged, Hits};
use crate::{Decision, powers};

/// As many as the character's powers give, whether or not those are at work.
fn most(owner: Figures) -> Hits {
    let held = owner.character.sheet.powers.iter();
    total(held.filter_map(|held| Some((powers::named(&held.name)?.extra_hits)(held))))
}

/// Those that stand between the character and damage now.
pub fn at_hand(owner: Figures) -> Hits {
    let at_work = total(owner.powers().map(|(power, held)| (power.extra_hits)(held)));
    less(at_work, owner.character.extra_hits_lost)
}

/// Takes what it can of `damage` off the extra hits, and returns the rest.
pub fn absorb(cx: &mut Decision, who: CharacterId, damage: Hits) -> Hits {
    let victim = Figures::of(cx, who);
    let rest = less(damage, at_hand(victim));
    let lost = total([victim.character.extra_hits_lost, less(damage, rest)]);
    set_lost(cx, who, lost);
    rest
}

/// Gives back as many as `gain`.
pub fn heal(cx: &mut Decision, who: CharacterId, gain: Hits) {
    set_lost(cx, who, less(cx.game.character(who).extra_hits_lost, gain));
}

/// Decides `set` for one kind of them.
pub fn correct(
    cx: &mut Decision,
    who: CharacterId,
    kind: fn(&mut Hits) -> &mut i32,
    key: &str,
    value: &str,
) -> Decided {
    let owner = Figures::of(cx, who);
    let (most, mut lost) = (*kind(&mut most(owner)), owner.character.extra_hits_lost);
    *kind(&mut lost) = most - Refusal::unless_within(key, names::number(key, value)?, 0, most)?;
    set_lost(cx, who, lost);
    Ok(())
}

fn set_lost(cx: &mut Decision, who: CharacterId, lost: Hits) {
    let owner = Figures::of(cx, who);
    let (most, before) = (most(owner), owner.character.extra_hits_lost);
    if lost == before {
        return;
    }
    let text = injury::changes(less(most, before), less(most, lost)).unwrap_or_default();
    let changed = ExtraHitsChanged {
        character: who.0,
        lost_before: Some(before),
        lost_after: Some(lost),
    };
    cx.record(
        changed,
        Telling::detail([who], "extra hits", text).seen_by(Secrecy::Sheet(who)),
    );
}

pub fn show(owner: Figures, vitals: &mut Vitals) {
    let most = most(owner);
    if most != Hits::default() {
        let left = less(most, owner.character.extra_hits_lost);
        vitals.track("extra-htc", "Extra HTC", left.htc, most.htc);
        vitals.track("extra-htk", "Extra HTK", left.htk, most.htk);
    }
}

/// `hits` less `taken`, and no less than none.
pub fn less(hits: Hits, taken: Hits) -> Hits {
    Hits {
        htc: (hits.htc - taken.htc).max(0),
        htk: (hits.htk - taken.htk).max(0),
    }
}

pub fn total(all: impl IntoIterator<Item = Hits>) -> Hits {
    all.into_iter().fold(Hits::default(), |sum, hits| Hits {
        htc: sum.htc + hits.htc,
        htk: sum.htk + hits.htk,
    })
}
