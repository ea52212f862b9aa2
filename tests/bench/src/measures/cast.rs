//! What a command costs beside a large cast and many scenes, against the same beside a small one.

use std::sync::Arc;

use anyhow::Result;

use crate::Plan;
use crate::api::Api;
use crate::fight::{Fight, GAMES};
use crate::load::drive_for;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

const BENCHED: usize = 1000;
const SCENES: usize = 50;

/// With the four who fight, these make ten characters.
const ONLOOKERS: usize = 6;

/// The most that one `add` takes.
const MAX_COUNT: usize = 100;

/// One client waits mostly for the disk. Many share each sync, which leaves the processor's work.
const CLIENTS: [(usize, &str); 2] = [(1, "1 client"), (64, "64 clients")];

/// For each of the [`GAMES`], the flags that give someone a sheet.
const EXTRAS: [&str; GAMES.len()] = [
    "--template thug",
    "--body 4 --skill brawling:5",
    "--ranks gd,ty,gd,gd,ty,ty,ty",
];

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let server = Server::start(plan, &[])?;
    let admin = server.admin().await?;
    let mut costs = Readings::default();
    for (number, ((game, _), extra)) in GAMES.into_iter().zip(EXTRAS).enumerate() {
        let small = Fight::start(&server, &admin, number).await?;
        populate(&server, &small, extra, ONLOOKERS, 0).await?;
        let large = Fight::start(&server, &admin, number + GAMES.len()).await?;
        let (benched, scenes) = (plan.size(BENCHED), plan.size(SCENES));
        populate(&server, &large, extra, benched, scenes).await?;

        for (count, clients) in CLIENTS {
            let rows = ["small", "large"].map(|size| format!("{game}, {clients}, {size} cast"));
            for _ in 0..plan.rounds {
                for (fight, row) in [&small, &large].into_iter().zip(&rows) {
                    costs.add(row, micros_a_command(plan, &server, fight, count).await?);
                }
            }
            let target = format!("{game}, {clients}: large cast ÷ small");
            report.judge(&target, costs.ratio(&rows[1], &rows[0]), Bound::AtMost(1.5));
        }
    }
    costs.print("µs a command: 10 characters, or 1,000 benched and 50 scenes");
    Ok(())
}

/// Fills the bench, and makes scenes with two people in each.
async fn populate(
    server: &Server,
    fight: &Fight,
    extra: &str,
    benched: usize,
    scenes: usize,
) -> Result<()> {
    let referee = Api::connect(&server.url, &fight.token).await?;
    for added in (0..benched).step_by(MAX_COUNT) {
        let count = MAX_COUNT.min(benched - added);
        let line = format!("add Crowd{added}x {extra} --count {count} --benched");
        referee.line(&line).await?;
    }
    for scene in 0..scenes {
        referee.line(&format!("scene new Place{scene}")).await?;
        let line = format!("add Local{scene}x {extra} --count 2 --scene Place{scene}");
        referee.line(&line).await?;
    }
    Ok(())
}

async fn micros_a_command(
    plan: &Plan,
    server: &Server,
    fight: &Arc<Fight>,
    clients: usize,
) -> Result<f64> {
    let run = drive_for(&mut fight.crowd(server, clients).await?, plan.run).await?;
    Ok(1e6 / run.per_second())
}
