//! UmaDB, an event store on tonic, with its default settings.

use std::process::Command;

use anyhow::Result;
use prost::Message;
use tempfile::TempDir;

use crate::Plan;
use crate::api::Api;
use crate::load::Client;
use crate::process::{Process, free_port};

pub struct UmaDb {
    _process: Process,
    _folder: TempDir,
    url: String,
}

/// The fields of `umadb.v1.AppendRequest` that are needed. Its own crate needs protoc.
#[derive(Clone, Message)]
struct Append {
    #[prost(message, repeated, tag = "1")]
    events: Vec<Event>,
}

#[derive(Clone, Message)]
struct Event {
    #[prost(string, tag = "1")]
    event_type: String,
    #[prost(string, repeated, tag = "2")]
    tags: Vec<String>,
    #[prost(bytes, tag = "3")]
    data: Vec<u8>,
}

pub struct Appender(Api, Append);

impl UmaDb {
    pub fn start(plan: &Plan) -> Result<Self> {
        let (folder, port) = (plan.scratch()?, free_port()?);
        let mut command = Command::new("umadb");
        command.arg(format!("--listen=127.0.0.1:{port}"));
        Ok(Self {
            _process: Process::listening(command.current_dir(folder.path()), port)?,
            _folder: folder,
            url: format!("http://127.0.0.1:{port}"),
        })
    }

    /// A tag is how UmaDB tells one log from another.
    pub async fn client(&self, number: usize, payload: &str) -> Result<Appender> {
        let events = vec![Event {
            event_type: "commit".to_owned(),
            tags: vec![format!("fight-{number}")],
            data: payload.into(),
        }];
        let api = Api::connect(&self.url, "none").await?;
        Ok(Appender(api, Append { events }))
    }
}

impl Client for Appender {
    async fn call(&mut self) -> Result<()> {
        let Self(api, append) = self;
        api.call::<()>("/umadb.v1.DCB/Append", append.clone())
            .await?;
        Ok(())
    }
}
