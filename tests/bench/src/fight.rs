//! Fights that go on for ever, with the server's own dice.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use longbox_ledger::archive::Reader;
use longbox_proto::v1::{
    Command, CreateCampaignRequest, ExportCampaignRequest, SeatRole, SubmitRequest,
};
use tokio::sync::OnceCell;
use tonic::Code;

use crate::api::Api;
use crate::load::Client;
use crate::server::Server;

/// Each game, and its script: a cast, and then a cycle of blows and healing.
pub const GAMES: [(&str, &str); 3] = [
    ("golden-heroes", include_str!("../fights/golden-heroes.lb")),
    (
        "forgotten-futures",
        include_str!("../fights/forgotten-futures.lb"),
    ),
    ("faserip", include_str!("../fights/faserip.lb")),
];

static CYCLES: [OnceCell<Vec<Command>>; GAMES.len()] = [const { OnceCell::const_new() }; _];

/// A few criticals wait for the referee, and hold up the healing until they get this.
const RULING: &str = "void";

const REFUSALS: [Code; 2] = [Code::FailedPrecondition, Code::InvalidArgument];

/// A campaign with a fight under way.
pub struct Fight {
    pub campaign: String,
    /// A referee's token.
    pub token: String,
    cycle: &'static [Command],
    /// How many commands have been sent. Every client in the fight takes the next.
    sent: AtomicUsize,
}

/// What a campaign's log holds.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub commits: f64,
    /// Only those with a fact, and so not the glimpses.
    pub events: f64,
    pub bytes: f64,
}

impl Fight {
    /// Starts campaign `number`, whose game goes round with the number, and plays one cycle.
    pub async fn start(server: &Server, admin: &Api, number: usize) -> Result<Arc<Self>> {
        let ((game, script), campaign) = (GAMES[number % GAMES.len()], format!("fight-{number}"));
        let request = CreateCampaignRequest {
            name: campaign.clone(),
            game: game.to_owned(),
            ..CreateCampaignRequest::default()
        };
        admin.campaigns().create_campaign(request).await?;
        let token = admin.invite(&campaign, "gm", SeatRole::Referee).await?;
        let referee = Api::connect(&server.url, &token).await?;
        let (cast, lines) = (script.split_once("# Over and over:\n")).context("no cycle")?;
        for line in cast.lines() {
            referee.line(line).await?;
        }
        let cycle = CYCLES[number % GAMES.len()].get_or_try_init(|| typed(&referee, lines));
        let fight = Arc::new(Self {
            campaign,
            token,
            cycle: cycle.await?,
            sent: AtomicUsize::new(0),
        });
        let first = Fighter {
            api: referee,
            fight: Arc::clone(&fight),
        };
        for _ in fight.cycle {
            first.strike().await?;
        }
        Ok(fight)
    }

    /// A client with a connection of its own.
    pub async fn join(self: &Arc<Self>, server: &Server) -> Result<Fighter> {
        Ok(Fighter {
            api: Api::connect(&server.url, &self.token).await?,
            fight: Arc::clone(self),
        })
    }

    /// Several such clients.
    pub async fn crowd(self: &Arc<Self>, server: &Server, size: usize) -> Result<Vec<Fighter>> {
        futures_util::future::try_join_all((0..size).map(|_| self.join(server))).await
    }

    pub async fn census(&self, server: &Server) -> Result<Census> {
        let api = Api::connect(&server.url, &self.token).await?;
        let request = ExportCampaignRequest::default();
        let mut pieces = api.campaigns().export_campaign(request).await?.into_inner();
        let (mut reader, mut census) = (Reader::default(), Census::default());
        while let Some(piece) = pieces.message().await? {
            reader.feed(&piece.data, &mut |commit| {
                census.commits += 1.0;
                census.events += commit.events().filter(|(_, it)| !it.glimpse).count() as f64;
                census.bytes += commit.sealed.size() as f64;
                Ok(())
            })?;
        }
        Ok(census)
    }
}

/// Plays the lines, to learn their typed commands.
async fn typed(referee: &Api, lines: &str) -> Result<Vec<Command>> {
    let mut commands = Vec::new();
    for line in lines.lines() {
        commands.extend(referee.line(line).await?);
        // Or its dice might make a later line illegal.
        if line.starts_with("attack") {
            referee.line("undo").await?;
        }
    }
    Ok(commands)
}

/// A referee's tool, giving typed commands with request ids.
#[derive(Clone)]
pub struct Fighter {
    pub api: Api,
    fight: Arc<Fight>,
}

impl Fighter {
    /// The next command's revision; `None` if the dice have made it illegal.
    pub async fn strike(&self) -> Result<Option<u64>> {
        let Fight { cycle, sent, .. } = &*self.fight;
        let number = sent.fetch_add(1, Ordering::Relaxed);
        let request = SubmitRequest {
            command: Some(cycle[number % cycle.len()].clone()),
            request_id: format!("{number:032x}"),
            ..SubmitRequest::default()
        };
        match self.api.submit(request).await {
            Ok(revision) => Ok(Some(revision)),
            Err(refusal) if REFUSALS.contains(&refusal.code()) => {
                while self.api.line(RULING).await.is_ok() {}
                Ok(None)
            }
            Err(failure) => Err(failure.into()),
        }
    }
}

impl Client for Fighter {
    async fn call(&mut self) -> Result<bool> {
        Ok(self.strike().await?.is_some())
    }
}
