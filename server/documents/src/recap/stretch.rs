//! Finding the stretch of the log that a recap tells.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{CommitFilter, ListCommitsRequest};

use super::source::{Error, Pages, Source};

/// The kinds of event that open and close a fight.
pub const FIGHT: [&str; 2] = ["fight_opened", "fight_closed"];
/// Likewise a scenario or an adventure.
pub const CHAPTER: [&str; 2] = ["chapter_opened", "chapter_closed"];

/// Some revisions in a row.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The one before the first.
    pub after: u64,
    /// The last.
    pub through: u64,
    /// Where it opened.
    pub scene: u32,
}

/// A filter for some kinds of event, in one scene or in all.
pub fn filter(kinds: &[&str], scene: Option<u32>) -> Option<CommitFilter> {
    Some(CommitFilter {
        kinds: kinds.iter().map(|&kind| kind.to_owned()).collect(),
        scenes: scene.iter().map(|id| format!("@{id}")).collect(),
        ..CommitFilter::default()
    })
}

/// The stretch in `whole` that opened last, in one scene or in any.
pub async fn latest<S: Source>(
    source: &S,
    whole: &ListCommitsRequest,
    marks @ [opened, _]: [&str; 2],
    scene: Option<u32>,
) -> Result<Option<Stretch>, S::Error> {
    let mut pages = Pages::new(
        source,
        ListCommitsRequest {
            filter: filter(&marks, scene),
            newest_first: true,
            page_size: 2,
            ..whole.clone()
        },
    );
    let mut ends = std::collections::BTreeMap::new();
    while let Some(commits) = pages.next().await? {
        for commit in &commits {
            let events = commit.events.iter().rev().filter(|event| {
                marks.contains(&event.kind.as_str()) && scene.is_none_or(|it| it == event.scene_id)
            });
            for event in events {
                let (revision, scene) = (commit.revision, event.scene_id);
                let (after, through) = if event.kind == opened {
                    let end = ends.get(&scene).copied();
                    (revision - 1, end.unwrap_or(whole.through_revision))
                } else if let Some(end) = ends.insert(scene, revision) {
                    // Some games mark only the endings.
                    (revision, end)
                } else {
                    continue;
                };
                return Ok(Some(Stretch {
                    after,
                    through,
                    scene,
                }));
            }
        }
    }
    let first = ends.pop_first();
    Ok(first.map(|(scene, through)| Stretch {
        after: 0,
        through,
        scene,
    }))
}

/// The last revision whose rewards are a fight's: the end of its chapter, or just before the next fight.
pub async fn end_of_aftermath<S: Source>(
    source: &S,
    whole: &ListCommitsRequest,
    fight: Stretch,
) -> Result<u64, S::Error> {
    let mut pages = Pages::new(
        source,
        ListCommitsRequest {
            filter: filter(&[FIGHT[0], CHAPTER[0], CHAPTER[1]], None),
            after_revision: fight.through,
            ..whole.clone()
        },
    );
    while let Some(commits) = pages.next().await? {
        if let Some(commit) = commits.first() {
            let ends_it = commit.events.iter().any(|event| event.kind == CHAPTER[1]);
            return Ok(commit.revision - u64::from(!ends_it));
        }
    }
    Ok(whole.through_revision)
}

/// The id and name of the latest scene to have had this name or one that starts so, even if it is closed.
pub async fn scene_named<S: Source>(
    source: &S,
    whole: &ListCommitsRequest,
    name: &str,
) -> Result<(u32, String), Error<S::Error>> {
    let mut pages = Pages::new(
        source,
        ListCommitsRequest {
            filter: filter(&["scene_created", "scene_opened"], None),
            ..whole.clone()
        },
    );
    let mut known = vec![(0, "main".to_owned())];
    while let Some(commits) = pages.next().await? {
        known.extend(
            commits
                .into_iter()
                .flat_map(|it| it.events)
                .filter_map(|event| match event.fact? {
                    Fact::SceneCreated(it) => Some((it.scene, it.name)),
                    Fact::SceneOpened(it) => Some((it.scene, it.name)),
                    _ => None,
                }),
        );
    }
    let wanted = name.trim().to_lowercase();
    let whole_name = known
        .iter()
        .rfind(|(id, it)| it.to_lowercase() == wanted || format!("@{id}") == wanted);
    let begun = || {
        known
            .iter()
            .rfind(|(_, it)| it.to_lowercase().starts_with(&wanted))
    };
    let found = whole_name.or_else(begun).cloned();
    found.ok_or_else(|| Error::NoScene(name.to_owned()))
}
