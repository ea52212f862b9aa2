//! One `longbox get`, from the start of the process to its end.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::Plan;
use crate::fight::Fight;
use crate::process::output;
use crate::report::{Bound, Readings, Report, millis};
use crate::server::Server;

const RUNS: usize = 20;

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let server = Server::start(plan, &[])?;
    let fight = Fight::start(&server, &server.admin().await?, 0).await?;
    let get = server.cli(&fight.token, &["get", "Kestrel", "ego"]);
    let mut programs = vec![("longbox", get)];
    if plan.has_peers {
        // With the schema at hand, so that it makes the one call and no more.
        let schema = server.home.path().join("schema");
        std::fs::write(&schema, longbox_proto::DESCRIPTORS)?;
        let mut grpcurl = Command::new("grpcurl");
        grpcurl.args(["-plaintext", "-protoset"]).arg(schema);
        grpcurl.args(["-H", &format!("authorization: Bearer {}", fight.token)]);
        grpcurl.args(["-d", r#"{"line": "get Kestrel ego"}"#]);
        grpcurl.arg(server.url.trim_start_matches("http://"));
        grpcurl.arg("longbox.v1.TableService/RunLine");
        programs.push(("grpcurl", grpcurl));
    }
    for _ in 0..plan.rounds as usize * plan.size(RUNS) {
        for (name, command) in &mut programs {
            let start = Instant::now();
            let printed = output(command)?;
            figures.add(&name, millis(start.elapsed()));
            ensure!(printed.contains("11"), "{name} printed {printed}");
        }
    }
    figures.print("One `get`, whole process, ms");

    let ratio = figures.ratio("longbox", "grpcurl");
    report.judge("longbox get ÷ grpcurl", ratio, Bound::AtMost(0.5));
    Ok(())
}
