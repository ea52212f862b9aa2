//! Backing a whole server up while people play. A log only grows, so each is copied up to the head
//! that it had when its turn came, and no campaign is loaded or held up.

use std::sync::Arc;

use longbox_ledger::backup::Writer;
use longbox_ledger::{Link, Sealed};
use longbox_proto::v1::BackupLog;
use longbox_proto::v1::backup_entry::Entry;
use longbox_rules::Refusal;
use longbox_store::Listing;
use tokio_stream::Stream;

use crate::{Caller, Library, faults, history};

/// A piece is never larger, whatever the commits in it.
const PIECE: usize = 1 << 20;

impl Library {
    pub(crate) async fn every_listing(&self) -> Result<Vec<Listing>, Refusal> {
        self.listings("", usize::MAX).await
    }

    /// The pieces of a backup. It fails rather than leave out or pass on a commit that is damaged.
    pub async fn back_up(
        &self,
        caller: &Caller,
    ) -> Result<impl Stream<Item = Result<Vec<u8>, Refusal>> + Send + use<>, Refusal> {
        caller.admin_only("back the server up")?;
        let (log, closing, listings) = (
            Arc::clone(&self.log),
            self.closing.clone(),
            self.every_listing().await?,
        );
        Ok(async_stream::try_stream! {
            let mut writer = Writer::default();
            for Listing { name, id } in listings {
                let head = log.head(id).await.map_err(faults::store)?;
                // It has been deleted since the list was made.
                if head == 0 {
                    continue;
                }
                let named = |refusal: Refusal| Refusal { message: format!("In the campaign {name:?}: {}", refusal.message), ..refusal };
                writer.add(Entry::Log(BackupLog { id: id.0, name: name.clone() }));
                let mut link = Link::default();
                while link.revision < head {
                    (!closing.is_cancelled()).then_some(()).ok_or_else(faults::shutting_down)?;
                    for record in history::records(&*log, id, link.revision, head).await.map_err(named)? {
                        let next = Sealed::decode(record.clone()).and_then(|sealed| link.leads_to(sealed.header()).map(|()| sealed.link()));
                        link = next.map_err(|fault| named(faults::stored(link.revision + 1, &fault)))?;
                        writer.add(Entry::Record(record.into()));
                    }
                    for piece in writer.take().chunks(PIECE) {
                        yield piece.to_vec();
                    }
                }
            }
            yield writer.finish();
        })
    }
}
