//! `longbox replay`.

use std::io::{self, IsTerminal};
use std::slice;

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{CommitFilter, GetTableRequest, ListCommitsRequest, Table};
use tokio::io::{AsyncBufReadExt, BufReader};

use super::when;
use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show::{self, Detail};
use longbox_client::Client;

/// Step through the latest fight, with the table as it stood after each commit
///
/// At a terminal, Enter goes on, b goes back, a revision jumps there and q stops. A pipe gets it all.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Start at this revision, bookmark or time, rather than where the fight began
    #[arg(long, value_name = "WHEN", value_parser = when::moment)]
    from: Option<Moment>,
    /// Stop at this revision, bookmark or time; alone, it picks the last fight begun by then
    #[arg(long, value_name = "WHEN", value_parser = when::moment)]
    to: Option<Moment>,
    /// For referees: show it as this seat, or `spectator`, saw it
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,
}

struct Replay {
    client: Client,
    campaign: String,
    seat: Option<String>,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let replay = Replay {
        client: session.client(options).await?,
        campaign: session.campaign(options),
        seat: args.seat,
    };
    let end = replay.table(args.to).await?.revision;
    let (first, last) = match args.from {
        Some(from) => (replay.table(Some(from)).await?.revision.max(1), end),
        None => replay.last_fight_by(end).await?,
    };
    if first > last {
        return Err(
            Failure::usage(format!("--from is #{first}, which is after #{last}."))
                .hint("Swap --from and --to."),
        );
    }

    let stepping = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut keys = BufReader::new(tokio::io::stdin()).lines();
    let mut revision = first;
    while revision <= last {
        replay.show(revision, options.format()).await?;
        if !stepping {
            revision += 1;
            continue;
        }
        show::notice(format!(
            "#{revision} of #{first} to #{last}. Enter: on, b: back, a revision: jump, q: stop."
        ));
        revision = match keys
            .next_line()
            .await
            .ok()
            .flatten()
            .as_deref()
            .map(str::trim)
        {
            None | Some("q") => break,
            Some("b") => first.max(revision - 1),
            Some(typed) => {
                crate::options::revision(typed).map_or(revision + 1, |jump| jump.clamp(first, last))
            }
        };
    }
    Ok(())
}

impl Replay {
    async fn table(&self, moment: Option<Moment>) -> Result<Table, Failure> {
        let viewpoint = when::viewpoint(moment, self.seat.as_deref());
        Ok(self
            .client
            .table(GetTableRequest {
                campaign: self.campaign.clone(),
                viewpoint,
            })
            .await?)
    }

    fn listing(&self, after_revision: u64, through_revision: u64) -> ListCommitsRequest {
        ListCommitsRequest {
            campaign: self.campaign.clone(),
            as_seat: self.seat.clone().unwrap_or_default(),
            after_revision,
            through_revision,
            ..ListCommitsRequest::default()
        }
    }

    /// The first and last revisions of the last fight that began by `end`.
    async fn last_fight_by(&self, end: u64) -> Result<(u64, u64), Failure> {
        let kinds = vec!["fight_opened".to_owned(), "fight_closed".to_owned()];
        let filter = Some(CommitFilter {
            kinds,
            ..CommitFilter::default()
        });
        let request = ListCommitsRequest {
            filter,
            newest_first: true,
            page_size: 2,
            ..self.listing(0, end.max(1))
        };
        let (mut pages, mut last) = (self.client.commits(request), end);
        while let Some(commits) = pages.next().await? {
            for commit in commits
                .iter()
                .filter(|commit| !(1..=end).contains(&commit.undone_by))
            {
                if commit
                    .events
                    .iter()
                    .any(|event| event.kind == "fight_opened")
                {
                    return Ok((commit.revision, last));
                }
                last = commit.revision;
            }
        }
        Err(Failure::failed("There has been no fight to replay.")
            .hint("`longbox replay --from 1` steps through everything."))
    }

    async fn show(&self, revision: u64, format: Format) -> Result<(), Failure> {
        let mut pages = self.client.commits(self.listing(revision - 1, revision));
        for commit in pages.next().await?.unwrap_or_default() {
            show::print_commits(slice::from_ref(&commit), format, Detail::Story)?;
        }
        if format == Format::Readable {
            show::print_step(&self.table(Some(Moment::Revision(revision))).await?)?;
        }
        Ok(())
    }
}
