//! The store in PostgreSQL, which any number of servers may share.
//!
//! Each call is one statement, and so one transaction. Revisions come from the writer and never from
//! a sequence, which could leave gaps or commit out of order.

mod alarms;
mod cache;
mod catalogue;
mod compaction;
mod connecting;
mod error;
mod grouping;
mod listener;
mod marks;
mod parameters;
mod pictures;
mod pool;
mod providers;
mod schema;
mod setbacks;
mod tls;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use deadpool_postgres::Object;
use tokio::sync::watch;
use tokio_postgres::Row;
use tokio_postgres::types::ToSql;

use self::catalogue::DISCARD_DRAFTS;
use self::connecting::{Connector, UNHURRIED};
pub use self::error::DatabaseError;
use self::error::{Failed, despite_damage};
use self::grouping::Grouping;
use self::listener::Listener;
use self::marks::{Mark, Marks};
use self::pool::Pool;
use crate::{Alarm, Listing, Log, LogId, PictureId, StoreError, Tip};

/// The most records that one read looks at.
const MAX_ROWS: u64 = 512;

const APPEND: &str = "
    WITH started AS (
        INSERT INTO longbox_logs (id, opener) SELECT $1, $4 WHERE $2::bigint = 1 ON CONFLICT DO NOTHING
    ), added AS (
        INSERT INTO longbox_commits
        SELECT $1, $2 + place - 1, record FROM unnest($3::bytea[]) WITH ORDINALITY AS given (record, place)
        WHERE ($2 = 1 OR EXISTS (SELECT FROM longbox_commits WHERE log = $1 AND revision = $2 - 1))
            AND NOT EXISTS (SELECT FROM longbox_setbacks WHERE log = $1 AND revision IS NULL)
        RETURNING revision, record
    ), alarmed AS (
        INSERT INTO longbox_alarms
        SELECT $1, revision, $5 FROM added WHERE revision = $2 + cardinality($3) - 1 AND $5::bigint IS NOT NULL
        ON CONFLICT (log) DO UPDATE SET revision = excluded.revision, due = least(longbox_alarms.due, excluded.due)
    )
    SELECT mark, pg_notify('longbox', mark) FROM (
        SELECT concat_ws(' ', $1, revision, encode(sha256(record), 'hex')) AS mark
        FROM added WHERE revision = $2 + cardinality($3) - 1
    ) last";

/// With a mark for the head, if that is past the old mark ($2, $3) and the log still holds that one.
const HEAD: &str = "
    SELECT revision, CASE WHEN revision > $2 AND ($2 = 0 OR EXISTS (
        SELECT FROM longbox_commits WHERE log = $1 AND revision = $2 AND encode(sha256(record), 'hex') = $3
    )) THEN concat_ws(' ', log, revision, encode(sha256(record), 'hex')) END
    FROM longbox_commits WHERE log = $1 ORDER BY revision DESC LIMIT 1";

const READ: &str = "
    SELECT revision, record FROM (
        SELECT revision, record, sum(length(record)) OVER (ORDER BY revision) - length(record) AS before
        FROM longbox_commits WHERE log = $1 AND revision > $2 AND revision <= $3
    ) page WHERE before < $4::bigint OR revision = $2 + 1 ORDER BY revision";

/// A [`Log`] in a PostgreSQL database.
pub struct PostgresLog {
    pool: Pool,
    /// Absent if the store was opened only to be read.
    listener: Option<Listener>,
    /// The same.
    grouping: Option<Grouping>,
    marks: Arc<Marks>,
    /// False only while an old schema is being read.
    has_pictures: bool,
}

/// PostgreSQL has no unsigned integers.
fn key(id: LogId) -> i64 {
    id.0.cast_signed()
}

fn signed(number: u64) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}

impl PostgresLog {
    /// Connects, makes any tables that are missing, and discards the drafts of servers that have gone.
    /// What it keeps in the folder `marks` lets a later run tell if the database has gone backwards.
    ///
    /// `url` is a connection string as libpq has them, and the `PG*` variables fill in what it leaves out.
    ///
    /// # Errors
    ///
    /// If `url` is malformed, or the database is out of reach or takes no writes from this role.
    pub async fn open(url: &str, marks: Option<&Path>) -> Result<Self, DatabaseError> {
        let connector = Connector::new(url)?;
        let client = connector.first_session().await?;
        connecting::check_writable(&client).await?;
        schema::bring_up_to_date(&client).await?;
        let discard = format!("{UNHURRIED}; {DISCARD_DRAFTS}");
        despite_damage(client.batch_execute(&discard).await)?;
        setbacks::note_move(&client).await?;
        drop(client);

        let marks = Arc::new(Marks::read(marks));
        let listener = Listener::start(connector.clone(), Arc::clone(&marks)).await?;
        let pool = Pool::for_writing(connector)?;
        Ok(Self {
            grouping: Some(Grouping::start(
                pool.clone(),
                Arc::clone(&marks),
                listener.opener,
            )),
            listener: Some(listener),
            pool,
            marks,
            has_pictures: true,
        })
    }

    /// Opens a store as it is, however old its tables, and never writes to it. A standby will do.
    ///
    /// # Errors
    ///
    /// If `url` is malformed, or the database is out of reach or has no store.
    pub async fn open_to_read(url: &str) -> Result<Self, DatabaseError> {
        let connector = Connector::new(url)?;
        let missing = schema::missing(&connector.first_session().await?).await?;
        if missing.contains(&schema::LOGS) {
            return Err(DatabaseError::NoStore);
        }
        Ok(Self {
            pool: Pool::for_reading(connector)?,
            listener: None,
            grouping: None,
            marks: Arc::new(Marks::read(None)),
            has_pictures: !missing.contains(&schema::PICTURES),
        })
    }

    /// The key of the lock that keeps this server's drafts alive.
    fn opener(&self) -> Option<i64> {
        self.listener.as_ref().map(|listener| listener.opener)
    }

    async fn query(
        &self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, Failed> {
        self.pool.query(sql, parameters).await
    }

    /// Appends, and in the same statement brings the alarm forward to `due`, if that is given.
    async fn add(
        &self,
        id: LogId,
        first: u64,
        records: Vec<Bytes>,
        due: Option<u64>,
    ) -> Result<(), StoreError> {
        let slices: Vec<&[u8]> = records.iter().map(Bytes::as_ref).collect();
        match self
            .query(
                APPEND,
                &[
                    &key(id),
                    &signed(first),
                    &slices,
                    &self.opener(),
                    &due.map(signed),
                ],
            )
            .await
        {
            Ok(added) if !added.is_empty() => {
                // Before anyone hears of the records; the notification may come too late for that.
                if let Some(mark) = Mark::parse(added[0].get(0)) {
                    self.marks.raise(mark);
                }
                Ok(())
            }
            Err(Failed::Store(error)) => Err(error),
            _ => match self.head(id).await? {
                head if records.is_empty() && head + 1 == first => Ok(()),
                head => Err(StoreError::Conflict { head }),
            },
        }
    }

    /// False if the store was opened only to be read.
    fn keeps_a_cache(&self) -> bool {
        self.listener.is_some()
    }
}

#[async_trait]
impl Log for PostgresLog {
    async fn append(&self, id: LogId, first: u64, records: Vec<Bytes>) -> Result<(), StoreError> {
        self.add(id, first, records, None).await
    }

    async fn append_with_alarm(
        &self,
        id: LogId,
        first: u64,
        records: Vec<Bytes>,
        due: u64,
    ) -> Result<(), StoreError> {
        self.add(id, first, records, Some(due)).await
    }

    async fn append_after(
        &self,
        id: LogId,
        tip: Tip,
        records: Vec<Bytes>,
        due: Option<u64>,
    ) -> Result<(), StoreError> {
        match &self.grouping {
            Some(grouping) => grouping.append(id, tip, records, due).await,
            None => Err(StoreError::Conflict { head: tip.revision }),
        }
    }

    async fn set_alarm(
        &self,
        id: LogId,
        revision: u64,
        due: Option<u64>,
    ) -> Result<(), StoreError> {
        alarms::set(&self.pool, id, revision, due).await
    }

    async fn alarms(&self, limit: usize) -> Result<Vec<Alarm>, StoreError> {
        alarms::earliest(&self.pool, limit).await
    }

    fn is_shared(&self) -> bool {
        true
    }

    async fn head(&self, id: LogId) -> Result<u64, StoreError> {
        let (marked, digest) =
            (self.marks.get(id)).map_or_else(Default::default, |mark| (mark.revision, mark.digest));
        let Some(row) = self.query(HEAD, &[&key(id), &marked, &digest]).await?.pop() else {
            return Ok(0);
        };
        // The caller may show people what another server wrote, and word of that may never come.
        if let Some(mark) = row.get::<_, Option<&str>>(1).and_then(Mark::parse) {
            self.marks.raise(mark);
        }
        Ok(row.get::<_, i64>(0).unsigned_abs())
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
        catalogue::list_as(&self.pool, id, name, self.opener()).await
    }

    async fn discard(&self, id: LogId) -> Result<(), StoreError> {
        catalogue::discard(&self.pool, id).await
    }

    async fn delete(&self, id: LogId) -> Result<(), StoreError> {
        catalogue::delete(&self.pool, id).await
    }

    async fn find(&self, name: &str) -> Result<Option<LogId>, StoreError> {
        catalogue::find(&self.pool, name).await
    }

    async fn is_listed(&self, id: LogId) -> Result<bool, StoreError> {
        catalogue::is_listed(&self.pool, id).await
    }

    async fn listings(&self, after: &str, limit: usize) -> Result<Vec<Listing>, StoreError> {
        catalogue::listings(&self.pool, after, limit).await
    }

    async fn setback(&self, id: LogId) -> Result<u64, StoreError> {
        let latest = async |client: &Object| setbacks::latest(client, &self.marks, id).await;
        Ok(self.pool.with_connection(latest).await?)
    }

    async fn save_picture(
        &self,
        id: LogId,
        picture: PictureId,
        content: Bytes,
    ) -> Result<(), StoreError> {
        pictures::save(&self.pool, id, picture, &content).await
    }

    async fn read_picture(
        &self,
        id: LogId,
        picture: PictureId,
        offset: u32,
        length: u32,
    ) -> Result<Option<Bytes>, StoreError> {
        pictures::read(&self.pool, id, picture, offset, length).await
    }

    async fn pictures(&self, id: LogId) -> Result<Vec<PictureId>, StoreError> {
        if !self.has_pictures {
            return Ok(Vec::new());
        }
        pictures::all(&self.pool, id).await
    }

    async fn save_snapshot(&self, id: LogId, revision: u64, snapshot: Bytes) {
        if self.keeps_a_cache() {
            cache::save_snapshot(&self.pool, id, revision, &snapshot).await;
        }
    }

    async fn snapshot(&self, id: LogId, revision: u64) -> Option<Bytes> {
        cache::snapshot(&self.pool, id, revision).await
    }

    async fn thin_snapshots(&self, id: LogId, through: u64, spacing: u64) {
        cache::thin_snapshots(&self.pool, id, through, spacing).await;
    }

    async fn save_index(&self, id: LogId, name: &str, index: Bytes) {
        if self.keeps_a_cache() {
            cache::save_index(&self.pool, id, name, &index).await;
        }
    }

    async fn index(&self, id: LogId, name: &str) -> Option<Bytes> {
        cache::index(&self.pool, id, name).await
    }

    fn is_writable(&self) -> bool {
        self.why_not_writable().is_none()
    }

    fn why_not_writable(&self) -> Option<&'static str> {
        match &self.listener {
            Some(listener) => listener.trouble(),
            None => Some("the database was opened only to be read"),
        }
    }

    fn others_writing(&self, id: LogId) -> Option<watch::Receiver<()>> {
        Some(self.listener.as_ref()?.watch(id))
    }
}

impl fmt::Debug for PostgresLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PostgresLog").finish_non_exhaustive()
    }
}
