//! PostgreSQL with its default settings, as a peer through pgbench, and as longbox's other store.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::Plan;
use crate::process::{free_port, output};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../postgres");

const TABLE: &str = "CREATE TABLE peer (id bigserial PRIMARY KEY, client int, payload text)";
const INSERT: &str = "INSERT INTO peer (client, payload) VALUES (:client_id, :payload)";

pub struct Postgres {
    folder: TempDir,
    pub address: String,
}

impl Postgres {
    pub fn start(plan: &Plan) -> Result<Self> {
        let (folder, port) = (plan.scratch()?, free_port()?.to_string());
        let address = output(
            Command::new(SCRIPT)
                .arg("start")
                .arg(folder.path())
                .arg(port),
        )?;
        // Debian's default would be TLS, if the server had a certificate.
        let address = format!("{address} sslmode=disable");
        let postgres = Self { folder, address };
        postgres.query(TABLE)?;
        std::fs::write(postgres.folder.path().join("insert.sql"), INSERT)?;
        Ok(postgres)
    }

    pub fn query(&self, sql: &str) -> Result<String> {
        output(Command::new("psql").args(["-XAtc", sql, &self.address]))
    }

    pub fn inserts_per_second(&self, clients: usize, time: Duration, payload: &str) -> Result<f64> {
        let mut pgbench = Command::new("pgbench");
        pgbench.current_dir(self.folder.path());
        pgbench.args(["--no-vacuum", "--protocol=prepared", "--file=insert.sql"]);
        pgbench.arg(format!("--client={clients}"));
        pgbench.arg(format!("--time={}", time.as_secs()));
        pgbench.arg(format!("--define=payload={payload}"));
        let printed = output(pgbench.arg(&self.address))?;
        let rate = printed.lines().find_map(|line| line.strip_prefix("tps = "));
        let rate = rate.and_then(|rest| rest.split(' ').next()?.parse().ok());
        rate.with_context(|| format!("pgbench gave no rate in: {printed}"))
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if let Err(error) = output(Command::new(SCRIPT).arg("stop").arg(self.folder.path())) {
            eprintln!("PostgreSQL may still be running: {error}");
        }
    }
}
