//! Secret identities, which a character's own side does not know unless they are shared.
//!
//! One is written as a particular, or as a labelled part of the notes. A particular is kept here and
//! not on the game's sheet, since every event that rewrites a sheet holds all of it.

use longbox_proto::v1::{IdentityDetail, SecretIdentity, ShareIdentity, SheetNotesWritten};

use crate::{CharacterId, Decided, Decision, Game, Refusal, Secrecy, Table, Telling, names};

const MAX_DETAILS: usize = 50;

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

/// Notes without the parts that give an identity. A part runs to a semicolon or the end of a line.
pub(crate) fn left_out_of(notes: &str) -> String {
    let gives_one = |part: &str| {
        let part = part.replace(" - ", ":");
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

fn secrecy(who: CharacterId, identity: &SecretIdentity) -> Secrecy {
    if identity.shared {
        Secrecy::Sheet(who)
    } else {
        Secrecy::Player(who)
    }
}

impl<G: Game> Table<G> {
    /// Who may know a character's identity.
    pub(crate) fn identity_secrecy(&self, who: CharacterId) -> Secrecy {
        (self.roster.get(who)).map_or(Secrecy::Player(who), |found| secrecy(who, &found.identity))
    }
}

impl<G: Game> Decision<'_, G> {
    /// Writes down a particular whose key [is that of an identity](is_label); no text rubs it out.
    pub fn write_identity(
        &mut self,
        who: CharacterId,
        key: &str,
        text: &str,
        telling: Telling,
    ) -> Decided {
        let identity = self.identity_with(who, key, text);
        Refusal::unless_within(
            "The number of an identity's details",
            identity.details.len(),
            0,
            MAX_DETAILS,
        )?;
        self.record_identity(who, identity, telling);
        Ok(())
    }

    /// Takes over such a particular from a sheet that older rules wrote it on.
    pub fn take_over_identity(&mut self, who: CharacterId, key: &str, text: &str) {
        let telling = Telling::bookkeeping([who], format!("their {key} is kept apart"));
        self.record_identity(who, self.identity_with(who, key, text), telling);
    }

    /// Decides `identity share` and `identity hide`.
    pub(crate) fn share_identity(&mut self, order: &ShareIdentity) -> Decided {
        let who = self.character(&order.character)?;
        let text = match order.shared {
            true => "is shown to all who see their sheet",
            false => "is kept to their player and the referee",
        };
        let identity = SecretIdentity {
            shared: order.shared,
            ..self.identity_of(who)
        };
        let text = format!("{}'s secret identity {text}", self.name(who));
        let telling = Telling::headline([who], &text).or_else(Secrecy::Sheet(who), text);
        self.record_identity(who, identity, telling);
        Ok(())
    }

    fn identity_of(&self, who: CharacterId) -> SecretIdentity {
        (self.roster.get(who))
            .map(|found| found.identity.clone())
            .unwrap_or_default()
    }

    fn identity_with(&self, who: CharacterId, key: &str, text: &str) -> SecretIdentity {
        let mut identity = self.identity_of(who);
        identity.details.retain(|earlier| earlier.key != key);
        identity
            .details
            .extend((!text.is_empty()).then(|| IdentityDetail {
                key: key.to_owned(),
                text: text.to_owned(),
            }));
        identity
    }

    fn record_identity(&mut self, who: CharacterId, identity: SecretIdentity, telling: Telling) {
        let telling = telling.seen_by(secrecy(who, &identity));
        let written = SheetNotesWritten {
            character: who.0,
            text: (self.roster.get(who))
                .map(|found| found.notes.clone())
                .unwrap_or_default(),
            identity: Some(identity),
        };
        self.record(written, telling);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_parts_that_give_an_identity_are_left_out() {
        for (notes, left) in [
            (
                "Tall; Secret identity: Ada Pell; likes cats",
                "Tall; likes cats",
            ),
            ("Real Name - Ada\nAge: 30", "Age: 30"),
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
