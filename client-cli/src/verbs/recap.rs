//! `longbox recap`.

use longbox_proto::v1::{CommitFilter, ListCommitsRequest, SeatRole};

use crate::failure::Failure;
use crate::options::{Options, revision};
use crate::recap::{Markup, Recap};
use crate::session::Session;
use crate::show;
use longbox_client::Client;

/// Write the latest fight or scenario up for a forum
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The latest scenario or adventure, rather than the latest fight
    #[arg(long)]
    scenario: bool,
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
    // A recap gets posted, so it holds a referee's secrets only if they ask.
    let is_referee = campaign
        .seat
        .and_then(|listing| listing.seat)
        .is_some_and(|seat| seat.role() == SeatRole::Referee);
    let whole = ListCommitsRequest {
        campaign: campaign.name.clone(),
        as_seat: args
            .seen_by
            .unwrap_or_else(|| if is_referee { "spectator" } else { "" }.to_owned()),
        through_revision: args
            .through
            .unwrap_or(u64::MAX)
            .clamp(1, campaign.revision.max(1)),
        ..ListCommitsRequest::default()
    };
    let (what, marks) = if args.scenario {
        ("scenario", ["chapter_opened", "chapter_closed"])
    } else {
        ("fight", ["fight_opened", "fight_closed"])
    };
    let (title, (after_revision, through_revision)) = match args.after {
        Some(after) => (campaign.name, (after, whole.through_revision)),
        None => {
            let none = || {
                Failure::failed(format!("There has been no {what}."))
                    .hint("Give the revisions with --after and --through.")
            };
            (
                format!("{}: the {what}", campaign.name),
                latest(&client, &whole, marks).await?.ok_or_else(none)?,
            )
        }
    };

    let mut recap = Recap::new(args.format, &title);
    let mut pages = client.commits(ListCommitsRequest {
        after_revision,
        through_revision,
        ..whole
    });
    while let Some(commits) = pages.next().await? {
        for commit in commits.iter().filter(|commit| commit.undone_by == 0) {
            recap.add(commit);
        }
    }
    show::print_file(recap.finish().as_bytes())
}

/// The revision before the latest stretch between two kinds of event, and its last.
async fn latest(
    client: &Client,
    whole: &ListCommitsRequest,
    [opened, closed]: [&str; 2],
) -> Result<Option<(u64, u64)>, Failure> {
    let filter = CommitFilter {
        kinds: vec![opened.to_owned(), closed.to_owned()],
        ..CommitFilter::default()
    };
    let mut pages = client.commits(ListCommitsRequest {
        filter: Some(filter),
        newest_first: true,
        page_size: 2,
        ..whole.clone()
    });
    let mut end = None;
    while let Some(commits) = pages.next().await? {
        for commit in commits.iter().filter(|commit| commit.undone_by == 0) {
            if commit.events.iter().any(|event| event.kind == opened) {
                return Ok(Some((
                    commit.revision - 1,
                    end.unwrap_or(whole.through_revision),
                )));
            }
            // Some games mark only the endings.
            if let Some(end) = end.replace(commit.revision) {
                return Ok(Some((commit.revision, end)));
            }
        }
    }
    Ok(end.map(|end| (0, end)))
}
