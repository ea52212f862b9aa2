//! From a tap to every other seat's board, in a large fight with a long history against a small, new one.

use std::time::Instant;

use anyhow::Result;
use futures_util::future::try_join_all;
use longbox_proto::v1::SeatRole;

use crate::Plan;
use crate::api::Api;
use crate::fight::{Fight, GAMES};
use crate::load::drive;
use crate::page::{Browser, Following};
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

/// Characters, and commits.
const SIZES: [(usize, usize); 2] = [(10, 100), (100, 100_000)];

/// Each game's script has these, and each has a player.
const PLAYED: usize = 4;

/// So many write the history at once.
const CLIENTS: usize = 50;

const TAPS: usize = 200;

/// For each of the [`GAMES`], the flags that give a foe a sheet.
const FOES: [&str; GAMES.len()] = [
    "--template thug --side villains",
    "--body 4 --skill brawling:5 --side foes",
    "--ranks gd,ty,gd,gd,ty,ty,ty --side foes",
];

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let server = Server::start(plan, &[])?;
    let admin = server.admin().await?;
    let mut times = Readings::default();
    for (number, ((game, _), foe)) in GAMES.into_iter().zip(FOES).enumerate() {
        let mut tables = Vec::new();
        for (place, (characters, commits)) in SIZES.into_iter().enumerate() {
            let fight = Fight::start(&server, &admin, number + place * GAMES.len()).await?;
            let each = plan.size(commits) / CLIENTS;
            drive(&mut fight.crowd(&server, CLIENTS).await?, |done| done < each).await?;
            let table = Table::set(&server, &fight, foe, characters).await?;
            tables.push((format!("{game}, {characters} characters"), table));
        }
        for _ in 0..plan.rounds {
            for (row, table) in &mut tables {
                times.add(row, table.median_millis(plan.size(TAPS)).await?);
            }
        }
        let ratio = times.ratio(&tables[1].0, &tables[0].0);
        report.judge(
            &format!("{game}: tap to every board, large ÷ small"),
            ratio,
            Bound::AtMost(2.0),
        );
    }
    times.print("ms from a tap to every other seat's board: 100 commits, or 100,000");
    Ok(())
}

/// A referee and the players, each with the table's page open.
struct Table {
    path: String,
    referee: Browser,
    own_stream: Following,
    players: Vec<Following>,
}

impl Table {
    async fn set(server: &Server, fight: &Fight, foe: &str, characters: usize) -> Result<Self> {
        let api = Api::connect(&server.url, &fight.token).await?;
        api.line("fight end --force").await.ok();
        api.line(&format!("add Foe {foe} --count {}", characters - PLAYED))
            .await?;
        api.line("fight start --force").await?;
        let path = format!("/t/{}", fight.campaign);
        let mut browsers = Vec::new();
        for id in 1..=PLAYED {
            let token = api
                .invite(&fight.campaign, &format!("P{id}"), SeatRole::Player)
                .await?;
            api.line(&format!("seat P{id} --plays @{id}")).await?;
            browsers.push(Browser::sign_in(&server.url, &token).await?);
        }
        let referee = Browser::sign_in(&server.url, &fight.token).await?;
        Ok(Self {
            players: try_join_all(browsers.iter().map(|it| it.follow(&path))).await?,
            own_stream: referee.follow(&path).await?,
            referee,
            path,
        })
    }

    /// The referee presses Next, which gives someone else the turn and their buttons.
    async fn median_millis(&mut self, taps: usize) -> Result<f64> {
        let mut times = Vec::new();
        for _ in 0..taps {
            let start = Instant::now();
            let revision = self.referee.press(&self.path, "next").await?;
            try_join_all(self.players.iter_mut().map(|it| it.until_board(revision))).await?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
            self.own_stream.until_board(revision).await?;
        }
        times.sort_by(f64::total_cmp);
        Ok(times[times.len() / 2])
    }
}
