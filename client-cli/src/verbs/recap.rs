//! `longbox recap`.

use longbox_client::Client;
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{
    Commit, ErrorReason, Event, GetTableRequest, ListCommitsRequest, SeatRole, Viewpoint,
};

use crate::failure::Failure;
use crate::options::{Options, revision};
use crate::recap::stretch::{self, Stretch};
use crate::recap::{self, Chronicle, Markup, Post};
use crate::session::Session;
use crate::show;

/// Write the latest fight or scenario up for a forum
///
/// It tells who fought, the blows that mattered, what was said, how it ended and what was earned.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The latest scenario or adventure, rather than the latest fight
    #[arg(long)]
    scenario: bool,
    /// Only what happened in this scene, even if it is now closed
    #[arg(long, value_name = "SCENE")]
    scene: Option<String>,
    /// Every command with its whole working, rather than the story
    #[arg(long)]
    full: bool,
    /// Start after this revision, whatever was going on
    #[arg(long, value_name = "REV", value_parser = revision, conflicts_with = "scenario")]
    after: Option<u64>,
    /// Look no further than this revision
    #[arg(long, value_name = "REV", value_parser = revision)]
    through: Option<u64>,
    /// As this seat saw it [default: your own, but `spectator` for a referee]
    #[arg(long = "as", value_name = "SEAT")]
    seen_by: Option<String>,
    /// The markup to write
    #[arg(long, default_value = "markdown")]
    format: Markup,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let client = session.client(options).await?;
    let campaign = client.campaign(&session.campaign(options)).await?;
    let is_referee = campaign
        .seat
        .and_then(|listing| listing.seat)
        .is_some_and(|seat| seat.role() == SeatRole::Referee || !seat.scenes.is_empty());
    // What was earned is on sheets, which spectators do not see. So that alone is read from here.
    let own = ListCommitsRequest {
        campaign: campaign.name.clone(),
        as_seat: args.seen_by.clone().unwrap_or_default(),
        through_revision: args
            .through
            .unwrap_or(u64::MAX)
            .clamp(1, campaign.revision.max(1)),
        ..ListCommitsRequest::default()
    };
    // A recap gets posted, so it holds a referee's secrets only if they ask.
    let mut public = own.clone();
    if is_referee && args.seen_by.is_none() {
        "spectator".clone_into(&mut public.as_seat);
    }

    let named = match &args.scene {
        Some(name) => Some(stretch::scene_named(&client, &own, name).await?),
        None => None,
    };
    let (scene, scene_name) = named.unzip();
    let (what, told) = args.stretch(&client, &public, scene).await?;
    let is_one_fight = args.after.is_none() && !args.scenario;
    let mut post = Post::new(args.format, &title(&campaign.name, what, scene_name));
    let within = |listing: &ListCommitsRequest, scene, through_revision| ListCommitsRequest {
        filter: stretch::filter(&[], scene),
        after_revision: told.after,
        through_revision,
        beats: !args.full,
        ..listing.clone()
    };

    let scene = if is_one_fight {
        Some(told.scene)
    } else {
        scene
    };
    let mut chronicle = Chronicle::default();
    let mut pages = client.commits(within(&public, scene, told.through));
    while let Some(commits) = pages.next().await? {
        for mut commit in commits.into_iter().filter(|commit| commit.undone_by == 0) {
            commit
                .events
                .retain(|it| scene.is_none_or(|scene| it.scene == scene) || is_of_the_log(it));
            if args.full {
                recap::in_full(&mut post, &commit);
            } else {
                introduce(&client, &public, &commit, &mut chronicle).await?;
                chronicle.read(&commit);
            }
        }
    }
    if !args.full {
        let through = match is_one_fight {
            true => stretch::end_of_aftermath(&client, &own, told).await?,
            false => told.through,
        };
        let mut pages = client.commits(within(&own, None, through));
        while let Some(commits) = pages.next().await? {
            for commit in commits.iter().filter(|commit| commit.undone_by == 0) {
                if scene.is_none() {
                    introduce(&client, &public, commit, &mut chronicle).await?;
                }
                chronicle.read_earnings(commit);
            }
        }
        recap::tell(&mut post, &chronicle);
    }
    show::print_file(post.finish().as_bytes())
}

impl Args {
    /// What is to be told, in a word if it has one.
    async fn stretch(
        &self,
        client: &Client,
        whole: &ListCommitsRequest,
        scene: Option<u32>,
    ) -> Result<(Option<&'static str>, Stretch), Failure> {
        let (what, marks, scene) = match self.after {
            Some(after) => {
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
            None if self.scenario => ("scenario", stretch::CHAPTER, None),
            None => ("fight", stretch::FIGHT, scene),
        };
        let found = stretch::latest(client, whole, marks, scene).await?;
        found.map(|found| (Some(what), found)).ok_or_else(|| {
            let there = if scene.is_some() {
                " in view there"
            } else {
                ""
            };
            Failure::failed(format!("There has been no {what}{there}."))
                .hint("Give the revisions with --after and --through.")
        })
    }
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
async fn introduce(
    client: &Client,
    listing: &ListCommitsRequest,
    commit: &Commit,
    chronicle: &mut Chronicle,
) -> Result<(), Failure> {
    for scene in chronicle.scenes_wanted(commit) {
        let request = GetTableRequest {
            campaign: listing.campaign.clone(),
            viewpoint: Some(Viewpoint {
                moment: Some(Moment::Revision(commit.revision)),
                seat: listing.as_seat.clone(),
                scene: format!("@{scene}"),
            }),
        };
        match client.table(request).await {
            Ok(table) => chronicle.show(scene, &table),
            // It is private, or that commit closed it.
            Err(error) if error.reason() == Some(ErrorReason::UnknownScene) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
