//! Redis streams, with `appendfsync always`.

use std::process::Command;

use anyhow::{Context, Result};
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Cmd};
use tempfile::TempDir;

use crate::Plan;
use crate::load::Client;
use crate::process::{Process, free_port};

/// Without snapshots or rewrites, which would disturb whatever is measured next.
const SETTINGS: &str =
    "--bind 127.0.0.1 --appendonly yes --appendfsync always --auto-aof-rewrite-percentage 0";

pub struct Redis {
    _process: Process,
    _folder: TempDir,
    client: redis::Client,
}

/// One connection to one stream.
#[derive(Clone)]
pub struct Stream {
    connection: MultiplexedConnection,
    key: String,
    payload: String,
}

impl Redis {
    pub fn start(plan: &Plan) -> Result<Self> {
        let (folder, port) = (plan.scratch()?, free_port()?);
        let mut command = Command::new("redis-server");
        command.args(["--port", &port.to_string(), "--save", ""]);
        command.args(SETTINGS.split(' ')).current_dir(folder.path());
        Ok(Self {
            _process: Process::listening(&mut command, port)?,
            _folder: folder,
            client: redis::Client::open(("127.0.0.1", port))?,
        })
    }

    pub async fn stream(&self, key: &str, payload: &str) -> Result<Stream> {
        let patient = AsyncConnectionConfig::new().set_response_timeout(None);
        let connecting = (self.client).get_multiplexed_async_connection_with_config(&patient);
        Ok(Stream {
            connection: connecting.await?,
            key: key.to_owned(),
            payload: payload.to_owned(),
        })
    }
}

impl Stream {
    /// Adds an entry, and gives its number: 1, 2, 3…
    pub async fn add(&mut self) -> Result<u64> {
        let mut add = Cmd::new();
        add.arg(&["XADD", &self.key, "0-*", "commit", &self.payload]);
        number(&add.query_async::<String>(&mut self.connection).await?)
    }

    /// Waits for entries after a number, and gives theirs.
    pub async fn read(&mut self, after: u64) -> Result<Vec<u64>> {
        type Entries = Vec<(String, redis::Value)>;
        let (mut read, after) = (Cmd::new(), format!("0-{after}"));
        read.arg(&["XREAD", "BLOCK", "0", "STREAMS", &self.key, &after]);
        let streams: Vec<(String, Entries)> = read.query_async(&mut self.connection).await?;
        let entries = streams.iter().flat_map(|(_, entries)| entries);
        entries.map(|(id, _)| number(id)).collect()
    }
}

fn number(id: &str) -> Result<u64> {
    Ok(id
        .strip_prefix("0-")
        .context("not an entry's id")?
        .parse()?)
}

impl Client for Stream {
    async fn call(&mut self) -> Result<()> {
        self.add().await.map(drop)
    }
}
