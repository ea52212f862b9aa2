//! What no durable gRPC server can beat: an empty call, and a write with its sync.

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use tonic::transport::Server;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::Plan;
use crate::api::Api;
use crate::load::Client;
use crate::process::{Process, free_port};

/// tonic with a health service and nothing else, in a process of its own.
pub struct BareGrpc {
    _process: Process,
    url: String,
}

pub struct Caller(Api);

impl BareGrpc {
    pub fn start() -> Result<Self> {
        let (port, mut command) = (free_port()?, Command::new(std::env::current_exe()?));
        command.arg(format!("--serve-bare-grpc={port}"));
        Ok(Self {
            _process: Process::listening(&mut command, port)?,
            url: format!("http://127.0.0.1:{port}"),
        })
    }

    pub async fn client(&self) -> Result<Caller> {
        Api::connect(&self.url, "none").await.map(Caller)
    }
}

impl Client for Caller {
    async fn call(&mut self) -> Result<()> {
        let (path, request) = (
            "/grpc.health.v1.Health/Check",
            HealthCheckRequest::default(),
        );
        self.0.call::<HealthCheckResponse>(path, request).await?;
        Ok(())
    }
}

/// On every core, as longbox does.
pub fn serve_bare_grpc(port: u16) -> Result<()> {
    let serve = move || {
        let (_reporter, health) = tonic_health::server::health_reporter();
        let serving = Server::builder().serve(([127, 0, 0, 1], port).into(), health);
        Ok(tokio::runtime::Runtime::new()?.block_on(serving)?)
    };
    let ended = std::thread::spawn(serve).join();
    ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Appends a second, each with an fdatasync.
pub fn bare_writes(plan: &Plan, payload: &str) -> Result<f64> {
    let folder = plan.scratch()?;
    let mut file = File::create(folder.path().join("log"))?;
    let (start, mut writes) = (Instant::now(), 0.0);
    while start.elapsed() < plan.run {
        file.write_all(payload.as_bytes())?;
        file.sync_data()?;
        writes += 1.0;
    }
    Ok(writes / start.elapsed().as_secs_f64())
}
