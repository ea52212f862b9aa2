//! The pictures that a log has named, and who saw it do so.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_ledger::picture;
use longbox_proto::map::v1::{self as map, Picture};
use longbox_proto::v1::amend::Correction;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Audience, AudienceClass, Command};
use longbox_rules::{Readers, Viewer};
use serde::{Deserialize, Serialize};

/// By hash. An undone commit still counts, since its moment can be looked back at.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pictures(Arc<BTreeMap<String, Named>>);

#[derive(Clone, Serialize, Deserialize)]
struct Named {
    picture: Picture,
    /// The readers of each event that named it.
    readers: Vec<(AudienceClass, Option<Audience>)>,
}

impl Named {
    fn was_told_to(&self, viewer: &Viewer) -> bool {
        let mut readers = self.readers.iter().cloned();
        readers.any(|(class, audience)| viewer.may_see(&Readers::from_stored(class, audience)))
    }
}

impl Pictures {
    pub fn evolve(&mut self, fact: &Fact, readers: &Readers) {
        let Some(picture) = picture::named_in(fact) else {
            return;
        };
        let named = Arc::make_mut(&mut self.0).entry(picture.hash.clone());
        let named = named.or_insert_with(|| Named {
            picture: picture.clone(),
            readers: Vec::new(),
        });
        if !named.readers.contains(&readers.to_stored()) {
            named.readers.push(readers.to_stored());
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Picture> {
        self.0.values().map(|named| &named.picture)
    }

    /// Those named by an event that the viewer may see.
    pub fn told_to(&self, viewer: &Viewer) -> impl Iterator<Item = &Picture> {
        (self.0.values())
            .filter(|named| named.was_told_to(viewer))
            .map(|named| &named.picture)
    }
}

impl super::State {
    /// A picture, if the viewer may have it. One that was put up out of their sight is theirs only
    /// while the table shows it to them.
    pub fn picture_seen_by(&self, viewer: &Viewer, hash: &str) -> Option<&Picture> {
        let named = self.lasting.pictures.0.get(hash)?;
        (named.was_told_to(viewer) || self.table.shows_picture(viewer, hash))
            .then_some(&named.picture)
    }
}

/// A picture that a command names, or that one inside it does.
pub(crate) fn given_by(command: &Command) -> Option<&Picture> {
    match command.action.as_ref()? {
        Action::SetPortrait(set) => set.picture.as_ref(),
        Action::Map(command) => match command.action.as_ref()? {
            map::command::Action::NewMap(new) => new.picture.as_ref(),
            map::command::Action::SetMapPicture(set) => set.picture.as_ref(),
            _ => None,
        },
        Action::Several(several) => several.commands.iter().find_map(given_by),
        Action::Amend(amend) => match &amend.correction {
            Some(Correction::Command(command)) => given_by(command),
            _ => None,
        },
        _ => None,
    }
}
