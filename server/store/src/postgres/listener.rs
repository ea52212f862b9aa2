//! The one connection that a server keeps open: it hears of appends, holds the lock that marks the
//! server's drafts as alive, and tells whether the database is there.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_postgres::{AsyncMessage, Client, Config, NoTls};

use super::{PATIENCE, unavailable};
use crate::{LogId, StoreError};

const PING: Duration = Duration::from_secs(1);

/// Its tasks end when it is dropped.
pub(super) struct Listener {
    /// The key of this server's advisory lock.
    pub opener: i64,
    shared: Arc<Shared>,
    _task: JoinSet<()>,
}

#[derive(Default)]
struct Shared {
    watchers: Mutex<HashMap<LogId, watch::Sender<()>>>,
    is_connected: AtomicBool,
}

/// A connection, and the task that reads it.
type Connection = (Client, JoinSet<()>);

impl Listener {
    pub async fn start(config: Config) -> Result<Self, StoreError> {
        let opener = getrandom::u64()
            .map_err(|error| StoreError::Unavailable(error.to_string()))?
            .cast_signed();
        let shared = Arc::new(Shared::default());
        let first = connect(&config, opener, &shared)
            .await
            .map_err(|error| unavailable(&error))?;
        shared.is_connected.store(true, Relaxed);
        let mut task = JoinSet::new();
        task.spawn(stay_connected(first, config, opener, Arc::clone(&shared)));
        Ok(Self {
            opener,
            shared,
            _task: task,
        })
    }

    pub fn is_connected(&self) -> bool {
        self.shared.is_connected.load(Relaxed)
    }

    pub fn watch(&self, id: LogId) -> watch::Receiver<()> {
        self.shared.watchers().entry(id).or_default().subscribe()
    }
}

impl Shared {
    fn watchers(&self) -> MutexGuard<'_, HashMap<LogId, watch::Sender<()>>> {
        self.watchers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn connect(
    config: &Config,
    opener: i64,
    shared: &Arc<Shared>,
) -> Result<Connection, tokio_postgres::Error> {
    let (client, mut connection) = config.connect(NoTls).await?;
    let (shared, mut reader) = (Arc::clone(shared), JoinSet::new());
    reader.spawn(async move {
        while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
            if let AsyncMessage::Notification(notice) = message
                && let Ok(id) = notice.payload().parse::<i64>()
                && let Some(watcher) = shared.watchers().get(&LogId(id.cast_unsigned()))
            {
                watcher.send_replace(());
            }
        }
    });
    // Shared, since the database may not yet have noticed that our last connection has gone.
    client
        .batch_execute(&format!(
            "LISTEN longbox; SELECT pg_advisory_lock_shared('{opener}'::bigint)"
        ))
        .await?;
    Ok((client, reader))
}

async fn stay_connected(first: Connection, config: Config, opener: i64, shared: Arc<Shared>) {
    let mut connection = Some(first);
    loop {
        tokio::time::sleep(PING).await;
        shared.watchers().retain(|_, watcher| !watcher.is_closed());
        let check = async {
            match connection.take() {
                Some(open) => open.0.batch_execute("SELECT").await.ok().map(|()| open),
                None => connect(&config, opener, &shared).await.ok(),
            }
        };
        connection = tokio::time::timeout(PATIENCE, check).await.ok().flatten();
        match (
            shared.is_connected.swap(connection.is_some(), Relaxed),
            connection.is_some(),
        ) {
            (true, false) => tracing::error!("lost the database; trying again every second"),
            (false, true) => tracing::info!("the database is back"),
            _ => {}
        }
    }
}
