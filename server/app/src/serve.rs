//! Starting up, serving and shutting down.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use longbox_campaign::{Library, Options};
use longbox_rules::Refusal;
use longbox_store::{OpenError, SledLog};
use longbox_web::Door;
use tokio::sync::oneshot;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

use crate::admin_token::{self, AdminToken};
use crate::config::Config;
use crate::{demo, grpc};

/// How long calls in progress get to finish. tonic would wait for ever on a reader that has stalled.
const GRACE: Duration = Duration::from_secs(3);

/// How often an idle connection is pinged, so that one whose peer has vanished is closed.
const KEEPALIVE: Duration = Duration::from_secs(30);

/// Why the server could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("You have no home folder to keep campaigns in.\nHint: Give one with --data DIR.")]
    NoDataFolder,
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error(
        "The admin token is unusable: {0}.\nHint: Check LONGBOX_ADMIN_TOKEN, or delete admin.token in {1} to have a new one made."
    )]
    AdminToken(io::Error, PathBuf),
    #[error(
        "Cannot listen on {1}: {0}.\nHint: Stop whatever is using it, or choose another with --listen HOST:PORT."
    )]
    Listen(io::Error, SocketAddr),
    #[error("The demo could not be set up: {0}")]
    Demo(Refusal),
    #[error("Reflection could not be set up: {0}")]
    Reflection(#[from] tonic_reflection::server::Error),
    #[error("The server stopped: {0}")]
    Transport(#[from] tonic::transport::Error),
    #[error("The server could not start: {0}")]
    System(#[from] io::Error),
}

/// Serves until Ctrl-C or SIGTERM.
pub fn run(config: &Config) -> Result<(), Error> {
    let folder = config.data_folder().ok_or(Error::NoDataFolder)?;
    // The store's lock comes first: it keeps two servers from making two tokens.
    let log = Arc::new(SledLog::open(&folder)?);
    let token = AdminToken::find_or_make(&folder)
        .map_err(|error| Error::AdminToken(error, folder.clone()))?;
    tracing::info!(folder = %folder.display(), "store opened");

    let library = Arc::new(Library::new(log, crate::games(), Options::default()));
    // Dropping the runtime drops the campaigns, and with them the store, which finishes its writes.
    tokio::runtime::Runtime::new()?.block_on(serve(config, library, token))?;
    tracing::info!("stopped");
    Ok(())
}

async fn serve(config: &Config, library: Arc<Library>, token: AdminToken) -> Result<(), Error> {
    // Listened for before we say we are ready, or an early signal would kill the process outright.
    let stop_signal = stop_signal()?;
    let incoming =
        TcpIncoming::bind(config.listen).map_err(|error| Error::Listen(error, config.listen))?;
    let address = incoming.local_addr()?;
    let mut greeting = format!("listening on http://{address}\n");
    let mut demo_key = None;
    if config.demo {
        let key = admin_token::random()?;
        greeting += &demo::set_up(&library, config, address, &key)
            .await
            .map_err(Error::Demo)?;
        demo_key = Some(AdminToken::of(&key));
    }
    let web = longbox_web::routes(Door {
        library: Arc::clone(&library),
        is_admin: Box::new(move |offered| token.is(offered)),
        guest_of: Box::new(move |offered| match demo_key {
            Some(key) if key.is(offered) => demo::names(),
            _ => Vec::new(),
        }),
    });

    let (stop, stopping) = oneshot::channel();
    let serving = Server::builder()
        .accept_http1(true)
        .http2_keepalive_interval(Some(KEEPALIVE))
        .add_routes(grpc::routes(&library, token).await?.merge(web).into())
        .serve_with_incoming_shutdown(
            // The builder's own TCP settings are ignored for a listener that we bind.
            incoming
                .with_nodelay(Some(true))
                .with_keepalive(Some(KEEPALIVE)),
            async { stopping.await.unwrap_or(()) },
        );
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
