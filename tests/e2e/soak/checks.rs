//! What must hold after each step, and before a campaign is left.

use std::collections::BTreeMap;

use longbox_ledger::Hash;
use longbox_proto::v1::*;
use tokio_stream::StreamExt;

use super::{ADMIN, SNAPSHOT_INTERVAL, Soak};

/// The kinds of event that only say something, and so excuse no change in their scene.
const TALK: [&str; 8] = [
    "remarked",
    "overridden",
    "undone",
    "amended",
    "redone",
    "decided_again",
    "scene_used",
    "seat_granted",
];

/// All that a referee sees of each scene, by its `@` and id.
pub(super) type Stages = BTreeMap<String, (Table, Vec<Sheet>)>;

impl Soak<'_> {
    pub(super) async fn stages(&self) -> Stages {
        let mut stages = Stages::new();
        for scene in self.listed("scenes").await.into_keys() {
            let viewpoint = Some(Viewpoint {
                scene: scene.clone(),
                ..Default::default()
            });
            let mut table = self.campaign.table(ADMIN, viewpoint).await.unwrap();
            // The caption of `main` depends on whether there is another scene.
            (table.revision, table.hash, table.scene) = Default::default();
            // Outside a fight this is the calendar, which is the campaign's.
            if table.round == 0 {
                table.phase.clear();
            }
            let mut sheets = Vec::new();
            for figure in &table.figures {
                let name = format!("@{}", figure.id);
                let sheet = self.campaign.sheet(ADMIN, &name, None).await.unwrap();
                sheets.push(Sheet {
                    revision: 0,
                    ..sheet
                });
            }
            stages.insert(scene, (table, sheets));
        }
        stages
    }

    /// Checks that an undo changed only the scenes of what it took back: its own, and any that someone
    /// was moved from or to.
    pub(super) async fn left_other_scenes_alone(&self, undo: &Commit, mut before: Stages) {
        let Some(event::Fact::Undone(undone)) = &undo.events[0].fact else {
            return;
        };
        for &revision in &undone.revisions {
            let request = ListCommitsRequest {
                after_revision: revision - 1,
                through_revision: revision,
                ..Default::default()
            };
            let page = self.campaign.commits(ADMIN, request).await.unwrap();
            let events = page.commits.iter().flat_map(|commit| &commit.events);
            for event in events.filter(|event| !TALK.contains(&event.kind.as_str())) {
                before.remove(&format!("@{}", event.scene_id));
                match &event.fact {
                    Some(event::Fact::CharacterSent(sent)) => {
                        before.remove(&format!("@{}", sent.to));
                    }
                    Some(event::Fact::SettingChanged(_)) => return,
                    _ => {}
                }
            }
        }
        if !before.is_empty() {
            let after = self.stages().await;
            for (scene, was) in &before {
                assert_eq!(
                    after.get(scene),
                    Some(was),
                    "`{}` changed {scene}",
                    undo.line
                );
            }
        }
    }

    pub(super) async fn check(&mut self, with_replay: bool) -> Table {
        let table = self.table().await;
        for figure in &table.figures {
            for track in &figure.tracks {
                // Only Golden Heroes counts hits below nothing.
                let least = if track.key.contains("ht") {
                    i32::MIN
                } else {
                    0
                };
                assert!(
                    (least..=track.maximum).contains(&track.current),
                    "{}: {track:?}",
                    figure.name
                );
            }
            assert!(
                !figure.turn.contains('-'),
                "{}: {}",
                figure.name,
                figure.turn
            );
        }
        if with_replay {
            assert_eq!(
                self.replayed(SNAPSHOT_INTERVAL).await,
                self.campaign.state_digest()
            );
        }
        for subscriber in &mut self.subscribers {
            while subscriber.cursor < table.revision {
                if let longbox_campaign::Update::Commit(seen) =
                    subscriber.stream.next().await.unwrap().unwrap()
                {
                    let commit = seen.commit.clone();
                    assert_eq!(
                        (commit.revision, &commit.hash),
                        (
                            subscriber.cursor + 1,
                            &self.hashes[subscriber.cursor as usize]
                        )
                    );
                    subscriber.cursor += 1;
                }
            }
        }
        table
    }

    async fn replayed(&self, snapshot_interval: u64) -> Hash {
        self.shelf
            .library(snapshot_interval)
            .open(ADMIN, &self.name)
            .await
            .unwrap()
            .state_digest()
    }

    /// It decides every step so far again, each in the state before it. So once before a campaign is
    /// left is as good as after each.
    pub(super) async fn audit(&self) {
        assert_eq!(self.replayed(u64::MAX).await, self.campaign.state_digest());
        let last = Box::pin(self.campaign.audit(ADMIN, 0).unwrap())
            .fold(None, |_, piece| Some(piece.unwrap()))
            .await
            .unwrap();
        assert_eq!(
            (last.failure, last.notes, last.revision),
            (None, Vec::new(), self.hashes.len() as u64)
        );
        let mut archive = Vec::new();
        let mut pieces = Box::pin(
            self.campaign
                .export(ADMIN, Default::default())
                .await
                .unwrap(),
        );
        while let Some(piece) = pieces.next().await {
            archive.extend(piece.unwrap().data);
        }
        assert_eq!(
            longbox_ledger::audit::audit(&mut std::io::Cursor::new(archive), None, |_| {})
                .unwrap()
                .failure,
            None
        );
    }
}
