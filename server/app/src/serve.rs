//! Starting up, serving and shutting down.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::response::Response;
use http::{HeaderMap, Uri};
use longbox_campaign::Library;
use longbox_web::Door;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Identity, Server, ServerTlsConfig};

use crate::admin_token::{self, AdminToken};
use crate::config::Config;
use crate::connections::{self, Connections};
use crate::error::Error;
use crate::metrics::Metrics;
use crate::{backups, demo, grpc};

/// How long calls in progress get to finish. tonic would wait for ever on a reader that has stalled.
const GRACE: Duration = Duration::from_secs(3);

/// How often an idle connection is pinged, so that one whose peer has vanished is closed.
const KEEPALIVE: Duration = Duration::from_secs(30);

const HANDSHAKE: Duration = Duration::from_secs(10);

/// Calls and streams at once on one connection.
const MAX_CALLS: u32 = 2000;

/// Serves until Ctrl-C or SIGTERM. The store is open by now, and its lock keeps two servers from
/// making two admin tokens.
pub async fn serve(config: &Config, library: Arc<Library>) -> Result<(), Error> {
    let folder = config.data_folder().unwrap_or_default();
    let token =
        AdminToken::find_or_make(&folder).map_err(|error| Error::AdminToken(error, folder))?;
    // Listened for before we say we are ready, or an early signal would kill the process outright.
    let stop_signal = stop_signal()?;
    let mut server = transport(config)?;
    let incoming =
        TcpIncoming::bind(config.listen).map_err(|error| Error::Listen(error, config.listen))?;
    let url = url(config, incoming.local_addr()?);
    let mut greeting = format!("listening on {url}\n");
    let mut demo_key = None;
    if config.demo {
        let key = admin_token::random()?;
        greeting += &demo::set_up(&library, config, &url, &key)
            .await
            .map_err(Error::Demo)?;
        demo_key = Some(AdminToken::of(&key));
    }

    let connections = Arc::new(Connections::new(config.max_connections));
    let metrics = Arc::new(Metrics::new(&library, &connections));
    let door = Door {
        library: Arc::clone(&library),
        is_admin: Box::new(move |offered| token.is(offered)),
        guest_of: Box::new(move |offered| match demo_key {
            Some(key) if key.is(offered) => demo::names(),
            _ => Vec::new(),
        }),
        call_timeout: config.call_timeout,
    };
    let calls = grpc::routes(
        &library,
        token,
        &metrics,
        &config.allow_origin,
        config.call_timeout,
    );
    let routes = (calls.await?)
        .merge(longbox_web::routes(door))
        .merge(metrics.routes((!config.open_metrics).then_some(token)))
        .fallback(unrouted)
        .layer(axum::middleware::map_request(connections::note_address));
    let _chores = chores(config, &library, &metrics)?;

    let (stop, stopping) = oneshot::channel();
    // The builder's own TCP settings are ignored for a listener that we bind.
    let incoming = connections.admit(
        incoming
            .with_nodelay(Some(true))
            .with_keepalive(Some(KEEPALIVE)),
    );
    let serving = server
        .add_routes(routes.into())
        .serve_with_incoming_shutdown(incoming, async { stopping.await.unwrap_or(()) });
    // Nobody may be reading standard output, and that is no reason to stop.
    let _ = io::stdout().write_all(greeting.as_bytes());

    let stop_in_time = async {
        stop_signal.await;
        tracing::info!("shutting down");
        library.end_streams();
        let _ = stop.send(());
        tokio::time::sleep(GRACE).await;
        tracing::warn!("closing connections that did not finish in time");
    };
    tokio::select! {
        served = serving => Ok(served?),
        () = stop_in_time => Ok(()),
    }
}

async fn unrouted(uri: Uri, headers: HeaderMap) -> Response {
    grpc::unknown_method(&headers).unwrap_or_else(|| longbox_web::unknown_path(&uri))
}

fn transport(config: &Config) -> Result<Server, Error> {
    let server = Server::builder()
        .accept_http1(true)
        .http2_keepalive_interval(Some(KEEPALIVE))
        .max_concurrent_streams(MAX_CALLS);
    let Some((cert, key)) = config.tls_cert.as_ref().zip(config.tls_key.as_ref()) else {
        if !config.listen.ip().is_loopback() {
            tracing::warn!(
                "listening beyond this machine without TLS: anyone on the way can read tokens and secrets. Give --tls-cert and --tls-key, unless a proxy does TLS"
            );
        }
        return Ok(server);
    };
    let [cert, key] = [cert, key].map(|file| std::fs::read(file).map_err(Error::in_file(file)));
    server
        .tls_config(
            ServerTlsConfig::new()
                .identity(Identity::from_pem(cert?, key?))
                .timeout(HANDSHAKE),
        )
        .map_err(Error::Tls)
}

fn url(config: &Config, address: SocketAddr) -> String {
    format!(
        "{}://{address}",
        if config.tls_cert.is_some() {
            "https"
        } else {
            "http"
        }
    )
}

/// What goes on in the background until the set is dropped.
fn chores(
    config: &Config,
    library: &Arc<Library>,
    metrics: &Metrics,
) -> Result<JoinSet<()>, Error> {
    let mut chores = JoinSet::new();
    let (tidied, idle) = (Arc::clone(library), config.unload_after);
    chores.spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_secs(60).min(idle / 2)).await;
            tidied.unload_idle(idle);
        }
    });
    if let Some(folder) = &config.backup_dir {
        std::fs::create_dir_all(folder).map_err(Error::in_file(folder))?;
        let schedule = backups::Schedule {
            folder: folder.clone(),
            every: config.backup_every,
            keep: config.backup_keep,
            last_success: metrics.last_backup.clone(),
        };
        chores.spawn(schedule.run(Arc::clone(library)));
    }
    Ok(chores)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or(()) })
}
