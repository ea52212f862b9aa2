//! Who is in the campaign, and in which scene.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use litemap::LiteMap;
use longbox_proto::map::v1::Picture;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{CharacterAdded, SecretIdentity};
use serde::{Deserialize, Serialize};

use crate::{SceneId, Viewer, names};

/// The most characters in one scene.
pub(crate) const MAX_CHARACTERS: usize = 1000;

/// The most characters in a campaign at once, the bench included.
pub(crate) const MAX_CAST: usize = 5000;

/// The most characters that one `--count` adds.
pub(crate) const MAX_COUNT: u32 = 100;

/// A character's number, which never changes and is never reused within a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharacterId(pub u32);

impl CharacterId {
    /// Looks the character up in a map by id. Rules do so constantly, and until someone leaves the
    /// table an id is also a place, which spares the search.
    #[inline]
    pub fn find_in<T>(self, map: &LiteMap<Self, T>) -> Option<&T> {
        match map.get_indexed((self.0 as usize).wrapping_sub(1)) {
            Some((id, found)) if *id == self => Some(found),
            _ => self.search_in(map),
        }
    }

    #[inline(never)]
    fn search_in<T>(self, map: &LiteMap<Self, T>) -> Option<&T> {
        map.get(&self)
    }

    /// What `to_string` gives, without the formatting machinery. Tactics name someone in every move.
    pub fn as_name(self) -> String {
        let places = (0..=self.0.checked_ilog10().unwrap_or(0)).rev();
        let mut name = String::with_capacity(16);
        name.push('@');
        name.extend(
            places.filter_map(|place| char::from_digit(self.0 / 10_u32.pow(place) % 10, 10)),
        );
        name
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
    /// Where they are.
    pub scene: SceneId,
    /// Kept from the players, even in an open scene.
    pub hidden: bool,
    /// On the bench, or in a private scene.
    pub offstage: bool,
    /// Takes no turn, and counts for no side, in a fight.
    pub bystander: bool,
    /// The players have seen them at some time.
    pub met: bool,
    /// Whoever plays that character plays this one too. Always someone added earlier.
    pub master: Option<CharacterId>,
    /// Free text on their sheet.
    pub notes: String,
    pub(crate) portrait: Option<Picture>,
    pub(crate) identity: SecretIdentity,
    folded: String,
    /// The name by which the players know them, if they were renamed out of sight.
    last_seen_as: Option<String>,
}

impl Character {
    /// Whether what they do is kept from the players, for any reason.
    pub fn is_unseen(&self) -> bool {
        self.hidden || self.offstage
    }

    /// As a viewer has heard of them, if at all. A name that was given out of sight is a secret.
    pub fn as_heard_of(&self, viewer: &Viewer) -> Option<Cow<'_, Self>> {
        let mut heard = viewer.has_heard_of(self).then_some(Cow::Borrowed(self))?;
        if let Some(name) = self
            .last_seen_as
            .as_ref()
            .filter(|_| !viewer.knows_of(self))
        {
            heard.to_mut().rename(name, &self.side);
        }
        Some(heard)
    }

    pub(crate) fn folded_name(&self) -> &str {
        &self.folded
    }

    /// See [`Cast::are_opposed`].
    #[inline]
    pub(crate) fn is_opposed_to(&self, other: &Self) -> bool {
        self.id != other.id && (self.side.is_empty() || self.side != other.side)
    }

    fn rename(&mut self, name: &str, side: &str) {
        (self.name, self.side, self.folded) = (name.to_owned(), side.to_owned(), names::fold(name));
    }
}

type Company = Arc<LiteMap<CharacterId, Character>>;

/// The characters of a campaign, as seen from one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    scene: SceneId,
    present: Company,
    elsewhere: BTreeMap<SceneId, Company>,
    /// Kept so that history can still be searched by name.
    departed: Arc<Vec<Character>>,
    /// Each master with each follower, past or present. Every call looks a seat's up.
    followers: Arc<BTreeSet<(CharacterId, CharacterId)>>,
    last_id: u32,
}

impl Cast {
    /// The scene that it is seen from.
    pub fn scene(&self) -> SceneId {
        self.scene
    }

    /// Everyone in this scene, in the order they were added.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Character> {
        self.present.values()
    }

    /// Everyone in any scene or on the bench, those in this scene first.
    pub fn everyone(&self) -> impl Iterator<Item = &Character> {
        let others = self.elsewhere.values().flat_map(|company| company.values());
        self.iter().chain(others)
    }

    /// How many there are, in every scene and on the bench.
    pub fn size(&self) -> usize {
        let others = self.elsewhere.values().map(|company| company.len());
        self.present.len() + others.sum::<usize>()
    }

    /// Whether nobody is anywhere else.
    pub(crate) fn is_all_in(&self, scene: SceneId) -> bool {
        scene == self.scene && self.elsewhere.values().all(|company| company.is_empty())
    }

    /// Those who have been removed.
    pub(super) fn departed(&self) -> &[Character] {
        &self.departed
    }

    /// A character who is in this scene.
    #[inline]
    pub fn get(&self, id: CharacterId) -> Option<&Character> {
        id.find_in(&self.present)
    }

    /// A character who is in any scene or on the bench.
    pub fn anywhere(&self, id: CharacterId) -> Option<&Character> {
        (self.get(id)).or_else(|| self.elsewhere.values().find_map(|company| company.get(&id)))
    }

    /// A character's name, even if they have left.
    pub fn name(&self, id: CharacterId) -> &str {
        self.past_or_present(id)
            .map_or("someone", |found| &found.name)
    }

    /// A character, wherever they are and even if they have left.
    pub fn past_or_present(&self, id: CharacterId) -> Option<&Character> {
        (self.anywhere(id)).or_else(|| self.departed.iter().rfind(|gone| gone.id == id))
    }

    /// These characters, then their followers past and present, and their followers' in turn.
    pub fn with_followers(&self, mut played: Vec<CharacterId>) -> Vec<CharacterId> {
        let (mut masters, mut found) = (played.clone(), BTreeSet::new());
        while let Some(master) = masters.pop() {
            let theirs = (master, CharacterId(0))..=(master, CharacterId(u32::MAX));
            let followers = self.followers.range(theirs).map(|&(_, follower)| follower);
            masters.extend(followers.filter(|&follower| found.insert(follower)));
        }
        played.iter().for_each(|who| _ = found.remove(who));
        played.extend(found);
        played
    }

    /// Whether what a character does is kept from the players: they are hidden, or offstage.
    pub fn is_hidden(&self, id: CharacterId) -> bool {
        self.past_or_present(id).is_some_and(Character::is_unseen)
    }

    /// Whether a character in this scene is a bystander.
    #[inline]
    pub fn is_bystander(&self, id: CharacterId) -> bool {
        self.get(id).is_some_and(|found| found.bystander)
    }

    /// The id of everyone in this scene, to go through while the table changes.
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

    /// The id that the next character will have.
    pub fn next_id(&self) -> CharacterId {
        CharacterId(self.last_id.saturating_add(1))
    }

    /// Notes someone whose arrival was undone. Their id stays used, and their commits can be found.
    pub(crate) fn never_arrived(&mut self, added: &CharacterAdded, scene: SceneId) {
        let character = Character {
            scene,
            ..self.arrival(added)
        };
        Arc::make_mut(&mut self.departed).push(character);
    }

    fn arrival(&mut self, added: &CharacterAdded) -> Character {
        self.last_id = self.last_id.max(added.character);
        if added.master != 0 {
            let tie = (CharacterId(added.master), CharacterId(added.character));
            Arc::make_mut(&mut self.followers).insert(tie);
        }
        Character {
            id: CharacterId(added.character),
            name: added.name.clone(),
            side: added.side.clone(),
            scene: self.scene,
            hidden: added.hidden,
            offstage: added.offstage,
            bystander: false,
            met: !added.hidden && !added.offstage,
            master: (added.master != 0).then_some(CharacterId(added.master)),
            notes: String::new(),
            portrait: None,
            identity: SecretIdentity::default(),
            folded: names::fold(&added.name),
            last_seen_as: None,
        }
    }

    pub(super) fn go_to(&mut self, scene: SceneId) {
        let others = self.elsewhere.remove(&scene).unwrap_or_default();
        let left = std::mem::replace(&mut self.present, others);
        if !left.is_empty() {
            self.elsewhere.insert(self.scene, left);
        }
        self.scene = scene;
    }

    /// Moves someone who is in this scene.
    pub(super) fn send(&mut self, who: CharacterId, scene: SceneId, offstage: bool) {
        if let Some(character) = self.company(self.scene).remove(&who) {
            let moved = Character {
                scene,
                offstage,
                ..character
            };
            self.company(scene).insert(who, moved);
        }
    }

    pub(super) fn open(&mut self, scene: SceneId) {
        for (_, character) in self.company(scene) {
            character.offstage = false;
        }
    }

    fn company(&mut self, scene: SceneId) -> &mut LiteMap<CharacterId, Character> {
        Arc::make_mut(match scene == self.scene {
            true => &mut self.present,
            false => self.elsewhere.entry(scene).or_default(),
        })
    }

    fn character_mut(&mut self, id: u32) -> Option<&mut Character> {
        let id = CharacterId(id);
        match self.anywhere(id).map(|found| found.scene) {
            Some(scene) => self.company(scene).get_mut(&id),
            None => (Arc::make_mut(&mut self.departed).iter_mut()).rfind(|gone| gone.id == id),
        }
    }

    pub(crate) fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::CharacterAdded(added) => {
                let character = self.arrival(added);
                self.company(self.scene).insert(character.id, character);
            }
            Fact::CharacterAppeared(appeared) => {
                if let Some(character) = self.character_mut(appeared.character) {
                    // As they were shown, so that undoing a hidden change of name cannot expose the old one.
                    character.rename(&appeared.name, &appeared.side);
                    (character.hidden, character.met) = (false, true);
                    character.last_seen_as = None;
                }
            }
            Fact::CharacterHidden(hidden) => {
                if let Some(character) = self.character_mut(hidden.character) {
                    character.hidden = true;
                }
            }
            Fact::BystanderSet(set) => {
                if let Some(character) = self.character_mut(set.character) {
                    character.bystander = set.bystander;
                }
            }
            Fact::PortraitSet(set) => {
                if let Some(character) = self.character_mut(set.character) {
                    character.portrait.clone_from(&set.picture);
                }
            }
            Fact::CharacterChanged(renamed) => {
                if let Some(character) = self.character_mut(renamed.character) {
                    if character.is_unseen() && character.last_seen_as.is_none() {
                        character.last_seen_as = Some(character.name.clone());
                    }
                    character.rename(&renamed.name, &renamed.side);
                }
            }
            Fact::SheetNotesWritten(written) => {
                if let Some(character) = self.character_mut(written.character) {
                    character.notes.clone_from(&written.text);
                    if let Some(identity) = &written.identity {
                        character.identity.clone_from(identity);
                    }
                }
            }
            Fact::CharacterRemoved(removed) => {
                let gone = self
                    .company(self.scene)
                    .remove(&CharacterId(removed.character));
                Arc::make_mut(&mut self.departed).extend(gone);
            }
            _ => {}
        }
    }
}
