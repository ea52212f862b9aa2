//! How far back a scene's own referee may reach: only to what was done in their scenes.

use longbox_proto::v1::event::Fact;
use longbox_rules::{Refusal, SceneId, Told, Viewer};

use crate::state::State;
use crate::state::entry::Entry;

impl State {
    /// Refuses unless the author referees the scene that a line with this `--scene` stands in.
    pub(crate) fn referee_there(
        &self,
        author: &Viewer,
        scene: &str,
        what: &str,
    ) -> Result<(), Refusal> {
        if author.scenes.is_empty() {
            return author.referee_only(what);
        }
        let scene = self.table.scene_meant(scene, author)?;
        author.referee_of(scene, &format!("{what} outside your scenes"))
    }

    /// Refuses unless the author may take back, or bring back, each of these commits.
    pub(super) fn may_mend(&self, author: &Viewer, entries: &[Entry]) -> Result<(), Refusal> {
        if author.is_head_referee() {
            return Ok(());
        }
        let is_theirs = |entry: &&Entry| {
            let footprint = entry.footprint(&self.rules);
            let mut scenes = footprint.scenes();
            // They may take back their own benching of someone.
            if entry.header.seat == author.seat && scenes.len() > 1 {
                scenes.remove(&SceneId::BENCH);
            }
            !footprint.is_campaign_wide()
                && scenes.into_iter().all(|scene| author.referees(scene))
                && !entry.facts().any(|it| matches!(it, Fact::SceneCreated(_)))
        };
        match entries.iter().find(|entry| !is_theirs(entry)) {
            Some(entry) => Err(beyond_their_scenes(author, entry.revision())),
            None => Ok(()),
        }
    }
}

pub(super) fn beyond_their_scenes(author: &Viewer, revision: u64) -> Refusal {
    let what = format!("change #{revision}, which reaches outside your scenes");
    author.outranked(&what).with("revision", revision)
}

/// Refuses a command that is being decided again, if it would now land outside the mender's scenes.
pub(super) fn keeps_within_scenes(mender: &Viewer, told: &[Told]) -> Result<(), Refusal> {
    let mut has_benched = false;
    for Told { event, .. } in told {
        match SceneId(event.scene_id) {
            SceneId::BENCH if has_benched => {}
            scene => mender.referee_of(scene, "do that outside your scenes")?,
        }
        has_benched |= matches!(event.fact, Some(Fact::CharacterSent(_)));
    }
    Ok(())
}
