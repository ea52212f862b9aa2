//! Which commits are the story of a page's scene.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, CommitFilter, Event, ListCommitsRequest};
use longbox_rules::{Refusal, SceneId};

use crate::table::Seated;

/// How many commits the feed gets at a time, however long the campaign is.
const PAGE: u32 = 30;

/// The most commits that are looked through for them, so that a quiet scene opens as fast as a busy one.
const REACH: u64 = 1000;

/// A stretch of a scene's story.
pub struct Stretch {
    /// Newest first.
    pub commits: Vec<Commit>,
    /// The revision from which it goes on backwards, unless it began here.
    pub earlier: Option<u64>,
}

/// The story of the page's scene from `through` backwards, as `seat` sees it.
pub async fn page(seated: &Seated, seat: String, through: u64) -> Result<Stretch, Refusal> {
    let (scene, through) = (seated.scene(), through.clamp(1, seated.head()?));
    let after = through.saturating_sub(REACH);
    let request = ListCommitsRequest {
        after_revision: after,
        through_revision: through,
        newest_first: true,
        page_size: PAGE,
        as_seat: seat,
        filter: filter(scene),
        ..Default::default()
    };
    let page = seated.campaign.commits(&seated.caller, request).await?;
    let reached = match page.commits.last() {
        Some(oldest) if !page.next_page_token.is_empty() => oldest.revision - 1,
        _ => after,
    };
    let mut facts = page
        .commits
        .iter()
        .flat_map(|it| &it.events)
        .flat_map(|it| &it.fact);
    let began = facts.any(|fact| matches!(fact, Fact::SceneCreated(it) if it.scene == scene.0));
    Ok(Stretch {
        earlier: (reached > 0 && !began).then_some(reached),
        commits: page.commits,
    })
}

pub fn filter(scene: SceneId) -> Option<CommitFilter> {
    Some(CommitFilter {
        scenes: vec![format!("@{}", scene.0)],
        ..Default::default()
    })
}

/// Whether a commit is told in a scene's feed. An undo, an amendment or a redo is announced in `main`,
/// and is told where what it mends is, if the viewer sees that.
pub fn belongs(commit: &Commit, scene: SceneId) -> bool {
    let announces = |event: &&Event| {
        let kinds = ["undone", "amended", "redone", "decided_again"];
        kinds.contains(&event.kind.as_str())
    };
    let mut told = commit.events.iter().filter(|it| !announces(it)).peekable();
    match told.peek() {
        None => scene == SceneId::MAIN,
        Some(_) => told.any(|event| event.scene_id == scene.0),
    }
}
