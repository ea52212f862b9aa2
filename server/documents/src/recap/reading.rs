//! Reading the stretch of history that a recap tells.

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{Campaign, Commit, Event, ListCommitsRequest, SeatRole, Viewpoint};

use super::chronicle::Chronicle;
use super::post::Post;
use super::source::{Error, Pages, Source};
use super::stretch::{self, Stretch};
use super::{telling, working};

/// How much of the history is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Span {
    /// The latest fight.
    #[default]
    Fight,
    /// The latest scenario or adventure.
    Scenario,
    /// All that follows this revision.
    After(u64),
}

/// What is to be told, and how.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How much.
    pub span: Span,
    /// Only what happened in this scene, even if it is now closed.
    pub scene: Option<String>,
    /// Look no further than this revision.
    pub through: Option<u64>,
    /// As this seat saw it. Otherwise it is the caller's own view, or for a referee the spectators'.
    pub seen_by: Option<String>,
    /// Every command with its whole working, rather than the story.
    pub full: bool,
}

/// A stretch of history that has been read.
pub struct Recap {
    post: Post,
    /// Absent if the post holds every command already.
    story: Option<Chronicle>,
}

impl Recap {
    /// Puts it into words. The work grows with the stretch.
    pub fn tell(mut self) -> Post {
        if let Some(chronicle) = &self.story {
            telling::tell(&mut self.post, chronicle);
        }
        self.post
    }
}

/// Reads what `request` asks for, a page at a time. `campaign` is the source's summary of itself.
pub async fn read<S: Source>(
    source: &S,
    campaign: &Campaign,
    request: &Request,
) -> Result<Recap, Error<S::Error>> {
    let (own, public) = listings(campaign, request);
    let named = match &request.scene {
        Some(name) => Some(stretch::scene_named(source, &own, name).await?),
        None => None,
    };
    let (scene, scene_name) = named.unzip();
    let (what, told) = find(source, &public, request.span, scene).await?;
    let mut post = Post::new(title(&campaign.name, what, scene_name));
    let within = |listing: &ListCommitsRequest, scene, through_revision| ListCommitsRequest {
        filter: stretch::filter(&[], scene),
        after_revision: told.after,
        through_revision,
        beats: !request.full,
        ..listing.clone()
    };

    let is_one_fight = request.span == Span::Fight;
    let scene = if is_one_fight {
        Some(told.scene)
    } else {
        scene
    };
    let mut chronicle = Chronicle::default();
    let mut pages = Pages::new(source, within(&public, scene, told.through));
    while let Some(commits) = pages.next().await? {
        for mut commit in commits {
            (commit.events)
                .retain(|it| scene.is_none_or(|scene| it.scene_id == scene) || is_of_the_log(it));
            if request.full {
                working::in_full(&mut post, &commit);
            } else {
                introduce(source, &public, &commit, &mut chronicle).await?;
                chronicle.read(&commit);
            }
        }
    }
    if request.full {
        return Ok(Recap { post, story: None });
    }

    let through = match is_one_fight {
        true => stretch::end_of_aftermath(source, &own, told).await?,
        false => told.through,
    };
    let mut pages = Pages::new(source, within(&own, None, through));
    while let Some(commits) = pages.next().await? {
        for commit in &commits {
            if scene.is_none() {
                introduce(source, &public, commit, &mut chronicle).await?;
            }
            chronicle.read_earnings(commit);
        }
    }
    let story = Some(chronicle);
    Ok(Recap { post, story })
}

/// The history as the caller sees it, and as it is to be told.
///
/// A recap gets posted, so it holds a referee's secrets only if they ask. But what was earned is on
/// sheets, which spectators do not see, so that alone is read from the first.
fn listings(campaign: &Campaign, request: &Request) -> (ListCommitsRequest, ListCommitsRequest) {
    let is_referee = (campaign.seat.as_ref())
        .and_then(|listing| listing.seat.as_ref())
        .is_some_and(|seat| seat.role() == SeatRole::Referee || !seat.refereed_scenes.is_empty());
    let own = ListCommitsRequest {
        campaign: campaign.name.clone(),
        as_seat: request.seen_by.clone().unwrap_or_default(),
        through_revision: (request.through.unwrap_or(u64::MAX)).clamp(1, campaign.revision.max(1)),
        ..ListCommitsRequest::default()
    };
    let mut public = own.clone();
    if is_referee && request.seen_by.is_none() {
        "spectator".clone_into(&mut public.as_seat);
    }
    (own, public)
}

/// What is to be told, in a word if it has one.
async fn find<S: Source>(
    source: &S,
    whole: &ListCommitsRequest,
    span: Span,
    scene: Option<u32>,
) -> Result<(Option<&'static str>, Stretch), Error<S::Error>> {
    let (what, marks, scene) = match span {
        Span::After(after) => {
            let (through, scene) = (whole.through_revision, scene.unwrap_or(0));
            return Ok((
                None,
                Stretch {
                    after,
                    through,
                    scene,
                },
            ));
        }
        // A scenario is the whole campaign's.
        Span::Scenario => ("scenario", stretch::CHAPTER, None),
        Span::Fight => ("fight", stretch::FIGHT, scene),
    };
    let in_scene = scene.is_some();
    let found = stretch::latest(source, whole, marks, scene).await?;
    Ok((
        Some(what),
        found.ok_or(Error::NothingToTell { what, in_scene })?,
    ))
}

fn title(campaign: &str, what: Option<&str>, scene: Option<String>) -> String {
    let what = what.map(|what| format!(": the {what}"));
    let scene = scene.map(|scene| format!(" ({scene})"));
    format!(
        "{campaign}{}{}",
        what.unwrap_or_default(),
        scene.unwrap_or_default()
    )
}

/// Whether an event marks off what an undo or an amendment says of itself, which is in no one scene.
fn is_of_the_log(event: &Event) -> bool {
    ["undone", "amended", "redone"].contains(&event.kind.as_str())
}

/// Shows the chronicle whoever it needs to know for a commit.
async fn introduce<S: Source>(
    source: &S,
    listing: &ListCommitsRequest,
    commit: &Commit,
    chronicle: &mut Chronicle,
) -> Result<(), S::Error> {
    for scene in chronicle.scenes_wanted(commit) {
        let viewpoint = Viewpoint {
            moment: Some(Moment::Revision(commit.revision)),
            seat: listing.as_seat.clone(),
            scene: format!("@{scene}"),
        };
        // There is none if the scene is private, or that commit closed it.
        if let Some(table) = source.table(viewpoint).await? {
            chronicle.show(scene, &table);
        }
    }
    Ok(())
}
