//! The pictures that are stored beside a log. One that the log names may be missing, as after the
//! import of an archive without them.

use std::sync::Arc;

use bytes::Bytes;
use longbox_ledger::Hash;
use longbox_ledger::picture::{Content, MAX_BYTES, PIECE_BYTES};
use longbox_proto::map::v1::Picture;
use longbox_rules::{Reason, Refusal};
use longbox_store::{Log, LogId, PictureId};

use crate::faults;

#[derive(Clone)]
pub(crate) struct StoredPictures {
    log: Arc<dyn Log>,
    id: LogId,
}

impl StoredPictures {
    pub fn of(log: &Arc<dyn Log>, id: LogId) -> Self {
        Self {
            log: Arc::clone(log),
            id,
        }
    }

    pub async fn save(&self, picture: &Content) -> Result<(), Refusal> {
        let (name, bytes) = (PictureId(picture.hash().0), picture.bytes().clone());
        (self.log.save_picture(self.id, name, bytes).await).map_err(faults::store)
    }

    pub async fn hashes(&self) -> Result<Vec<Hash>, Refusal> {
        let names = self.log.pictures(self.id).await.map_err(faults::store)?;
        Ok(names.into_iter().map(|name| Hash(name.0)).collect())
    }

    /// Those of `named` that are here.
    pub async fn among<'a>(
        &self,
        named: impl Iterator<Item = &'a Picture>,
    ) -> Result<Vec<Picture>, Refusal> {
        let here = self.hashes().await?;
        let is_here = |it: &&Picture| it.hash.parse().is_ok_and(|hash| here.contains(&hash));
        Ok(named.filter(is_here).cloned().collect())
    }

    /// A whole picture, checked against its hash.
    pub async fn whole(&self, hash: Hash) -> Result<Content, Refusal> {
        let bytes = self.read(hash, 0, MAX_BYTES).await?;
        let content = tokio::task::spawn_blocking(|| Content::of(bytes)).await;
        let content = content.map_err(|_| faults::internal())?;
        match content.hash() == hash {
            true => Ok(content),
            false => Err(damaged(hash)),
        }
    }

    /// The piece that starts at `offset`. Only its length is checked, so that a reader who stalls holds little.
    pub async fn piece(&self, picture: &Picture, offset: u32) -> Result<Bytes, Refusal> {
        let hash = picture.hash.parse().map_err(|_| missing())?;
        let piece = self.read(hash, offset, PIECE_BYTES).await?;
        match piece.len() == PIECE_BYTES.min(picture.size - offset) as usize {
            true => Ok(piece),
            false => Err(damaged(hash)),
        }
    }

    /// Gives another log those of these that `wanted` picks. A damaged one is left behind.
    pub async fn copy_to(
        &self,
        other: &Self,
        wanted: impl Fn(Hash) -> bool,
    ) -> Result<(), Refusal> {
        for hash in self.hashes().await? {
            if wanted(hash) {
                match self.whole(hash).await {
                    Err(refusal) if refusal.reason == Reason::StoreDamaged => {}
                    picture => other.save(&picture?).await?,
                }
            }
        }
        Ok(())
    }

    async fn read(&self, hash: Hash, offset: u32, length: u32) -> Result<Bytes, Refusal> {
        let read = self
            .log
            .read_picture(self.id, PictureId(hash.0), offset, length);
        read.await.map_err(faults::store)?.ok_or_else(missing)
    }
}

/// Where each of a picture's pieces starts.
pub(crate) fn offsets(picture: &Picture) -> impl Iterator<Item = u32> + use<> {
    (0..picture.size).step_by(PIECE_BYTES as usize)
}

fn missing() -> Refusal {
    Refusal::new(
        Reason::UnknownPicture,
        "This server does not have that picture.",
        "It may have been left out of an export. Send the same file again, and it is back.",
    )
}

fn damaged(hash: Hash) -> Refusal {
    tracing::error!(%hash, "a stored picture is damaged");
    Refusal::new(
        Reason::StoreDamaged,
        format!("The picture {hash} is damaged."),
        "Send the same file again, and it is mended.",
    )
}
