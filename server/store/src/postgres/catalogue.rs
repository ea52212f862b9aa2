//! Which logs there are: listing a draft under a name, finding it again, and removing it.

use deadpool_postgres::Object;
use tokio_postgres::Row;

use super::connecting::UNHURRIED;
use super::error::Failed;
use super::pool::Pool;
use super::{key, signed};
use crate::{Listing, LogId, StoreError};

const LIST: &str = "
    INSERT INTO longbox_logs VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET name = $2
    WHERE coalesce(longbox_logs.name, $2) = $2 RETURNING id";

const UNLIST: &str = "
    UPDATE longbox_logs SET name = NULL WHERE id = $1 RETURNING pg_notify('longbox', id::text)";

/// Those of servers that have gone.
pub(super) const DISCARD_DRAFTS: &str = "
    DELETE FROM longbox_logs WHERE CASE WHEN name IS NULL THEN pg_try_advisory_xact_lock(opener) END";

pub(super) async fn list_as(
    pool: &Pool,
    id: LogId,
    name: &str,
    opener: Option<i64>,
) -> Result<(), StoreError> {
    let listed = pool
        .query(LIST, &[&key(id), &name.as_bytes(), &opener])
        .await?;
    listed.first().map(drop).ok_or(StoreError::NameTaken)
}

pub(super) async fn discard(pool: &Pool, id: LogId) -> Result<(), StoreError> {
    Ok(remove(pool, id, "name IS NULL").await?)
}

pub(super) async fn delete(pool: &Pool, id: LogId) -> Result<(), StoreError> {
    match remove(pool, id, "true").await {
        Err(Failed::Store(StoreError::Damaged(cause))) => {
            tracing::error!(log = %id, cause, "a deleted log's rows cannot be removed");
            pool.query(UNLIST, &[&key(id)]).await?;
            Ok(())
        }
        removed => Ok(removed?),
    }
}

pub(super) async fn find(pool: &Pool, name: &str) -> Result<Option<LogId>, StoreError> {
    let rows = pool
        .query(
            "SELECT id FROM longbox_logs WHERE name = $1",
            &[&name.as_bytes()],
        )
        .await?;
    Ok(rows
        .first()
        .map(|row| LogId(row.get::<_, i64>(0).cast_unsigned())))
}

pub(super) async fn is_listed(pool: &Pool, id: LogId) -> Result<bool, StoreError> {
    Ok(!pool
        .query(
            "SELECT FROM longbox_logs WHERE id = $1 AND name IS NOT NULL",
            &[&key(id)],
        )
        .await?
        .is_empty())
}

pub(super) async fn listings(
    pool: &Pool,
    after: &str,
    limit: usize,
) -> Result<Vec<Listing>, StoreError> {
    let rows = pool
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

/// Removes a log and all that is its, if its row meets `condition`.
async fn remove(pool: &Pool, id: LogId, condition: &str) -> Result<(), Failed> {
    let sql = format!(
        "{UNHURRIED}; DELETE FROM longbox_logs WHERE id = '{}' AND {condition}
        RETURNING pg_notify('longbox', id::text)",
        key(id)
    );
    let remove = async |client: &Object| client.batch_execute(&sql).await;
    pool.with_connection(remove).await
}
