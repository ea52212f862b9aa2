//! Who is at the table, and finding them by name.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use litemap::LiteMap;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{CharacterAdded, SecretIdentity};
use serde::{Deserialize, Serialize};

use crate::{Reason, Refusal, Viewer, names};

/// The most characters at a table at once.
pub(crate) const MAX_CHARACTERS: usize = 1000;

/// The most characters that one `--count` adds.
pub(crate) const MAX_COUNT: u32 = 100;

/// A character's number, which never changes and is never reused within a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharacterId(pub u32);

impl CharacterId {
    /// Looks the character up in a map by id. Rules do so constantly, and until someone leaves the
    /// table an id is also a place, which spares the search.
    pub fn find_in<T>(self, map: &LiteMap<Self, T>) -> Option<&T> {
        match map.get_indexed((self.0 as usize).wrapping_sub(1)) {
            Some((id, found)) if *id == self => Some(found),
            _ => map.get(&self),
        }
    }
}

impl fmt::Display for CharacterId {
    /// As commands take it: `@3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0)
    }
}

/// What every game knows about a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// Their number.
    pub id: CharacterId,
    /// Their name, as it was written.
    pub name: String,
    /// In lower case; empty for none.
    pub side: String,
    /// Unknown to the players.
    pub hidden: bool,
    /// Whoever plays that character plays this one too. Always someone added earlier.
    pub master: Option<CharacterId>,
    /// Free text on their sheet.
    pub notes: String,
    pub(crate) identity: SecretIdentity,
    folded: String,
}

impl Character {
    pub(crate) fn folded_name(&self) -> &str {
        &self.folded
    }

    /// See [`Cast::are_opposed`].
    pub(crate) fn is_opposed_to(&self, other: &Self) -> bool {
        self.id != other.id && (self.side.is_empty() || self.side != other.side)
    }

    fn rename(&mut self, name: &str, side: &str) {
        (self.name, self.side, self.folded) = (name.to_owned(), side.to_owned(), names::fold(name));
    }
}

/// The characters of a campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    present: LiteMap<CharacterId, Character>,
    /// Kept so that history can still be searched by name.
    departed: Vec<Character>,
    last_id: u32,
}

impl Cast {
    /// Everyone at the table, in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Character> {
        self.present.values()
    }

    /// A character who is at the table.
    #[inline]
    pub fn get(&self, id: CharacterId) -> Option<&Character> {
        id.find_in(&self.present)
    }

    /// A character's name, even if they have left.
    pub fn name(&self, id: CharacterId) -> &str {
        self.past_or_present(id)
            .map_or("someone", |found| &found.name)
    }

    /// A character, even if they have left.
    pub fn past_or_present(&self, id: CharacterId) -> Option<&Character> {
        (self.get(id)).or_else(|| self.departed.iter().rfind(|gone| gone.id == id))
    }

    /// These characters, then their followers past and present, and their followers' in turn.
    pub fn with_followers(&self, mut played: Vec<CharacterId>) -> Vec<CharacterId> {
        let everyone = self.iter().chain(&self.departed);
        let followers: BTreeMap<CharacterId, CharacterId> = everyone
            .filter_map(|found| Some((found.id, found.master?)))
            .collect();
        let mut known = BTreeSet::from_iter(played.iter().copied());
        for (follower, master) in followers {
            if known.contains(&master) && known.insert(follower) {
                played.push(follower);
            }
        }
        played
    }

    /// Whether the players do not know of a character.
    pub fn is_hidden(&self, id: CharacterId) -> bool {
        self.past_or_present(id).is_some_and(|found| found.hidden)
    }

    /// Everyone's id, to go through while the table changes.
    pub fn ids(&self) -> Vec<CharacterId> {
        self.iter().map(|found| found.id).collect()
    }

    /// Whether two characters could be foes: they are not the same one, nor on one side.
    pub fn are_opposed(&self, a: CharacterId, b: CharacterId) -> bool {
        match (self.get(a), self.get(b)) {
            (Some(a), Some(b)) => a.is_opposed_to(b),
            _ => a != b,
        }
    }

    /// The character at the table whose whole name is `name`, hidden or not.
    pub fn named(&self, name: &str) -> Option<&Character> {
        let folded = names::fold(name);
        self.iter().find(|found| found.folded == folded)
    }

    /// The character that `viewer` means: by `@` and id, by whole name, or by unique prefix.
    pub fn resolve(&self, name: &str, viewer: &Viewer) -> Result<CharacterId, Refusal> {
        let by_id = id_in(name).and_then(|id| self.get(id));
        if let Some(found) = by_id.filter(|found| viewer.knows_of(found)) {
            return Ok(found.id);
        }
        let known = self.iter().filter(|found| viewer.knows_of(found));
        Ok(matching(name, known.collect())?[0])
    }

    /// Like [`resolve`](Self::resolve), but everyone who has borne the name, for searching history.
    pub fn resolve_ever(&self, name: &str, viewer: &Viewer) -> Result<Vec<CharacterId>, Refusal> {
        let known = self
            .iter()
            .chain(&self.departed)
            .filter(|found| viewer.knows_of(found));
        matching(name, known.collect())
    }

    pub(crate) fn next_id(&self) -> CharacterId {
        CharacterId(self.last_id.saturating_add(1))
    }

    /// Notes someone whose arrival was undone. Their id stays used, and their commits can be found.
    pub(crate) fn never_arrived(&mut self, added: &CharacterAdded) {
        let character = self.arrival(added);
        self.departed.push(character);
    }

    fn arrival(&mut self, added: &CharacterAdded) -> Character {
        self.last_id = self.last_id.max(added.character);
        Character {
            id: CharacterId(added.character),
            name: added.name.clone(),
            side: added.side.clone(),
            hidden: added.hidden,
            master: (added.master != 0).then_some(CharacterId(added.master)),
            notes: String::new(),
            identity: SecretIdentity::default(),
            folded: names::fold(&added.name),
        }
    }

    pub(crate) fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::CharacterAdded(added) => {
                let character = self.arrival(added);
                self.present.insert(character.id, character);
            }
            Fact::CharacterAppeared(appeared) => {
                let everyone = self
                    .present
                    .iter_mut()
                    .map(|(_, found)| found)
                    .chain(&mut self.departed);
                for character in everyone.filter(|found| found.id.0 == appeared.character) {
                    // As they were shown, so that undoing a hidden change of name cannot expose the old one.
                    character.rename(&appeared.name, &appeared.side);
                    character.hidden = false;
                }
            }
            Fact::CharacterChanged(renamed) => {
                if let Some(character) = self.present.get_mut(&CharacterId(renamed.character)) {
                    character.rename(&renamed.name, &renamed.side);
                }
            }
            Fact::SheetNotesWritten(written) => {
                if let Some(character) = self.present.get_mut(&CharacterId(written.character)) {
                    character.notes.clone_from(&written.text);
                    if let Some(identity) = &written.identity {
                        character.identity.clone_from(identity);
                    }
                }
            }
            Fact::CharacterRemoved(removed) => {
                self.departed
                    .extend(self.present.remove(&CharacterId(removed.character)));
            }
            _ => {}
        }
    }
}

/// Reads `@3`.
fn id_in(name: &str) -> Option<CharacterId> {
    name.strip_prefix('@')?.parse().ok().map(CharacterId)
}

/// Those of `known` that `name` means: at least one, and all with the same name.
fn matching(name: &str, known: Vec<&Character>) -> Result<Vec<CharacterId>, Refusal> {
    let folded = names::fold(name);
    if folded.is_empty() {
        let hint = "Name one; `status` lists them.";
        return Err(Refusal::new(
            Reason::BadUsage,
            "No character is named.",
            hint,
        ));
    }
    let id = id_in(&folded);
    let those = |fits: &dyn Fn(&Character) -> bool| -> Vec<&Character> {
        known.iter().copied().filter(|found| fits(found)).collect()
    };
    let mut found = those(&|c| Some(c.id) == id || c.folded == folded);
    if found.is_empty() {
        found = those(&|c| c.folded.starts_with(&folded));
    }
    match found.first() {
        Some(first) if found.iter().all(|other| other.folded == first.folded) => {
            Ok(found.iter().map(|character| character.id).collect())
        }
        Some(_) => Err(Refusal::new(
            Reason::AmbiguousName,
            format!("{} could be more than one character.", names::shown(name)),
            names::suggest("", &distinct_names(&found)),
        )
        .about_word(name)
        .listing(&distinct_names(&found))),
        None => Err(Refusal::new(
            Reason::UnknownCharacter,
            format!("There is no character {}.", names::shown(name)),
            if known.is_empty() {
                "Nobody is at the table yet; `help add` shows how to add someone.".to_owned()
            } else {
                names::suggest(name, &distinct_names(&known))
            },
        )
        .about_word(name)
        .listing(&distinct_names(&known))),
    }
}

fn distinct_names<'a>(characters: &[&'a Character]) -> Vec<&'a str> {
    let mut names: Vec<&str> = characters.iter().map(|found| found.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names
}
