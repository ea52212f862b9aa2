//! Saying where a listing of commits passes from one scene to another.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use longbox_client::Client;
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{Commit, GetTableRequest, Viewpoint};

const MAIN: u32 = 0;
const BENCH: u32 = 1;

/// Follows a listing, which starts in `main`. A campaign with no other scene gets no label.
pub struct SceneLabels {
    client: Client,
    campaign: String,
    current: u32,
    names: BTreeMap<u32, String>,
}

impl SceneLabels {
    pub fn new(client: &Client, campaign: &str) -> Self {
        Self {
            client: client.clone(),
            campaign: campaign.to_owned(),
            current: MAIN,
            names: BTreeMap::from([(MAIN, "main".to_owned())]),
        }
    }

    /// The name of a commit's scene, unless the one before it was there too.
    pub async fn change_at(&mut self, commit: &Commit) -> Option<&str> {
        let scene = commit.events.first()?.scene_id;
        if [self.current, BENCH].contains(&scene) {
            return None;
        }
        self.current = scene;
        let unknown = match self.names.entry(scene) {
            Entry::Occupied(known) => return Some(known.into_mut()),
            Entry::Vacant(unknown) => unknown,
        };
        // The commit may have made the scene, or closed it.
        for revision in [commit.revision, commit.revision.saturating_sub(1)] {
            let request = GetTableRequest {
                campaign: self.campaign.clone(),
                viewpoint: Some(Viewpoint {
                    moment: Some(Moment::Revision(revision)),
                    scene: format!("@{scene}"),
                    ..Viewpoint::default()
                }),
            };
            if let Ok(table) = self.client.table(request).await {
                return Some(unknown.insert(table.scene));
            }
        }
        // The listing is worth more than its label.
        Some("another scene")
    }
}
