//! Revealing hidden objects and effects.

use std::collections::BTreeSet;

use longbox_proto::v1::event::Fact;

use crate::{Decided, Game, Table, Telling, Told, Viewer, names};

/// An object or an effect that only referees know of.
pub struct Hidden {
    /// What `reveal` calls it.
    pub name: String,
    /// The fact that shows it. A reveal is never undone, so this must change nothing if the thing is gone.
    pub revealed: Fact,
    /// The words for that.
    pub telling: Telling,
}

impl<G: Game> Table<G> {
    /// See [`AnyTable::reveal_things`](crate::AnyTable::reveal_things).
    pub(crate) fn reveal_things(
        &self,
        author: &Viewer,
        name: &str,
        scene: &str,
    ) -> Decided<Vec<Told>> {
        let (usual, wanted) = (self.scene_meant(scene, author)?, names::key(name));
        if wanted.is_empty() || self.cast.named(name).is_some_and(|found| found.hidden) {
            return Ok(Vec::new());
        }
        // Something in a private scene may share its name, and is not revealed from outside.
        let open = self.scenes.iter().map(|it| it.id);
        let others = open.filter(|&it| scene.is_empty() && it != usual && self.scenes.is_open(it));
        let mut scenes = [usual]
            .into_iter()
            .chain(others)
            .filter(|&it| author.referees(it));
        let takes_prefix = self.cast.resolve_group(name, author).is_err();
        let told = scenes.find_map(|it| self.in_scene(it).reveal_here(&wanted, takes_prefix));
        Ok(told.unwrap_or_default())
    }

    /// Reveals all that has one name, such as the same curse on several people.
    fn reveal_here(&self, wanted: &str, takes_prefix: bool) -> Option<Vec<Told>> {
        let hidden = G::hidden(self);
        let keys = hidden.iter().map(|it| names::key(&it.name));
        let begun = BTreeSet::from_iter(keys.filter(|key| key.starts_with(wanted)));
        let only = begun.first().filter(|_| takes_prefix && begun.len() == 1);
        let meant = begun.get(wanted).or(only)?;
        let readers = |secrecy, about: &[_]| self.readers(secrecy, about);
        let things = hidden
            .into_iter()
            .filter(|it| names::key(&it.name) == *meant);
        let mut told = Vec::from_iter(things.flat_map(|it| it.telling.tell(it.revealed, &readers)));
        for told in &mut told {
            told.event.scene_id = self.scene().0;
        }
        Some(told)
    }
}
