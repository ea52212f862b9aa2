//! `longbox replay`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::slice;

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{CommitFilter, GetTableRequest, ListCommitsRequest, Table, Viewpoint};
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
    /// Only this scene, rather than that of the latest fight
    #[arg(long, value_name = "SCENE")]
    scene: Option<String>,
}

struct Replay {
    client: Client,
    campaign: String,
    seat: Option<String>,
    /// The one scene to show, if there are several.
    scene: Option<String>,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let mut replay = Replay {
        client: session.client(options).await?,
        campaign: session.campaign(options),
        seat: args.seat,
        scene: args.scene,
    };
    let ending = replay.table(args.to, "").await?;
    let end = ending.revision;
    let (first, last) = match args.from {
        Some(from) => (replay.table(Some(from), "").await?.revision.max(1), end),
        None => {
            let (scene, first, last) = replay.last_fight_by(end).await?;
            if scene != 0 || !ending.scene.is_empty() {
                replay.scene = Some(format!("@{scene}"));
            }
            (first, last)
        }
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
    async fn table(&self, moment: Option<Moment>, scene: &str) -> Result<Table, Failure> {
        let viewpoint = when::viewpoint(moment, self.seat.as_deref()).map(|it| Viewpoint {
            scene: scene.to_owned(),
            ..it
        });
        Ok(self
            .client
            .table(GetTableRequest {
                campaign: self.campaign.clone(),
                viewpoint,
            })
            .await?)
    }

    fn filter(&self) -> CommitFilter {
        CommitFilter {
            scenes: Vec::from_iter(self.scene.clone()),
            ..CommitFilter::default()
        }
    }

    fn listing(&self, after_revision: u64, through_revision: u64) -> ListCommitsRequest {
        ListCommitsRequest {
            campaign: self.campaign.clone(),
            as_seat: self.seat.clone().unwrap_or_default(),
            after_revision,
            through_revision,
            filter: Some(self.filter()),
            ..ListCommitsRequest::default()
        }
    }

    /// The scene, and the first and last revisions, of the last fight that began by `end`.
    async fn last_fight_by(&self, end: u64) -> Result<(u32, u64, u64), Failure> {
        let kinds = vec!["fight_opened".to_owned(), "fight_closed".to_owned()];
        let filter = Some(CommitFilter {
            kinds,
            ..self.filter()
        });
        let request = ListCommitsRequest {
            filter,
            newest_first: true,
            page_size: 2,
            ..self.listing(0, end.max(1))
        };
        let (mut pages, mut endings) = (self.client.commits(request), BTreeMap::new());
        while let Some(commits) = pages.next().await? {
            for commit in commits
                .iter()
                .filter(|commit| !(1..=end).contains(&commit.undone_by))
            {
                let of_kind = |kind| commit.events.iter().filter(move |event| event.kind == kind);
                if let Some(opened) = of_kind("fight_opened").next_back() {
                    let last = endings.get(&opened.scene_id).unwrap_or(&end);
                    return Ok((opened.scene_id, commit.revision, *last));
                }
                endings.extend(of_kind("fight_closed").map(|it| (it.scene_id, commit.revision)));
            }
        }
        Err(Failure::failed("There has been no fight to replay.")
            .hint("`longbox replay --from 1` steps through everything."))
    }

    async fn show(&self, revision: u64, format: Format) -> Result<(), Failure> {
        let mut pages = self.client.commits(self.listing(revision - 1, revision));
        let commits = pages.next().await?.unwrap_or_default();
        for commit in &commits {
            show::print_commits(slice::from_ref(commit), format, Detail::Story)?;
        }
        let mut events = commits.iter().flat_map(|commit| &commit.events);
        let is_gone = self.scene.is_some() && events.any(|event| event.kind == "scene_closed");
        if format == Format::Readable && !commits.is_empty() && !is_gone {
            let scene = self.scene.as_deref().unwrap_or_default();
            show::print_step(&self.table(Some(Moment::Revision(revision)), scene).await?)?;
        }
        Ok(())
    }
}
