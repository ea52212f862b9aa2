//! Finding names among words that have no quotes round them.

use std::collections::BTreeSet;

use crate::{Cast, Character, CharacterId, Decided, Viewer, names};

/// The most words in a name that is typed without quotes.
const MAX_WORDS: usize = 6;

/// How much of a name was typed. Each is likelier to be a coincidence than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Typed {
    /// All of it, an id, or a group's stem.
    Name,
    Words,
    Letters,
}

/// Some words that mean one character, or a numbered group.
#[derive(Clone, Debug)]
pub(crate) struct Mention<'a> {
    pub text: String,
    pub words: usize,
    pub who: Vec<&'a Character>,
    pub typed: Typed,
}

impl Mention<'_> {
    pub fn is_of(&self, who: CharacterId) -> bool {
        matches!(self.who[..], [only] if only.id == who)
    }
}

impl Cast {
    /// Every way in which `words` begin with a name that `viewer` knows, the longest first.
    pub(crate) fn mentions<'a>(&'a self, words: &[&str], viewer: &Viewer) -> Vec<Mention<'a>> {
        let mut found = Vec::new();
        for length in 1..=words.len().min(MAX_WORDS) {
            let text = words[..length].join(" ");
            let group = self.group(&text, viewer);
            let (typed, who) = match (&group[..], &self.fitting(&text, viewer)[..]) {
                // More words cannot fit where fewer did not.
                ([], []) => break,
                ([], &[only]) => (how_much_of(&text, only), vec![only]),
                ([], _) => continue,
                _ => (Typed::Name, group),
            };
            let words = length;
            found.push(Mention {
                text,
                words,
                who,
                typed,
            });
        }
        found.reverse();
        found
    }

    /// The names that `words` begin with, each as long as it can be.
    pub(crate) fn run_of_names<'a>(&'a self, words: &[&str], viewer: &Viewer) -> Vec<Mention<'a>> {
        let (mut run, mut rest) = (Vec::new(), words);
        while let Some(longest) = self.mentions(rest, viewer).into_iter().next() {
            rest = &rest[longest.words..];
            run.push(longest);
        }
        run
    }

    /// Like [`resolve_group`](Self::resolve_group), for a phrase that may hold several names.
    pub fn resolve_phrase(&self, text: &str, viewer: &Viewer) -> Decided<Vec<CharacterId>> {
        self.resolve_group(text, viewer).or_else(|refusal| {
            let words = Vec::from_iter(text.split_whitespace().take(MAX_NAMED_WORDS + 1));
            let run = self.run_of_names(&words, viewer);
            let used: usize = run.iter().map(|name| name.words).sum();
            match words.get(used) {
                Some(stray) if used > 0 => self.resolve(stray, viewer).and(Err(refusal)),
                None if (1..=MAX_NAMED_WORDS).contains(&used) && are_a_list(&run) => {
                    Ok(members(&run).iter().map(|found| found.id).collect())
                }
                _ => Err(refusal),
            }
        })
    }

    /// The one character whom a seat plays, not counting that character's followers.
    pub(crate) fn only_character_of(&self, viewer: &Viewer) -> Option<&Character> {
        let played = viewer.characters.iter().filter_map(|&id| self.anywhere(id));
        let mut leaders = played.filter(|found| {
            (found.master).is_none_or(|master| !viewer.characters.contains(&master))
        });
        leaders.next().filter(|_| leaders.next().is_none())
    }
}

/// The most words that are searched for names. Each search goes through the whole cast.
pub(crate) const MAX_NAMED_WORDS: usize = 200;

/// Whether some mentions can be taken for a list. A few letters of each would let one unknown name,
/// such as `Iron Man`, pass for Ironclad and Manta.
pub(crate) fn are_a_list(run: &[Mention]) -> bool {
    run.len() < 2 || run.iter().all(|name| name.typed <= Typed::Words)
}

/// Everyone mentioned, once each.
pub(crate) fn members<'a>(run: &[Mention<'a>]) -> Vec<&'a Character> {
    let mut seen = BTreeSet::new();
    let all = run.iter().flat_map(|name| name.who.iter().copied());
    all.filter(|found| seen.insert(found.id)).collect()
}

fn how_much_of(text: &str, found: &Character) -> Typed {
    let (typed, name) = (names::fold(text), found.folded_name());
    if typed == name || typed.starts_with('@') {
        Typed::Name
    } else if format!(" {name} ").contains(&format!(" {typed} ")) {
        Typed::Words
    } else {
        Typed::Letters
    }
}
