//! How many extra hits a character's powers give.

use crate::proto::Hits;
use crate::stats::derive::Stats;
use crate::stats::powers;

/// As many as the character's powers give, whether or not those are at work.
pub fn most(owner: Stats) -> Hits {
    let held = owner.character.sheet.powers.iter();
    total(held.filter_map(|held| Some((powers::named(&held.name)?.stats.extra_hits)(held))))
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
