//! Finding a name from a part of it.

use super::names::{choose, key, shown, suggest};
use crate::{Decided, Reason, Refusal};

/// How some typed words fit a name. Each is a worse fit than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// They are the name.
    Whole,
    /// They begin it.
    Start,
    /// They are some of its later words.
    Words,
    /// They begin one of its later words.
    StartOfWord,
}

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '-' | '_')
}

/// How `typed` fits `name`, if at all. Both are folded.
pub fn fit(typed: &str, name: &str) -> Option<Fit> {
    if typed.is_empty() {
        return None;
    }
    if let Some(rest) = name.strip_prefix(typed) {
        return Some(if rest.is_empty() {
            Fit::Whole
        } else {
            Fit::Start
        });
    }
    // Lines are full of numbers, and the 2 in `Guard 2` must not capture them.
    if typed.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let later_words = name.match_indices(is_gap).map(|(gap, _)| &name[gap + 1..]);
    let fits = later_words.filter_map(|words| {
        Some(match words.strip_prefix(typed)?.chars().next() {
            Some(next) if !is_gap(next) => Fit::StartOfWord,
            _ => Fit::Words,
        })
    });
    fits.min()
}

/// The items that share the least rank. One with no rank is left out.
pub fn best<T, K: Ord + Copy>(
    items: impl IntoIterator<Item = T>,
    rank: impl Fn(&T) -> Option<K>,
) -> Vec<T> {
    let ranked = Vec::from_iter(items.into_iter().filter_map(|it| Some((rank(&it)?, it))));
    let least = ranked.iter().map(|(rank, _)| *rank).min();
    let best = ranked.into_iter().filter(|(rank, _)| Some(*rank) == least);
    best.map(|(_, item)| item).collect()
}

/// Like [`choose`], for names that people make up: any part that fits only one name will do.
///
/// The refusal lists `candidates`, so give only those that the asker may know of.
pub fn pick<K: AsRef<str>, T>(
    what: &str,
    word: &str,
    candidates: impl IntoIterator<Item = (K, T)>,
) -> Decided<T> {
    let (all, wanted) = (Vec::from_iter(candidates), key(word));
    let names = all.iter().map(|(name, _)| name.as_ref());
    let mut fitting = best(names, |name| fit(&wanted, &key(name)));
    fitting.dedup_by_key(|name| key(name));
    let meant = match fitting[..] {
        [] => word.to_owned(),
        [only] => only.to_owned(),
        _ => return Err(ambiguous(word, &fitting)),
    };
    choose(what, &meant, all)
}

/// The refusal of a word that fits several names.
pub fn ambiguous(word: &str, fitting: &[&str]) -> Refusal {
    let message = format!("{} fits more than one name.", shown(word));
    Refusal::new(Reason::AmbiguousName, message, suggest("", fitting))
        .about_word(word)
        .listing(fitting)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_fit_wins_and_a_tie_is_refused() {
        let names = ["Big Ben", "Old Benjamin", "Big Al", "Al", "Guard 2"];
        let picked = |word| pick("name", word, names.map(|it| (it, it))).map_err(|no| no.reason);
        assert_eq!(picked("al"), Ok("Al"));
        assert_eq!(picked("ben"), Ok("Big Ben"));
        assert_eq!(picked("benj"), Ok("Old Benjamin"));
        assert_eq!(picked("big a"), Ok("Big Al"));
        assert_eq!(picked("big"), Err(Reason::AmbiguousName));
        for unknown in ["", "2", "jamin"] {
            assert_eq!(picked(unknown), Err(Reason::UnknownChoice), "{unknown}");
        }
    }
}
