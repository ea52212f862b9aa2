//! Snapshots and indexes. Each has a CRC-32 beside it, and one that does not match counts as missing.

use bytes::Bytes;
use tokio_postgres::types::ToSql;

use super::error::Failed;
use super::pool::Pool;
use super::{key, signed};
use crate::LogId;

const SAVE_SNAPSHOT: &str = "
    INSERT INTO longbox_snapshots SELECT id, $2, $3, $4 FROM longbox_logs WHERE id = $1
    ON CONFLICT (log, revision) DO UPDATE SET snapshot = $3, crc = $4";

const SNAPSHOT: &str =
    "SELECT snapshot, crc FROM longbox_snapshots WHERE log = $1 AND revision = $2";

const THIN_SNAPSHOTS: &str =
    "DELETE FROM longbox_snapshots WHERE log = $1 AND revision <= $2 AND revision % $3 <> 0";

const SAVE_INDEX: &str = "
    INSERT INTO longbox_indexes SELECT id, $2, $3, $4 FROM longbox_logs WHERE id = $1
    ON CONFLICT (log, name) DO UPDATE SET content = $3, crc = $4";

const INDEX: &str = "SELECT content, crc FROM longbox_indexes WHERE log = $1 AND name = $2";

pub(super) async fn save_snapshot(pool: &Pool, id: LogId, revision: u64, snapshot: &[u8]) {
    save(pool, SAVE_SNAPSHOT, id, &signed(revision), snapshot).await;
}

pub(super) async fn snapshot(pool: &Pool, id: LogId, revision: u64) -> Option<Bytes> {
    load(pool, SNAPSHOT, id, &signed(revision)).await
}

pub(super) async fn thin_snapshots(pool: &Pool, id: LogId, through: u64, spacing: u64) {
    let (log, through, spacing) = (key(id), signed(through), signed(spacing));
    change(pool, THIN_SNAPSHOTS, id, &[&log, &through, &spacing]).await;
}

pub(super) async fn save_index(pool: &Pool, id: LogId, name: &str, index: &[u8]) {
    save(pool, SAVE_INDEX, id, &name, index).await;
}

pub(super) async fn index(pool: &Pool, id: LogId, name: &str) -> Option<Bytes> {
    load(pool, INDEX, id, &name).await
}

async fn save(pool: &Pool, sql: &str, id: LogId, place: &(dyn ToSql + Sync), content: &[u8]) {
    let crc = i64::from(crc32fast::hash(content));
    change(pool, sql, id, &[&key(id), place, &content, &crc]).await;
}

async fn load(pool: &Pool, sql: &str, id: LogId, place: &(dyn ToSql + Sync)) -> Option<Bytes> {
    let row = pool.query(sql, &[&key(id), place]).await.ok()?.pop()?;
    let content: Vec<u8> = row.get(0);
    (i64::from(crc32fast::hash(&content)) == row.get::<_, i64>(1)).then(|| content.into())
}

/// A failure is only logged, since nothing depends on the cache.
async fn change(pool: &Pool, sql: &str, id: LogId, parameters: &[&(dyn ToSql + Sync)]) {
    if let Err(Failed::Store(error)) = pool.query(sql, parameters).await {
        tracing::warn!(log = %id, %error, "the snapshot cache failed");
    }
}
