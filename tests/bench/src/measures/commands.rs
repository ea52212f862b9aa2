//! Durable commands a second, against peers that only store as many bytes.

use std::sync::Arc;

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::Plan;
use crate::fight::{Fight, Fighter, GAMES, Order};
use crate::load::drive_for;
use crate::peers::floors::{BareGrpc, bare_writes};
use crate::peers::payload;
use crate::peers::postgres::Postgres;
use crate::peers::redis::Redis;
use crate::peers::umadb::UmaDb;
use crate::report::{Bound, Readings, Report};
use crate::server::{RELEASED, Server};

const CLIENTS: usize = 64;

const ON_POSTGRES: &str = "longbox on PostgreSQL";

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut rates = Readings::default();
    let longbox = Longbox::start(Server::start(plan, &[])?).await?;
    let released = match Server::released(plan, &[])? {
        Some(server) => Some(Longbox::start(server).await?),
        None => None,
    };
    let payload = payload(longbox.bytes_per_commit(plan).await?);
    let bare = BareGrpc::start()?;
    let peers = match plan.has_peers {
        true => Some(Peers::start(plan).await?),
        false => None,
    };
    for _ in 0..plan.rounds {
        longbox.run_streams(plan, "longbox", &mut rates).await?;
        longbox.run(plan, "longbox", &mut rates).await?;
        if let Some(released) = &released {
            released.run(plan, RELEASED, &mut rates).await?;
        }
        if let Some(peers) = &peers {
            peers.run(plan, &payload, &mut rates).await?;
        }
        for count in [CLIENTS, 1] {
            let mut clients = try_join_all((0..count).map(|_| bare.client())).await?;
            let run = drive_for(&mut clients, plan.run).await?;
            rates.add(row("a bare gRPC call", count), run.per_second());
        }
        rates.add("a bare write with fdatasync", bare_writes(plan, &payload)?);
    }
    rates.print(&format!("Durable commands/s, of {} bytes", payload.len()));

    for (ours, count, peer, least) in [
        (streamed("longbox"), CLIENTS, "PostgreSQL", 1.0),
        (row("longbox", CLIENTS), CLIENTS, "UmaDB", 1.0),
        (row("longbox", 1), 1, "UmaDB", 1.0),
        (streamed(ON_POSTGRES), CLIENTS, "PostgreSQL", 0.35),
    ] {
        let ratio = rates.ratio(&ours, &row(peer, count));
        report.judge(&format!("{ours} ÷ {peer}"), ratio, Bound::AtLeast(least));
    }
    let ratio = rates.ratio(&together("longbox"), &row("longbox", CLIENTS));
    report.judge("one campaign ÷ a campaign each", ratio, Bound::AtLeast(0.7));
    Ok(())
}

fn row(store: &str, clients: usize) -> String {
    let plural = if clients == 1 { "" } else { "s" };
    format!("{store}, {clients} client{plural}")
}

fn streamed(store: &str) -> String {
    format!("{store}, {CLIENTS} streams")
}

fn together(store: &str) -> String {
    format!("{} in one campaign", row(store, CLIENTS))
}

/// A server with a fight for each client, the games taking turns.
struct Longbox {
    server: Server,
    fights: Vec<Arc<Fight>>,
    /// One of each game, for all the clients at once.
    brawls: Vec<Arc<Fight>>,
}

impl Longbox {
    async fn start(server: Server) -> Result<Self> {
        let admin = server.admin().await?;
        let start = |order, number| Fight::start_for(order, &server, &admin, number);
        let fights = try_join_all((0..CLIENTS).map(|number| start(Order::InTurn, number))).await?;
        let brawls = (CLIENTS..CLIENTS + GAMES.len()).map(|number| start(Order::Any, number));
        let brawls = try_join_all(brawls).await?;
        Ok(Self {
            server,
            fights,
            brawls,
        })
    }

    async fn fighters(&self, count: usize) -> Result<Vec<Fighter>> {
        let fights = self.fights[..count].iter();
        try_join_all(fights.map(|fight| fight.join(&self.server))).await
    }

    /// Warms the server up, and gives the mean size of what it stored.
    async fn bytes_per_commit(&self, plan: &Plan) -> Result<usize> {
        drive_for(&mut self.fighters(GAMES.len()).await?, plan.run / 3).await?;
        let mut bytes = 0.0;
        for fight in &self.fights[..GAMES.len()] {
            let census = fight.census(&self.server).await?;
            bytes += census.bytes / census.commits;
        }
        Ok(bytes as usize / GAMES.len())
    }

    async fn run_streams(&self, plan: &Plan, name: &str, rates: &mut Readings) -> Result<()> {
        let fighters = self.fights.iter().map(|it| it.join_by_stream(&self.server));
        let run = drive_for(&mut try_join_all(fighters).await?, plan.run).await?;
        rates.add(streamed(name), run.per_second());
        Ok(())
    }

    async fn run(&self, plan: &Plan, name: &str, rates: &mut Readings) -> Result<()> {
        let run = drive_for(&mut self.fighters(CLIENTS).await?, plan.run).await?;
        rates.add(row(name, CLIENTS), run.per_second());

        // The rate for equally many commands of each game.
        let mut seconds_for_one_of_each = 0.0;
        for fight in &self.brawls {
            let mut crowd = fight.crowd(&self.server, CLIENTS).await?;
            let run = drive_for(&mut crowd, plan.run / GAMES.len() as u32).await?;
            seconds_for_one_of_each += run.per_second().recip();
        }
        rates.add(together(name), GAMES.len() as f64 / seconds_for_one_of_each);

        let run = drive_for(&mut [self.fighters(GAMES.len()).await?], plan.run).await?;
        rates.add(row(name, 1), run.per_second());
        Ok(())
    }
}

struct Peers {
    // Fields drop in order: longbox stops before its database.
    on_postgres: Longbox,
    postgres: Postgres,
    umadb: UmaDb,
    redis: Redis,
}

impl Peers {
    async fn start(plan: &Plan) -> Result<Self> {
        let postgres = Postgres::start(plan)?;
        Ok(Self {
            on_postgres: Longbox::start(Server::start(plan, &["--database", &postgres.address])?)
                .await?,
            postgres,
            umadb: UmaDb::start(plan)?,
            redis: Redis::start(plan)?,
        })
    }

    async fn run(&self, plan: &Plan, payload: &str, rates: &mut Readings) -> Result<()> {
        for count in [CLIENTS, 1] {
            let rate = self.postgres.inserts_per_second(count, plan.run, payload)?;
            rates.add(row("PostgreSQL", count), rate);
        }
        self.on_postgres
            .run_streams(plan, ON_POSTGRES, rates)
            .await?;
        self.on_postgres.run(plan, ON_POSTGRES, rates).await?;
        // Now, so that it is not done in the background of another store's run.
        self.postgres.query("CHECKPOINT")?;

        for count in [CLIENTS, 1] {
            let clients = (0..count).map(|number| self.umadb.client(number, payload));
            let run = drive_for(&mut try_join_all(clients).await?, plan.run).await?;
            rates.add(row("UmaDB", count), run.per_second());
        }
        for count in [CLIENTS, 1] {
            let keys = Vec::from_iter((0..count).map(|number| format!("fight-{number}")));
            let clients = keys.iter().map(|key| self.redis.stream(key, payload));
            let run = drive_for(&mut try_join_all(clients).await?, plan.run).await?;
            rates.add(row("Redis", count), run.per_second());
        }
        Ok(())
    }
}
