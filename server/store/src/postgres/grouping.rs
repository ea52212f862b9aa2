//! Many logs' appends in one statement, so that they share a round trip and a sync.
//!
//! Nothing waits for company: a group is whatever arrived while the earlier ones were being written.

use std::collections::HashSet;
use std::sync::Arc;

use bytes::Bytes;
use deadpool_postgres::Object;
use sha2::{Digest, Sha256};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::JoinSet;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;

use super::error::Failed;
use super::marks::{Mark, Marks};
use super::pool::Pool;
use super::{key, signed};
use crate::{LogId, StoreError, Tip};

/// The most appends in a group.
const GROUP: usize = 256;

/// Groups under way at once. With a second, one that waits for a lock does not stop every log.
const LANES: usize = 2;

/// A larger append goes by itself, so that it holds up no other.
const SMALL_BYTES: usize = 128 << 10;

const LOCKED: [SqlState; 2] = [
    SqlState::LOCK_NOT_AVAILABLE,
    SqlState::T_R_DEADLOCK_DETECTED,
];

/// Each append is a row of $1 to $7, and each record one of $8 to $10. Gives the logs that were appended to.
/// Rows go in by order of log, so that two servers' groups cannot deadlock.
const APPEND: &str = "
    WITH fit AS MATERIALIZED (
        SELECT log, last, due, word
        FROM unnest($1::bigint[], $2::bigint[], $3::bytea[], $4::bigint[], $5::bigint[], $6::bigint[], $7::text[])
            AS given (log, tip, digest, setback, last, due, word)
        WHERE (
            SELECT revision = tip AND sha256(record) = digest FROM longbox_commits
            WHERE log = given.log ORDER BY revision DESC LIMIT 1
        ) AND NOT EXISTS (
            SELECT FROM longbox_setbacks WHERE log = given.log AND (revision IS NULL OR revision > setback)
        )
    ), added AS (
        INSERT INTO longbox_commits
        SELECT * FROM unnest($8::bigint[], $9::bigint[], $10::bytea[]) AS given (log, revision, record)
        WHERE log = ANY (ARRAY (SELECT log FROM fit))
        RETURNING log, revision
    ), alarmed AS (
        INSERT INTO longbox_alarms
        SELECT log, last, due FROM fit WHERE due IS NOT NULL AND (log, last) IN (SELECT * FROM added)
        ON CONFLICT (log) DO UPDATE SET revision = excluded.revision, due = least(longbox_alarms.due, excluded.due)
    )
    SELECT log, pg_notify('longbox', word) FROM fit";

struct Append {
    id: LogId,
    tip: Tip,
    records: Vec<Bytes>,
    due: Option<u64>,
    /// The log's mark once this is written.
    mark: Mark,
}

impl Append {
    fn conflict(&self) -> StoreError {
        StoreError::Conflict {
            head: self.tip.revision,
        }
    }
}

type Waiting = (Append, oneshot::Sender<Result<(), StoreError>>);

/// Its task ends when it is dropped.
pub(super) struct Grouping {
    writer: Arc<Writer>,
    waiting: mpsc::Sender<Waiting>,
    _task: JoinSet<()>,
}

struct Writer {
    pool: Pool,
    marks: Arc<Marks>,
    /// Signs each notification, so that this server does not wake itself.
    opener: i64,
}

impl Grouping {
    pub fn start(pool: Pool, marks: Arc<Marks>, opener: i64) -> Self {
        let writer = Arc::new(Writer {
            pool,
            marks,
            opener,
        });
        let ((waiting, arrivals), mut task) = (mpsc::channel(GROUP), JoinSet::new());
        task.spawn(Arc::clone(&writer).run(arrivals));
        Self {
            writer,
            waiting,
            _task: task,
        }
    }

    /// See [`Log::append_after`](crate::Log::append_after).
    pub async fn append(
        &self,
        id: LogId,
        tip: Tip,
        records: Vec<Bytes>,
        due: Option<u64>,
    ) -> Result<(), StoreError> {
        // Either another server has written, or the database has lost what it did.
        let is_behind =
            (self.writer.marks.get(id)).is_some_and(|it| it.revision > signed(tip.revision));
        let (false, Some(last)) = (is_behind, records.last()) else {
            return Err(StoreError::Conflict { head: tip.revision });
        };
        let mark = Mark {
            id,
            revision: signed(tip.revision + records.len() as u64),
            digest: hex::encode(Sha256::digest(last)),
        };
        let is_small = records.iter().map(Bytes::len).sum::<usize>() <= SMALL_BYTES;
        let (reply_to, reply) = oneshot::channel();
        let waiting = (
            Append {
                id,
                tip,
                records,
                due,
                mark,
            },
            reply_to,
        );
        match is_small {
            true => drop(self.waiting.send(waiting).await),
            false => self.writer.write(vec![waiting]).await,
        }
        (reply.await)
            .unwrap_or_else(|_| Err(StoreError::Unavailable("the store is closing".into())))
    }
}

impl Writer {
    async fn run(self: Arc<Self>, mut arrivals: mpsc::Receiver<Waiting>) {
        let (lanes, mut under_way) = (Arc::new(Semaphore::new(LANES)), JoinSet::new());
        while let Ok(lane) = Arc::clone(&lanes).acquire_owned().await {
            let mut group = Vec::new();
            if arrivals.recv_many(&mut group, GROUP).await == 0 {
                return;
            }
            while under_way.try_join_next().is_some() {}
            let writer = Arc::clone(&self);
            under_way.spawn(async move {
                writer.write(group).await;
                drop(lane);
            });
        }
    }

    async fn write(&self, mut group: Vec<Waiting>) {
        group.sort_by_key(|(append, _)| key(append.id));
        // The statement tells its appends apart by log, so a second writer to one has lost the race.
        let mut previous = None;
        let seconds = group.extract_if(.., |(append, _)| {
            previous.replace(append.id) == Some(append.id)
        });
        for (append, reply_to) in seconds {
            reply_to.send(Err(append.conflict())).ok();
        }
        let appends = Vec::from_iter(group.iter().map(|(append, _)| append));
        let outcome = self.send(&appends).await;
        for (append, reply_to) in group {
            let answer = match &outcome {
                Ok(written) if written.contains(&key(append.id)) => {
                    // Before anyone hears of the records.
                    self.marks.raise(append.mark);
                    Ok(())
                }
                Err(Failed::Store(error @ StoreError::Unavailable(_))) => Err(error.clone()),
                // One log's race or damage undoes the whole group. Each writer then goes the long way, alone.
                Ok(_) | Err(_) => Err(append.conflict()),
            };
            // The caller may have stopped waiting.
            reply_to.send(answer).ok();
        }
    }

    async fn send(&self, appends: &[&Append]) -> Result<HashSet<i64>, Failed> {
        fn column<'a, T>(appends: &[&'a Append], of: impl Fn(&'a Append) -> T) -> Vec<T> {
            appends.iter().copied().map(of).collect()
        }
        let (mut logs, mut revisions, mut records) = (Vec::new(), Vec::new(), Vec::new());
        for append in appends {
            for (record, revision) in append.records.iter().zip(append.tip.revision + 1..) {
                logs.push(key(append.id));
                revisions.push(signed(revision));
                records.push(&record[..]);
            }
        }
        let parameters: &[&(dyn ToSql + Sync)] = &[
            &column(appends, |it| key(it.id)),
            &column(appends, |it| signed(it.tip.revision)),
            &column(appends, |it| Sha256::digest(&it.tip.record).to_vec()),
            &column(appends, |it| signed(it.tip.setback)),
            &column(appends, |it| it.mark.revision),
            &column(appends, |it| it.due.map(signed)),
            &column(appends, |it| format!("{} {}", it.mark, self.opener)),
            &logs,
            &revisions,
            &records,
        ];
        let send = async |client: &Object| {
            match client
                .query(&client.prepare_cached(APPEND).await?, parameters)
                .await
            {
                // Nothing was written, and the lock may be in the way of only one log.
                Err(error)
                    if appends.len() > 1 && error.code().is_some_and(|it| LOCKED.contains(it)) =>
                {
                    Ok(Vec::new())
                }
                outcome => outcome,
            }
        };
        let rows = self.pool.with_connection(send).await?;
        Ok(rows.iter().map(|row| row.get(0)).collect())
    }
}
