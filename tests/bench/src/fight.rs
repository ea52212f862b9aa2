//! Fights that go on for ever, and in which every command is legal.
//!
//! A script enters the dice that could change who acts next, and the server rolls the rest.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use longbox_ledger::archive::Reader;
use longbox_proto::v1::{
    Command, CreateCampaignRequest, ExportCampaignRequest, SeatRole, SubmitRequest,
};
use tokio::sync::OnceCell;

use crate::api::{Api, SubmitStream};
use crate::load::Client;
use crate::server::Server;

/// Each game, and its script: a cast, and then a cycle of blows and healing for each [`Order`].
pub const GAMES: [(&str, &str); 3] = [
    ("golden-heroes", include_str!("../fights/golden-heroes.lb")),
    (
        "forgotten-futures",
        include_str!("../fights/forgotten-futures.lb"),
    ),
    ("faserip", include_str!("../fights/faserip.lb")),
];

static CYCLES: [[OnceCell<Vec<Command>>; 2]; GAMES.len()] =
    [const { [const { OnceCell::const_new() }; _] }; _];

/// How a fight's commands arrive.
#[derive(Clone, Copy)]
pub enum Order {
    /// From one client, which sends nothing else. Everyone waits for their turn.
    InTurn,
    /// From a crowd, or between other commands. Attacks are given with `--force`.
    Any,
}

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
    /// Starts campaign `number`, whose game goes round with the number, for commands in any order.
    pub async fn start(server: &Server, admin: &Api, number: usize) -> Result<Arc<Self>> {
        Self::start_for(Order::Any, server, admin, number).await
    }

    /// The same for either order. It plays one cycle.
    pub async fn start_for(
        order: Order,
        server: &Server,
        admin: &Api,
        number: usize,
    ) -> Result<Arc<Self>> {
        let ((game, script), campaign) = (GAMES[number % GAMES.len()], format!("fight-{number}"));
        let request = CreateCampaignRequest {
            name: campaign.clone(),
            game: game.to_owned(),
            ..CreateCampaignRequest::default()
        };
        admin.campaigns().create_campaign(request).await?;
        let token = admin.invite(&campaign, "gm", SeatRole::Referee).await?;
        let referee = Api::connect(&server.url, &token).await?;
        let (cast, cycles) = script.split_once("# In turn:\n").context("no cycle")?;
        let (in_turn, any) = cycles
            .split_once("# In any order:\n")
            .context("one cycle")?;
        let lines = [in_turn, any][order as usize];
        for line in cast.lines() {
            referee.line(line).await?;
        }
        let cycle =
            CYCLES[number % GAMES.len()][order as usize].get_or_try_init(|| typed(&referee, lines));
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

    /// The same, with a stream for its commands.
    pub async fn join_by_stream(self: &Arc<Self>, server: &Server) -> Result<StreamingFighter> {
        let api = Api::connect(&server.url, &self.token).await?;
        Ok(StreamingFighter {
            stream: api.submit_stream().await?,
            fight: Arc::clone(self),
        })
    }

    fn next_request(&self) -> SubmitRequest {
        let number = self.sent.fetch_add(1, Ordering::Relaxed);
        SubmitRequest {
            command: Some(self.cycle[number % self.cycle.len()].clone()),
            request_id: format!("{number:032x}"),
            ..SubmitRequest::default()
        }
    }

    /// Several clients with a connection each.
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
    /// Gives the next command, and returns its revision.
    pub async fn strike(&self) -> Result<u64> {
        let revision = self.api.submit(self.fight.next_request()).await;
        revision.with_context(|| self.fight.campaign.clone())
    }
}

impl Client for Fighter {
    async fn call(&mut self) -> Result<()> {
        self.strike().await.map(drop)
    }
}

/// The same tool, with one command at a time on a stream.
pub struct StreamingFighter {
    stream: SubmitStream,
    fight: Arc<Fight>,
}

impl Client for StreamingFighter {
    async fn call(&mut self) -> Result<()> {
        let answered = self.stream.submit(self.fight.next_request()).await;
        answered.with_context(|| self.fight.campaign.clone())
    }
}
