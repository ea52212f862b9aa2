//! Pictures: a row each, which is read in pieces.

use bytes::Bytes;

use super::error::Failed;
use super::key;
use super::pool::Pool;
use crate::{LogId, PictureId, StoreError};

/// No value is longer, and twice this still fits in the integer that `substring` takes.
const MAX_BYTEA: u32 = (1 << 30) - 1;

const SAVE: &str = "
    INSERT INTO longbox_pictures VALUES ($1, $2, $3) ON CONFLICT (log, hash) DO UPDATE SET content = $3";

const READ: &str = "
    SELECT substring(content FROM $3::integer + 1 FOR $4::integer) FROM longbox_pictures
    WHERE log = $1 AND hash = $2";

const ALL: &str = "SELECT hash FROM longbox_pictures WHERE log = $1 ORDER BY hash";

/// See [`Log::save_picture`](crate::Log::save_picture).
pub(super) async fn save(
    pool: &Pool,
    id: LogId,
    picture: PictureId,
    content: &[u8],
) -> Result<(), StoreError> {
    match pool
        .query(SAVE, &[&key(id), &&picture.0[..], &content])
        .await
    {
        Ok(_) => Ok(()),
        Err(Failed::Race) => Err(StoreError::Deleted),
        Err(Failed::Store(error)) => Err(error),
    }
}

/// See [`Log::read_picture`](crate::Log::read_picture).
pub(super) async fn read(
    pool: &Pool,
    id: LogId,
    picture: PictureId,
    offset: u32,
    length: u32,
) -> Result<Option<Bytes>, StoreError> {
    let [offset, length] = [offset, length].map(|it| it.min(MAX_BYTEA).cast_signed());
    let mut rows = pool
        .query(READ, &[&key(id), &&picture.0[..], &offset, &length])
        .await?;
    Ok(rows.pop().map(|row| row.get::<_, Vec<u8>>(0).into()))
}

/// See [`Log::pictures`](crate::Log::pictures).
pub(super) async fn all(pool: &Pool, id: LogId) -> Result<Vec<PictureId>, StoreError> {
    let rows = pool.query(ALL, &[&key(id)]).await?;
    let hashes = rows
        .iter()
        .flat_map(|row| row.get::<_, &[u8]>(0).try_into());
    Ok(hashes.map(PictureId).collect())
}
