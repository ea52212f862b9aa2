//! Secret identities, which a character's own side does not know unless they are shared.
//!
//! One is written as a particular, or as a labelled part of the notes. A particular is kept here and
//! not on the game's sheet, since every event that rewrites a sheet holds all of it.

use longbox_proto::v1::SecretIdentity;

use crate::{CharacterId, GameState, Secrecy, Table, names};

/// The labels of an identity that hold neither `identity` nor `secret`.
const OTHER_LABELS: [[&str; 2]; 4] = [
    ["real", "name"],
    ["true", "name"],
    ["civilian", "name"],
    ["alter", "ego"],
];

/// Whether a particular's key, or a label in the notes, is that of a secret identity.
pub fn is_label(label: &str) -> bool {
    let label = names::fold(label);
    let words = label.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let joined = words.concat();
    !words.contains(&"public")
        && (joined.contains("identit")
            || joined.starts_with("secret") && !joined.starts_with("secretar")
            || OTHER_LABELS
                .iter()
                .any(|other| joined.contains(&other.concat())))
}

/// A particular's key and text, with a two-word label made whole if it was typed without quotes.
/// Otherwise `real name Ada` would be published, as the `real` of someone.
pub fn rejoined<'a>(key: &str, text: &'a str) -> (String, &'a str) {
    let (word, rest) = text.trim_start().split_once(' ').unwrap_or((text, ""));
    let bare = |word: &str| names::fold(word.trim_matches(|c: char| !c.is_alphanumeric()));
    let (first, second) = (bare(key), bare(word));
    if OTHER_LABELS.contains(&[&first, &second]) {
        (format!("{first} {second}"), rest)
    } else {
        (key.to_owned(), text)
    }
}

/// Notes without the parts that give an identity. A part runs to a semicolon or the end of a line.
pub(crate) fn left_out_of(notes: &str) -> String {
    let gives_one = |part: &str| {
        let part = part.replace(" - ", ":").replace(" is ", ":");
        let mut labels = part.split([':', '=', '–', '—']).rev().skip(1);
        labels.any(|label| label.split([',', '.']).any(is_label))
    };
    let parts = notes.split_inclusive([';', '\n']);
    let kept = String::from_iter(parts.filter(|part| !gives_one(part)));
    if kept == notes {
        return kept;
    }
    kept.trim_matches([';', '\n', ' ']).to_owned()
}

pub(crate) fn secrecy(who: CharacterId, identity: &SecretIdentity) -> Secrecy {
    if identity.shared {
        Secrecy::Sheet(who)
    } else {
        Secrecy::Player(who)
    }
}

impl<G: GameState> Table<G> {
    /// Who may know a character's identity.
    pub(crate) fn identity_secrecy(&self, who: CharacterId) -> Secrecy {
        (self.cast.get(who)).map_or(Secrecy::Player(who), |found| secrecy(who, &found.identity))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_of_two_words_needs_no_quotes() {
        for (key, text, whole, rest) in [
            ("real", "name Ada Pell", "real name", "Ada Pell"),
            ("“True", "name” Ada", "true name", "Ada"),
            ("alter", "ego", "alter ego", ""),
            ("real", "estate agent", "real", "estate agent"),
        ] {
            assert_eq!(rejoined(key, text), (whole.to_owned(), rest));
        }
    }

    #[test]
    fn only_the_parts_that_give_an_identity_are_left_out() {
        for (notes, left) in [
            (
                "Tall; Secret identity: Ada Pell; likes cats",
                "Tall; likes cats",
            ),
            ("Real Name - Ada\nAge: 30", "Age: 30"),
            ("Tall; Secret identity is Ada", "Tall"),
            ("Age: 30, alter-ego = Ada", ""),
            ("Public identity: Mayor Pell", "Public identity: Mayor Pell"),
            (
                "Secretary: Bob; doubts her identity;",
                "Secretary: Bob; doubts her identity;",
            ),
        ] {
            assert_eq!(left_out_of(notes), left);
        }
    }
}
