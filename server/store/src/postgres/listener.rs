//! The one connection that a server keeps open: it hears of appends and marks them, holds the lock that marks the
//! server's drafts as alive, and tells whether the database takes writes.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_postgres::{AsyncMessage, Client};

use super::connecting::{self, Connector, check_writable, in_time};
use super::error::{DatabaseError, despite_damage};
use super::marks::{Mark, Marks};
use super::setbacks;
use crate::LogId;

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
    trouble: watch::Sender<Option<&'static str>>,
}

/// A connection, and the task that reads it.
type Connection = (Client, JoinSet<()>);

impl Listener {
    pub async fn start(connector: Connector, marks: Arc<Marks>) -> Result<Self, DatabaseError> {
        let opener = getrandom::u64()
            .map_err(|error| DatabaseError::Other(error.to_string()))?
            .cast_signed();
        let shared = Arc::new(Shared {
            marks,
            watchers: Mutex::default(),
            trouble: watch::Sender::new(None),
        });
        let first = in_time(connect(&connector, opener, &shared)).await?;
        let mut task = JoinSet::new();
        task.spawn(stay_connected(
            first,
            connector,
            opener,
            Arc::clone(&shared),
        ));
        Ok(Self {
            opener,
            shared,
            _task: task,
        })
    }

    /// Why the database takes no writes, if it takes none.
    pub fn trouble(&self) -> Option<&'static str> {
        *self.shared.trouble.borrow()
    }

    pub fn watch(&self, id: LogId) -> watch::Receiver<()> {
        self.shared.watchers().entry(id).or_default().subscribe()
    }
}

impl Shared {
    /// Takes in word of an append, which is a mark, or of a deletion, which is a log's key alone.
    /// A mark may be signed by its server.
    fn hear(&self, word: &str, opener: i64) {
        if word.split(' ').nth(3).and_then(|it| it.parse().ok()) == Some(opener) {
            return;
        }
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
    connector: &Connector,
    opener: i64,
    shared: &Arc<Shared>,
) -> Result<Connection, DatabaseError> {
    let (client, mut connection) = connector.dial().await?;
    let (hearer, mut reader) = (Arc::clone(shared), JoinSet::new());
    reader.spawn(async move {
        while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
            if let AsyncMessage::Notification(notice) = message {
                hearer.hear(notice.payload(), opener);
            }
        }
    });
    connecting::set_up(&client).await?;
    check_writable(&client).await?;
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

async fn stay_connected(first: Connection, connector: Connector, opener: i64, shared: Arc<Shared>) {
    let mut connection = Some(first);
    loop {
        tokio::time::sleep(PING).await;
        shared.watchers().retain(|_, watcher| !watcher.is_closed());
        let checked = in_time(async {
            match connection.take() {
                Some(open) => check_writable(&open.0).await.map(|()| open),
                None => connect(&connector, opener, &shared).await,
            }
        })
        .await;
        let trouble = checked.as_ref().err().map(in_public);
        if shared.trouble.send_replace(trouble) != trouble {
            match &checked {
                Ok(_) => tracing::info!("the database is back"),
                Err(error) => {
                    let hint = error.hint();
                    tracing::error!(%error, hint, "lost the database; trying again every second");
                }
            }
        }
        connection = checked.ok();
    }
}

/// The cause with no host, role or file in it, since anyone may ask after the server's health.
fn in_public(error: &DatabaseError) -> &'static str {
    match error {
        DatabaseError::ReadOnly => "the database is read-only",
        DatabaseError::Certificate(_) => "the database's certificate is not trusted",
        DatabaseError::TurnedAway(_) | DatabaseError::Forbidden(_) => {
            "the database refuses this server"
        }
        _ => "the database cannot be reached",
    }
}
