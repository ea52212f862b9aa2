//! `longbox log`.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{GetTableRequest, ListCommitsRequest};

use super::history::Selection;
use super::scene_labels::SceneLabels;
use super::when;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show;
use longbox_client::Client;

/// How many commits a terminal is shown when no range is given.
const SCREENFUL: u32 = 20;
const PAGE_SIZE: u32 = 500;

/// Show the campaign's history, oldest first
///
/// A terminal is shown the last 20 commits unless you give a range. A pipe or a file gets them all.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only commits after this revision, bookmark or time; 0 shows them all
    #[arg(long, value_name = "WHEN", value_parser = when::moment)]
    after: Option<Moment>,
    /// Only commits up to and including this revision, bookmark or time
    #[arg(long, value_name = "WHEN", value_parser = when::moment)]
    through: Option<Moment>,
    /// For referees: show what this seat, or `spectator`, sees
    #[arg(
        long = "as",
        value_name = "SEAT",
        default_value = "",
        hide_default_value = true
    )]
    seen_by: String,
    /// Only the last N of the commits that match
    #[arg(long, value_name = "N")]
    last: Option<NonZeroU32>,
    #[command(flatten)]
    selection: Selection,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let client = session.client(options).await?;
    // Fixing the campaign and the end now keeps every page part of one listing while play goes on.
    let campaign = client.campaign(&session.campaign(options)).await?;
    let revision = async |moment: &Option<Moment>, otherwise| match moment.clone() {
        None => Ok::<_, Failure>(otherwise),
        Some(Moment::Revision(revision)) => Ok(revision),
        moment => {
            let request = GetTableRequest {
                campaign: campaign.name.clone(),
                viewpoint: when::viewpoint(moment, None),
            };
            Ok(client.table(request).await?.revision)
        }
    };
    let mut request = ListCommitsRequest {
        campaign: campaign.name.clone(),
        as_seat: args.seen_by,
        filter: Some(args.selection.filter()),
        after_revision: revision(&args.after, 0).await?,
        through_revision: revision(&args.through, campaign.revision).await?,
        page_size: PAGE_SIZE,
        ..ListCommitsRequest::default()
    };
    // To the server, 0 would mean the latest.
    if request.through_revision == 0 {
        return Ok(());
    }

    let abridged = args.last.is_none() && args.after.is_none() && io::stdout().is_terminal();
    let last = args
        .last
        .map(NonZeroU32::get)
        .or(abridged.then_some(SCREENFUL));
    if let Some(last) = last
        && let Some(left_out) = latest_before_last(last, &client, &request).await?
    {
        request.after_revision = left_out;
        if abridged {
            show::notice(format!(
                "The last {last} commits; `log --after 0` shows them all."
            ));
        }
    }

    let mut labels = SceneLabels::new(&client, &campaign.name);
    let mut pages = client.commits(request);
    while let Some(commits) = pages.next().await? {
        args.selection
            .print(&commits, options.format(), &mut labels)
            .await?;
    }
    Ok(())
}

/// The latest revision in the listing that is not among its last `count`. Counting back to it and
/// then reading forwards needs a page of memory, however large the count.
async fn latest_before_last(
    count: u32,
    client: &Client,
    listing: &ListCommitsRequest,
) -> Result<Option<u64>, Failure> {
    let mut pages = client.commits(ListCommitsRequest {
        newest_first: true,
        page_size: PAGE_SIZE.min(count.saturating_add(1)),
        ..listing.clone()
    });
    let mut to_pass = count as usize;
    while let Some(commits) = pages.next().await? {
        match commits.get(to_pass) {
            Some(commit) => return Ok(Some(commit.revision)),
            None => to_pass -= commits.len(),
        }
    }
    Ok(None)
}
