//! The campaign's scenes, and finding them by name.

use std::collections::BTreeMap;

use longbox_proto::v1::event::Fact;
use serde::{Deserialize, Serialize};

use crate::{Decided, Reason, Refusal, Viewer, names};

/// A scene's number, which is never reused within a campaign.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SceneId(pub u32);

impl SceneId {
    /// The scene that every campaign has. It is never private.
    pub const MAIN: Self = Self(0);
    /// Where characters wait. To the rules it is a scene that is never opened and has no fights.
    pub const BENCH: Self = Self(1);

    /// `main` holds the campaign's own secrets, and the bench all who are yet to be met.
    pub fn can_have_own_referee(self) -> bool {
        self > Self::BENCH
    }
}

/// What every game knows about a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Its number.
    pub id: SceneId,
    /// Its name, as it was written.
    pub name: String,
    /// Unknown to the players.
    pub private: bool,
}

/// The scenes of a campaign, the bench among them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenes {
    all: BTreeMap<SceneId, Scene>,
    /// By seat. It may be one that has since been closed, undone or made private again.
    chosen: BTreeMap<u32, SceneId>,
    last_id: u32,
}

impl Default for Scenes {
    fn default() -> Self {
        let lasting = [(SceneId::MAIN, "main"), (SceneId::BENCH, "bench")].map(|(id, name)| {
            let (name, private) = (name.to_owned(), false);
            (id, Scene { id, name, private })
        });
        Self {
            all: lasting.into(),
            chosen: BTreeMap::new(),
            last_id: SceneId::BENCH.0,
        }
    }
}

impl Scenes {
    /// Each in the order it was made, the bench included.
    pub fn iter(&self) -> impl Iterator<Item = &Scene> {
        self.all.values()
    }

    /// A scene that has not been closed.
    pub fn get(&self, id: SceneId) -> Option<&Scene> {
        self.all.get(&id)
    }

    /// A scene's name, for a referee or an event in that scene.
    pub fn name(&self, id: SceneId) -> &str {
        self.get(id).map_or("a closed scene", |scene| &scene.name)
    }

    /// Whether players see what happens there: it is neither the bench nor private.
    pub fn is_open(&self, id: SceneId) -> bool {
        id == SceneId::MAIN || id != SceneId::BENCH && self.get(id).is_some_and(|it| !it.private)
    }

    /// Those that a viewer may know of, the bench included.
    pub fn known_to(&self, viewer: &Viewer) -> impl Iterator<Item = &Scene> {
        self.iter().filter(|scene| viewer.knows_of_scene(scene))
    }

    /// Where a viewer takes something in this scene to be. A private scene passes for the bench.
    pub fn as_known_to(&self, viewer: &Viewer, id: SceneId) -> SceneId {
        let known = self.get(id).filter(|scene| viewer.knows_of_scene(scene));
        known.map_or(SceneId::BENCH, |scene| scene.id)
    }

    /// The scene that `viewer` means: by `@` and id, by whole name, or by a part that fits only one.
    pub fn resolve(&self, name: &str, viewer: &Viewer) -> Decided<SceneId> {
        let (folded, known) = (names::fold(name), Vec::from_iter(self.known_to(viewer)));
        let is_meant =
            |it: &&&Scene| names::fold(&it.name) == folded || format!("@{}", it.id.0) == folded;
        if let Some(scene) = known.iter().find(is_meant) {
            return Ok(scene.id);
        }
        let begun = names::best(known.iter().copied(), |it| {
            names::fit(&folded, &names::fold(&it.name))
        });
        let (reason, message, listed) = match begun[..] {
            [only] => return Ok(only.id),
            [] => (Reason::UnknownScene, "There is no scene", known),
            _ => (Reason::AmbiguousName, "More than one scene fits", begun),
        };
        let listed = Vec::from_iter(listed.iter().map(|scene| scene.name.as_str()));
        let message = format!("{message} {}.", names::shown(name));
        let refusal = Refusal::new(reason, message, names::suggest(name, &listed));
        Err(refusal.about_word(name).listing(&listed))
    }

    /// The scene that a seat last chose, if it can still be used.
    pub(crate) fn chosen_by(&self, viewer: &Viewer) -> Option<SceneId> {
        let scene = self.get(*self.chosen.get(&viewer.seat)?)?;
        viewer.knows_of_scene(scene).then_some(scene.id)
    }

    pub(crate) fn next_id(&self) -> SceneId {
        SceneId(self.last_id.saturating_add(1))
    }

    pub(crate) fn retire_id(&mut self, id: u32) {
        self.last_id = self.last_id.max(id);
    }

    pub(crate) fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::SceneCreated(created) if created.scene > SceneId::BENCH.0 => {
                self.retire_id(created.scene);
                let scene = Scene {
                    id: SceneId(created.scene),
                    name: created.name.clone(),
                    private: created.private,
                };
                self.all.insert(scene.id, scene);
            }
            Fact::SceneOpened(opened) => {
                if let Some(scene) = self.all.get_mut(&SceneId(opened.scene)) {
                    scene.private = false;
                }
            }
            Fact::SceneClosed(closed) if closed.scene > SceneId::BENCH.0 => {
                self.all.remove(&SceneId(closed.scene));
            }
            Fact::SceneUsed(used) => {
                self.chosen.insert(used.seat, SceneId(used.scene));
            }
            _ => {}
        }
    }
}
