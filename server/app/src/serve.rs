//! Starting up, serving and shutting down.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::middleware::{from_fn_with_state, map_request_with_state};
use axum::response::Response;
use http::{HeaderMap, Uri};
use longbox_campaign::Library;
use longbox_web::Door;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tower::util::MapRequestLayer;

use crate::admin_token::AdminToken;
use crate::config::Config;
use crate::connections::Connections;
use crate::error::Error;
use crate::forwarded::{self, TrustedProxies};
use crate::metrics::{self, Metrics};
use crate::sharing::{self, Reach};
use crate::tls::Tls;
use crate::web_keys::WebKeys;
use crate::{backups, demo, greeting, grpc, open_files};

/// How long calls in progress get to finish. tonic would wait for ever on a reader that has stalled.
const GRACE: Duration = Duration::from_secs(3);

/// How often an idle connection is pinged, so that one whose peer has vanished is closed.
const KEEPALIVE: Duration = Duration::from_secs(30);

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
    let reach = Reach::of(config)?;
    let tls = Tls::start(config).await?;
    if !tls.is_on() && !reach.listen.ip().is_loopback() {
        tracing::warn!(
            "listening beyond this machine without TLS: anyone on the way can read tokens and secrets. Give --tls-cert and --tls-key, unless a proxy does TLS"
        );
    }
    let incoming =
        TcpIncoming::bind(reach.listen).map_err(|error| Error::Listen(error, reach.listen))?;
    let bound = incoming.local_addr()?;
    let own_origin = (config.public_url.clone())
        .unwrap_or_else(|| config.origin(sharing::from_this_machine(bound)));
    let shared = reach.shared.map(|ip| SocketAddr::new(ip, bound.port()));

    let mut keys = WebKeys::new(token);
    let mut greeting = format!("listening on {}\n", config.origin(bound));
    // Anything but a terminal may be a service's log, which must hold no way in.
    let is_watched = io::stdout().is_terminal();
    let link = match is_watched || config.open {
        true => Some(format!(
            "{own_origin}/#{}",
            keys.make_link_key(SystemTime::now())?
        )),
        false => None,
    };
    if let Some(link) = link.as_ref().filter(|_| is_watched) {
        greeting += &greeting::way_in(link, shared.is_some() || config.public_url.is_some());
    }
    if let Some(shared) = shared {
        greeting += &greeting::exposure(config, shared);
    }
    if config.demo {
        let key = keys.make_demo_key()?;
        greeting += &demo::set_up(&library, config, &own_origin, &key)
            .await
            .map_err(Error::Demo)?;
    }

    open_files::make_room_for(config.max_connections.get());
    let proxies = TrustedProxies::new(&config.trusted_proxy);
    let connections = Arc::new(Connections::new(config.max_connections, proxies.clone()));
    let metrics = Arc::new(Metrics::new(&library, &connections));
    let counter = Arc::clone(&metrics);
    let door = Door {
        library: Arc::clone(&library),
        key: Box::new(move |offered| keys.recognise(offered, SystemTime::now())),
        admin_cookie: token.for_browsers(),
        public_origin: config.public_url.clone(),
        shared_origin: shared.map(|address| config.origin(address)),
        call_timeout: config.call_timeout,
        on_stream_failure: Box::new(move |reason| {
            counter.count_failed_stream("page", grpc::code(reason))
        }),
    };
    let count_pages = from_fn_with_state(Arc::clone(&metrics), metrics::count_page_request);
    let routes = grpc::routes(&library, token, &metrics, config)?
        .merge(longbox_web::routes(door).route_layer(count_pages))
        .merge(metrics.routes((!config.open_metrics).then_some(token)))
        .fallback(unrouted)
        .layer(map_request_with_state(proxies, forwarded::note_caller));
    let _chores = chores(config, &library, &metrics)?;

    let (stop, stopping) = oneshot::channel();
    // The builder's own TCP settings are ignored for a listener that we bind.
    let incoming = connections.admit(
        incoming
            .with_nodelay(Some(true))
            .with_keepalive(Some(KEEPALIVE)),
    );
    let serving = transport()
        .layer(MapRequestLayer::new(grpc::note_deadline))
        .add_routes(routes.into())
        .serve_with_incoming_shutdown(tls.secure(incoming), async { stopping.await.unwrap_or(()) });
    // Nobody may be reading standard output, and that is no reason to stop.
    let _ = io::stdout().write_all(greeting.as_bytes());
    if let Some(link) = link.filter(|_| config.open) {
        greeting::open_browser(link);
    }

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

fn transport() -> Server {
    Server::builder()
        .accept_http1(true)
        .http2_keepalive_interval(Some(KEEPALIVE))
        .max_concurrent_streams(MAX_CALLS)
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
    let timekeeper = Arc::clone(library);
    chores.spawn(async move { timekeeper.keep_time().await });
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

/// Windows allows five seconds after a console is closed, which is more than [`GRACE`].
#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let (mut interrupt, mut break_key) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
