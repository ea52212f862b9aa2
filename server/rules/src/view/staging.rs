//! The lists of the cast and of the scenes.

use std::borrow::Cow;

use longbox_proto::v1;

use super::Sight;
use crate::{Character, GameViews, Scene, SceneId, Sheet, Table, Viewer, names};

impl<G: GameViews> Table<G> {
    /// Where a viewer takes a character to be. Anyone out of their sight is on the bench.
    pub(crate) fn seeming_scene(&self, viewer: &Viewer, character: &Character) -> SceneId {
        match viewer.knows_of(character) {
            true => self.scenes.as_known_to(viewer, character.scene),
            false => SceneId::BENCH,
        }
    }

    /// Those whom a viewer has heard of and takes to be in a scene, in the order they were added.
    fn seemingly_in(&self, viewer: &Viewer, scene: SceneId) -> Vec<Cow<'_, Character>> {
        let heard_of = self.cast.everyone().filter_map(|it| it.as_heard_of(viewer));
        let mut there =
            Vec::from_iter(heard_of.filter(|it| self.seeming_scene(viewer, it) == scene));
        there.sort_unstable_by_key(|found| found.id);
        there
    }

    /// The scenes that a viewer knows of, with the bench last.
    fn listed_scenes(&self, viewer: &Viewer) -> Vec<&Scene> {
        let mut known = Vec::from_iter(self.scenes.known_to(viewer));
        known.sort_by_key(|scene| scene.id == SceneId::BENCH);
        known
    }

    /// This scene's name; empty for `main`, while the viewer knows of no other.
    pub(crate) fn scene_caption(&self, viewer: &Viewer) -> String {
        let is_only = self
            .scenes
            .known_to(viewer)
            .all(|it| it.id <= SceneId::BENCH);
        match self.scene() {
            SceneId::MAIN if is_only => String::new(),
            scene => self.scenes.name(scene).to_owned(),
        }
    }

    /// The whole cast, a section to a scene, less the revision.
    pub(crate) fn characters_report(&self, viewer: &Viewer) -> v1::Report {
        let mut page = Sheet::new(Sight::Sheet);
        for scene in self.listed_scenes(viewer) {
            page.section(&scene.name);
            for found in self.seemingly_in(viewer, scene.id) {
                let is_known = viewer.knows_of(&found);
                let notes = [
                    (is_known, found.side.as_str()),
                    (!is_known, "out of sight"),
                    (is_known && found.bystander, "bystander"),
                    (is_known && found.hidden, "hidden"),
                    (is_known && !found.hidden && !found.met, "not yet met"),
                ];
                page.field(&found.id.to_string(), &found.name, those_that_hold(notes));
            }
        }
        report("Characters", page)
    }

    /// Each scene in a line, less the revision.
    pub(crate) fn scenes_report(&self, viewer: &Viewer) -> v1::Report {
        let (mut page, current) = (Sheet::new(Sight::Sheet), self.current_scene(viewer));
        page.section("");
        for scene in self.listed_scenes(viewer) {
            let there = self.in_scene(scene.id);
            let count = names::counted(self.seemingly_in(viewer, scene.id).len(), "character");
            let round = there.game.round();
            let is_waiting =
                (there.prompts.iter()).any(|it| there.prompt_view(viewer, it).is_some());
            let has_claims =
                (there.prompts.claims.iter()).any(|it| there.claim_view(viewer, it).is_some());
            let notes = [
                (true, count.as_str()),
                (scene.private, "private"),
                (round > 0, &format!("fighting, in round {round}")),
                (is_waiting, "waiting for an answer"),
                (has_claims, "a claim is waiting"),
                (viewer.scenes.contains(&scene.id), "yours to referee"),
                (scene.id == current, "your current scene"),
            ];
            page.field(
                &format!("@{}", scene.id.0),
                &scene.name,
                those_that_hold(notes),
            );
        }
        report("Scenes", page)
    }
}

fn those_that_hold<const N: usize>(notes: [(bool, &str); N]) -> String {
    let holding = notes
        .into_iter()
        .filter(|(holds, note)| *holds && !note.is_empty());
    Vec::from_iter(holding.map(|(_, note)| note)).join(", ")
}

fn report(title: &str, page: Sheet) -> v1::Report {
    v1::Report {
        title: title.to_owned(),
        sections: page.into_sections(),
        revision: 0,
    }
}
