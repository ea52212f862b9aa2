//! From a tap to every other seat's screen, in a large fight with a long history against a small, new one.

use std::collections::HashMap;

use anyhow::Result;
use longbox_proto::v1::SeatRole;

use crate::Plan;
use crate::api::Api;
use crate::chromium::Chromium;
use crate::fight::{Fight, GAMES};
use crate::load::drive;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

/// Characters, and commits.
const SIZES: [(usize, usize); 2] = [(10, 100), (100, 100_000)];

/// Each game's script has these, and each has a player.
const PLAYED: usize = 4;

/// So many write the history at once.
const CLIENTS: usize = 50;

const TAPS: usize = 15;

const LAPTOP: (u32, u32) = (1280, 800);
const PHONE: (u32, u32) = (360, 740);

/// Notes when each board has been painted.
const WATCH: &str = r##"
    window.painted = {};
    const board = document.querySelector("#board");
    const note = (revision) => requestAnimationFrame(() => setTimeout(() => (painted[revision] ??= performance.timeOrigin + performance.now())));
    new MutationObserver(() => note(board.dataset.drawn)).observe(board, { attributeFilter: ["data-drawn"] });
    arguments[0]();
"##;

/// Presses Next, which gives someone else the turn and their buttons. Notes when, by the revision that it makes.
const TAP: &str = r##"
    const [taps, done] = arguments;
    const [times, drawn] = [{}, () => Number(document.querySelector("#board").dataset.drawn)];
    const next = () => document.querySelector(".running [data-line=next]");
    const until = async (holds) => {
        do await new Promise((wake) => setTimeout(wake, 700));
        while (!holds());
    };
    (async () => {
        while (Object.keys(times).length < taps) {
            await until(() => !next().closest(".settling, .pressed, [aria-disabled=true]"));
            const revision = drawn() + 1;
            times[revision] = performance.timeOrigin + performance.now();
            next().click();
            await until(() => drawn() >= revision);
        }
        done(times);
    })();
"##;

/// For each of the [`GAMES`], the flags that give a foe a sheet.
const FOES: [&str; GAMES.len()] = [
    "--template thug --side villains",
    "--body 4 --skill brawling:5 --side foes",
    "--ranks gd,ty,gd,gd,ty,ty,ty --side foes",
];

/// When a board as late as each of some revisions was first painted, once they all have been.
const PAINTED: &str = r##"
    const [revisions, done] = arguments;
    const first = (revision) => Math.min(...Object.entries(painted).flatMap(([drawn, time]) => (Number(drawn) >= Number(revision) ? time : [])));
    const look = () => (revisions.map(first).every(Number.isFinite) ? done(revisions.map(first)) : setTimeout(look, 100));
    look();
"##;

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let server = Server::start(plan, &[])?;
    let admin = server.admin().await?;
    let mut times = Readings::default();
    for (number, ((game, _), foe)) in GAMES.into_iter().zip(FOES).enumerate() {
        let mut tables = Vec::new();
        for (place, (characters, commits)) in SIZES.into_iter().enumerate() {
            let fight = Fight::start(&server, &admin, number + place * GAMES.len()).await?;
            let each = plan.size(commits) / CLIENTS;
            drive(&mut fight.crowd(&server, CLIENTS).await?, |done| {
                done < each
            })
            .await?;
            let table = Table::set(&server, &fight, foe, characters).await?;
            tables.push((format!("{game}, {characters} characters"), table));
        }
        for _ in 0..plan.rounds {
            for (row, table) in &tables {
                times.add(row, table.median_millis(plan.size(TAPS)).await?);
            }
        }
        let ratio = times.ratio(&tables[1].0, &tables[0].0);
        report.judge(
            &format!("{game}: tap to every screen, large ÷ small"),
            ratio,
            Bound::AtMost(2.0),
        );
    }
    times.print("ms from a tap to every other seat's screen: 100 commits, or 100,000");
    Ok(())
}

/// The invitations to a table.
struct Table {
    referee: String,
    players: Vec<String>,
}

impl Table {
    async fn set(server: &Server, fight: &Fight, foe: &str, characters: usize) -> Result<Self> {
        let api = Api::connect(&server.url, &fight.token).await?;
        api.line("fight end --force").await.ok();
        api.line(&format!("add Foe {foe} --count {}", characters - PLAYED))
            .await?;
        api.line("fight start --force").await?;
        let link = |token: &str| format!("{}/#{token}", server.url);
        let mut players = Vec::new();
        for id in 1..=PLAYED {
            let name = format!("P{id}");
            players.push(link(
                &api.invite(&fight.campaign, &name, SeatRole::Player).await?,
            ));
            api.line(&format!("seat {name} --plays @{id}")).await?;
        }
        Ok(Self {
            referee: link(&fight.token),
            players,
        })
    }

    async fn median_millis(&self, taps: usize) -> Result<f64> {
        let chromium = Chromium::start().await?;
        let times = self.times(&chromium, taps).await;
        chromium.close().await?;
        let mut times = times?;
        times.sort_by(f64::total_cmp);
        Ok(times[times.len() / 2])
    }

    /// For each tap, how long the slowest screen took.
    async fn times(&self, chromium: &Chromium, taps: usize) -> Result<Vec<f64>> {
        let mut phones = Vec::new();
        for link in &self.players {
            let phone = chromium.open(link, PHONE).await?;
            chromium.run(&phone, WATCH, Vec::new()).await?;
            phones.push(phone);
        }
        let laptop = chromium.open(&self.referee, LAPTOP).await?;
        let tapped = chromium.run(&laptop, TAP, vec![taps.into()]).await?;
        let tapped: HashMap<String, f64> = serde_json::from_value(tapped)?;
        let (revisions, starts): (Vec<_>, Vec<_>) = tapped.into_iter().unzip();
        let mut times = vec![0.0; taps];
        for phone in &phones {
            let ends = chromium
                .run(phone, PAINTED, vec![revisions.clone().into()])
                .await?;
            let ends: Vec<f64> = serde_json::from_value(ends)?;
            for (slowest, (start, end)) in times.iter_mut().zip(starts.iter().zip(ends)) {
                *slowest = f64::max(*slowest, end - start);
            }
        }
        Ok(times)
    }
}
