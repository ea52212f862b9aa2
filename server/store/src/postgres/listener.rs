//! The one connection that a server keeps open: it hears of appends and marks them, holds the lock that marks the
//! server's drafts as alive, and tells whether the database is there.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_postgres::{AsyncMessage, Client, Config, NoTls};

use super::marks::{Mark, Marks};
use super::{PATIENCE, despite_damage, setbacks, unavailable};
use crate::{LogId, StoreError};

const PING: Duration = Duration::from_secs(1);

/// Its tasks end when it is dropped.
pub(super) struct Listener {
    /// The key of this server's advisory lock.
    pub opener: i64,
    shared: Arc<Shared>,
    _task: JoinSet<()>,
}

struct Shared {
    marks: Arc<Marks>,
    watchers: Mutex<HashMap<LogId, watch::Sender<()>>>,
    is_connected: AtomicBool,
}

/// A connection, and the task that reads it.
type Connection = (Client, JoinSet<()>);

impl Listener {
    pub async fn start(config: Config, marks: Arc<Marks>) -> Result<Self, StoreError> {
        let opener = getrandom::u64()
            .map_err(|error| StoreError::Unavailable(error.to_string()))?
            .cast_signed();
        let shared = Arc::new(Shared {
            marks,
            watchers: Mutex::default(),
            is_connected: AtomicBool::new(false),
        });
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
    /// Takes in word of an append, which is a mark, or of a deletion, which is a log's key alone.
    fn hear(&self, word: &str) {
        let id = if let Some(mark) = Mark::parse(word) {
            let id = mark.id;
            self.marks.raise(mark);
            id
        } else if let Ok(key) = word.parse::<i64>() {
            let id = LogId(key.cast_unsigned());
            self.marks.remove(id);
            id
        } else {
            return;
        };
        if let Some(watcher) = self.watchers().get(&id) {
            watcher.send_replace(());
        }
    }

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
    let (hearer, mut reader) = (Arc::clone(shared), JoinSet::new());
    reader.spawn(async move {
        while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
            if let AsyncMessage::Notification(notice) = message {
                hearer.hear(notice.payload());
            }
        }
    });
    // The old marks are checked before any is raised, and the heads are marked only once no later
    // append can be missed.
    despite_damage(setbacks::note_all_losses(&client, &shared.marks).await)?;
    // Shared, since the database may not yet have noticed that our last connection has gone.
    client
        .batch_execute(&format!(
            "LISTEN longbox; SELECT pg_advisory_lock_shared('{opener}'::bigint)"
        ))
        .await?;
    despite_damage(setbacks::mark_heads(&client, &shared.marks).await)?;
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
