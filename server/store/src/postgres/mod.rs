//! The store in PostgreSQL, which any number of servers may share.
//!
//! Each call is one statement, and so one transaction. Revisions come from the writer and never from
//! a sequence, which could leave gaps or commit out of order.

mod listener;

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use deadpool_postgres::{Manager, Object, Pool};
use tokio::sync::watch;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, NoTls, Row};

use self::listener::Listener;
use crate::{Listing, Log, LogId, StoreError};

const CONNECTIONS: usize = 16;

/// How long one statement may take, with the wait for a connection.
const PATIENCE: Duration = Duration::from_secs(20);

/// The most records that one read looks at.
const MAX_ROWS: u64 = 512;

const APPEND: &str = "
    WITH started AS (
        INSERT INTO longbox_logs (id, opener) SELECT $1, $4 WHERE $2::bigint = 1 ON CONFLICT DO NOTHING
    ), added AS (
        INSERT INTO longbox_commits
        SELECT $1, $2 + place - 1, record FROM unnest($3::bytea[]) WITH ORDINALITY AS given (record, place)
        WHERE $2 = 1 OR EXISTS (SELECT FROM longbox_commits WHERE log = $1 AND revision = $2 - 1)
        RETURNING revision
    )
    SELECT pg_notify('longbox', $1::text) FROM added WHERE revision = $2";

const READ: &str = "
    SELECT revision, record FROM (
        SELECT revision, record, sum(length(record)) OVER (ORDER BY revision) - length(record) AS before
        FROM longbox_commits WHERE log = $1 AND revision > $2 AND revision <= $3
    ) page WHERE before < $4::bigint OR revision = $2 + 1 ORDER BY revision";

const LIST: &str = "
    INSERT INTO longbox_logs VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET name = $2
    WHERE coalesce(longbox_logs.name, $2) = $2 RETURNING id";

const SAVE_SNAPSHOT: &str = "
    INSERT INTO longbox_snapshots SELECT id, $2, $3, $4 FROM longbox_logs WHERE id = $1
    ON CONFLICT (log, revision) DO UPDATE SET snapshot = $3, crc = $4";

const SNAPSHOT: &str =
    "SELECT snapshot, crc FROM longbox_snapshots WHERE log = $1 AND revision = $2";

const SAVE_INDEX: &str = "
    INSERT INTO longbox_indexes SELECT id, $2, $3, $4 FROM longbox_logs WHERE id = $1
    ON CONFLICT (log, name) DO UPDATE SET content = $3, crc = $4";

const INDEX: &str = "SELECT content, crc FROM longbox_indexes WHERE log = $1 AND name = $2";

/// A [`Log`] in a PostgreSQL database.
pub struct PostgresLog {
    pool: Pool,
    listener: Listener,
}

/// Why a statement failed.
enum Failed {
    /// It broke a key: someone else got there first, or the log has been deleted.
    Race,
    Store(StoreError),
}

impl From<Failed> for StoreError {
    fn from(failed: Failed) -> Self {
        match failed {
            Failed::Race => Self::NameTaken,
            Failed::Store(error) => error,
        }
    }
}

/// The outer layers say only "db error".
fn unavailable(error: &(dyn std::error::Error + 'static)) -> StoreError {
    error
        .source()
        .map_or_else(|| StoreError::Unavailable(error.to_string()), unavailable)
}

/// PostgreSQL has no unsigned integers.
fn key(id: LogId) -> i64 {
    id.0.cast_signed()
}

fn signed(number: u64) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}

impl PostgresLog {
    /// Connects, makes the tables if need be, and discards the drafts of servers that have gone.
    ///
    /// # Errors
    ///
    /// If `url` is malformed, or the database is out of reach.
    pub async fn open(url: &str) -> Result<Self, StoreError> {
        let mut config: Config = url.parse().map_err(|error| unavailable(&error))?;
        // Whatever the database's default, a commit is acknowledged only once it is on disk.
        let options = format!(
            "{} -c synchronous_commit=on -c client_min_messages=warning",
            config.get_options().unwrap_or_default()
        );
        config
            .options(options)
            .application_name("longbox")
            .connect_timeout(PATIENCE / 4);
        let listener = Listener::start(config.clone()).await?;
        let pool = Pool::builder(Manager::new(config, NoTls))
            .max_size(CONNECTIONS)
            .build()
            .map_err(|error| unavailable(&error))?;
        let client = pool.get().await.map_err(|error| unavailable(&error))?;
        client
            .batch_execute(include_str!("schema.sql"))
            .await
            .map_err(|error| unavailable(&error))?;
        Ok(Self { pool, listener })
    }

    async fn query(
        &self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, Failed> {
        let silent = || {
            Failed::Store(StoreError::Unavailable(
                "it did not answer in time".to_owned(),
            ))
        };
        let deadline = tokio::time::Instant::now() + PATIENCE;
        let client = tokio::time::timeout_at(deadline, self.pool.get())
            .await
            .map_err(|_| silent())?;
        let client = client.map_err(|error| Failed::Store(unavailable(&error)))?;
        let rows = async {
            client
                .query(&client.prepare_cached(sql).await?, parameters)
                .await
        };
        let Ok(rows) = tokio::time::timeout_at(deadline, rows).await else {
            // It may be stuck for good, so it does not go back to the pool.
            drop(Object::take(client));
            return Err(silent());
        };
        rows.map_err(|error| match error.code() {
            Some(&SqlState::UNIQUE_VIOLATION | &SqlState::FOREIGN_KEY_VIOLATION) => Failed::Race,
            _ => Failed::Store(unavailable(&error)),
        })
    }

    async fn cache(&self, sql: &str, id: LogId, place: &(dyn ToSql + Sync), content: &[u8]) {
        let crc = i64::from(crc32fast::hash(content));
        if let Err(Failed::Store(error)) = self.query(sql, &[&key(id), place, &content, &crc]).await
        {
            tracing::warn!(log = %id, %error, "the snapshot cache failed");
        }
    }

    async fn cached(&self, sql: &str, id: LogId, place: &(dyn ToSql + Sync)) -> Option<Bytes> {
        let row = self.query(sql, &[&key(id), place]).await.ok()?.pop()?;
        let content: Vec<u8> = row.get(0);
        (i64::from(crc32fast::hash(&content)) == row.get::<_, i64>(1)).then(|| content.into())
    }
}

#[async_trait]
impl Log for PostgresLog {
    async fn append(&self, id: LogId, first: u64, records: Vec<Bytes>) -> Result<(), StoreError> {
        let slices: Vec<&[u8]> = records.iter().map(Bytes::as_ref).collect();
        match self
            .query(
                APPEND,
                &[&key(id), &signed(first), &slices, &self.listener.opener],
            )
            .await
        {
            Ok(added) if !added.is_empty() => Ok(()),
            Err(Failed::Store(error)) => Err(error),
            _ => match self.head(id).await? {
                head if records.is_empty() && head + 1 == first => Ok(()),
                head => Err(StoreError::Conflict { head }),
            },
        }
    }

    async fn head(&self, id: LogId) -> Result<u64, StoreError> {
        let rows = self.query("SELECT revision FROM longbox_commits WHERE log = $1 ORDER BY revision DESC LIMIT 1", &[&key(id)]).await?;
        Ok(rows
            .first()
            .map_or(0, |row| row.get::<_, i64>(0).unsigned_abs()))
    }

    async fn read(
        &self,
        id: LogId,
        after: u64,
        through: u64,
        max_bytes: usize,
    ) -> Result<Vec<Bytes>, StoreError> {
        let through = through.min(after.saturating_add(MAX_ROWS));
        let rows = self
            .query(
                READ,
                &[
                    &key(id),
                    &signed(after),
                    &signed(through),
                    &signed(max_bytes as u64),
                ],
            )
            .await?;
        let record = |(row, place): (&Row, u64)| match row.get::<_, i64>(0).unsigned_abs() {
            revision if revision == after + place => Ok(row.get::<_, Vec<u8>>(1).into()),
            _ => Err(StoreError::Damaged(format!(
                "log {id}: revision {} is missing",
                after + place
            ))),
        };
        rows.iter().zip(1..).map(record).collect()
    }

    async fn list_as(&self, id: LogId, name: &str) -> Result<(), StoreError> {
        let listed = self
            .query(LIST, &[&key(id), &name.as_bytes(), &self.listener.opener])
            .await?;
        listed.first().map(drop).ok_or(StoreError::NameTaken)
    }

    async fn discard(&self, id: LogId) -> Result<(), StoreError> {
        self.query(
            "DELETE FROM longbox_logs WHERE id = $1 AND name IS NULL",
            &[&key(id)],
        )
        .await?;
        Ok(())
    }

    async fn delete(&self, id: LogId) -> Result<(), StoreError> {
        self.query(
            "DELETE FROM longbox_logs WHERE id = $1 RETURNING pg_notify('longbox', id::text)",
            &[&key(id)],
        )
        .await?;
        Ok(())
    }

    async fn find(&self, name: &str) -> Result<Option<LogId>, StoreError> {
        let rows = self
            .query(
                "SELECT id FROM longbox_logs WHERE name = $1",
                &[&name.as_bytes()],
            )
            .await?;
        Ok(rows
            .first()
            .map(|row| LogId(row.get::<_, i64>(0).cast_unsigned())))
    }

    async fn is_listed(&self, id: LogId) -> Result<bool, StoreError> {
        Ok(!self
            .query(
                "SELECT FROM longbox_logs WHERE id = $1 AND name IS NOT NULL",
                &[&key(id)],
            )
            .await?
            .is_empty())
    }

    async fn listings(&self, after: &str, limit: usize) -> Result<Vec<Listing>, StoreError> {
        let rows = self
            .query(
                "SELECT id, name FROM longbox_logs WHERE name > $1 ORDER BY name LIMIT $2",
                &[&after.as_bytes(), &signed(limit as u64)],
            )
            .await?;
        let listing = |row: &Row| Listing {
            id: LogId(row.get::<_, i64>(0).cast_unsigned()),
            name: String::from_utf8_lossy(row.get(1)).into_owned(),
        };
        Ok(rows.iter().map(listing).collect())
    }

    async fn save_snapshot(&self, id: LogId, revision: u64, snapshot: Bytes) {
        self.cache(SAVE_SNAPSHOT, id, &signed(revision), &snapshot)
            .await;
    }

    async fn snapshot(&self, id: LogId, revision: u64) -> Option<Bytes> {
        self.cached(SNAPSHOT, id, &signed(revision)).await
    }

    async fn save_index(&self, id: LogId, name: &str, index: Bytes) {
        self.cache(SAVE_INDEX, id, &name, &index).await;
    }

    async fn index(&self, id: LogId, name: &str) -> Option<Bytes> {
        self.cached(INDEX, id, &name).await
    }

    fn is_writable(&self) -> bool {
        self.listener.is_connected()
    }

    fn others_writing(&self, id: LogId) -> Option<watch::Receiver<()>> {
        Some(self.listener.watch(id))
    }
}

impl fmt::Debug for PostgresLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PostgresLog").finish_non_exhaustive()
    }
}
