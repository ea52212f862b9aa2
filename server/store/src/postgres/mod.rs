//! The store in PostgreSQL, which any number of servers may share.
//!
//! Each call is one statement, and so one transaction. Revisions come from the writer and never from
//! a sequence, which could leave gaps or commit out of order.

mod alarms;
mod compaction;
mod connecting;
mod error;
mod grouping;
mod listener;
mod marks;
mod parameters;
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

/// No value is longer, and twice this still fits in the integer that `substring` takes.
const MAX_BYTEA: u32 = (1 << 30) - 1;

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

const LIST: &str = "
    INSERT INTO longbox_logs VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET name = $2
    WHERE coalesce(longbox_logs.name, $2) = $2 RETURNING id";

const UNLIST: &str = "
    UPDATE longbox_logs SET name = NULL WHERE id = $1 RETURNING pg_notify('longbox', id::text)";

/// Those of servers that have gone.
const DISCARD_DRAFTS: &str = "
    DELETE FROM longbox_logs WHERE CASE WHEN name IS NULL THEN pg_try_advisory_xact_lock(opener) END";

const SAVE_PICTURE: &str = "
    INSERT INTO longbox_pictures VALUES ($1, $2, $3) ON CONFLICT (log, hash) DO UPDATE SET content = $3";

const READ_PICTURE: &str = "
    SELECT substring(content FROM $3::integer + 1 FOR $4::integer) FROM longbox_pictures
    WHERE log = $1 AND hash = $2";

const PICTURES: &str = "SELECT hash FROM longbox_pictures WHERE log = $1 ORDER BY hash";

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

    /// Removes a log and all that is its, if its row meets `condition`.
    async fn remove(&self, id: LogId, condition: &str) -> Result<(), Failed> {
        let sql = format!(
            "{UNHURRIED}; DELETE FROM longbox_logs WHERE id = '{}' AND {condition}
            RETURNING pg_notify('longbox', id::text)",
            key(id)
        );
        let remove = async |client: &Object| client.batch_execute(&sql).await;
        self.pool.with_connection(remove).await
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

    async fn cache(&self, sql: &str, id: LogId, place: &(dyn ToSql + Sync), content: &[u8]) {
        // A store that was opened only to be read keeps no cache.
        if self.listener.is_none() {
            return;
        }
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
        let listed = self
            .query(LIST, &[&key(id), &name.as_bytes(), &self.opener()])
            .await?;
        listed.first().map(drop).ok_or(StoreError::NameTaken)
    }

    async fn discard(&self, id: LogId) -> Result<(), StoreError> {
        Ok(self.remove(id, "name IS NULL").await?)
    }

    async fn delete(&self, id: LogId) -> Result<(), StoreError> {
        match self.remove(id, "true").await {
            Err(Failed::Store(StoreError::Damaged(cause))) => {
                tracing::error!(log = %id, cause, "a deleted log's rows cannot be removed");
                self.query(UNLIST, &[&key(id)]).await?;
                Ok(())
            }
            removed => Ok(removed?),
        }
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
        match self
            .query(SAVE_PICTURE, &[&key(id), &&picture.0[..], &&content[..]])
            .await
        {
            Ok(_) => Ok(()),
            Err(Failed::Race) => Err(StoreError::Deleted),
            Err(Failed::Store(error)) => Err(error),
        }
    }

    async fn read_picture(
        &self,
        id: LogId,
        picture: PictureId,
        offset: u32,
        length: u32,
    ) -> Result<Option<Bytes>, StoreError> {
        let [offset, length] = [offset, length].map(|it| it.min(MAX_BYTEA).cast_signed());
        let mut rows = self
            .query(READ_PICTURE, &[&key(id), &&picture.0[..], &offset, &length])
            .await?;
        Ok(rows.pop().map(|row| row.get::<_, Vec<u8>>(0).into()))
    }

    async fn pictures(&self, id: LogId) -> Result<Vec<PictureId>, StoreError> {
        if !self.has_pictures {
            return Ok(Vec::new());
        }
        let rows = self.query(PICTURES, &[&key(id)]).await?;
        let hashes = rows
            .iter()
            .flat_map(|row| row.get::<_, &[u8]>(0).try_into());
        Ok(hashes.map(PictureId).collect())
    }

    async fn save_snapshot(&self, id: LogId, revision: u64, snapshot: Bytes) {
        self.cache(SAVE_SNAPSHOT, id, &signed(revision), &snapshot)
            .await;
    }

    async fn snapshot(&self, id: LogId, revision: u64) -> Option<Bytes> {
        self.cached(SNAPSHOT, id, &signed(revision)).await
    }

    async fn thin_snapshots(&self, id: LogId, through: u64, spacing: u64) {
        let sql = "DELETE FROM longbox_snapshots WHERE log = $1 AND revision <= $2 AND revision % $3 <> 0";
        let (log, through, spacing) = (key(id), signed(through), signed(spacing));
        if let Err(Failed::Store(error)) = self.query(sql, &[&log, &through, &spacing]).await {
            tracing::warn!(log = %id, %error, "the snapshot cache failed");
        }
    }

    async fn save_index(&self, id: LogId, name: &str, index: Bytes) {
        self.cache(SAVE_INDEX, id, &name, &index).await;
    }

    async fn index(&self, id: LogId, name: &str) -> Option<Bytes> {
        self.cached(INDEX, id, &name).await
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
