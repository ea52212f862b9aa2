//! Streaming a campaign out as an archive.

use longbox_ledger::archive::{self, Heading};
use longbox_proto::v1::{Audience, AudienceClass, ExportCampaignRequest, ExportCampaignResponse};
use longbox_rules::{Readers, Refusal};
use tokio_stream::Stream;

use crate::heavy::checkpoint;
use crate::history::pictures::offsets;
use crate::{Caller, Campaign, faults};

/// The most bytes of commits in one message. As a rule, that is room for a page of the log.
const PIECE: usize = 768 * 1024;

impl Campaign {
    /// The archive of what a seat may see, a page of the log at a time, and then perhaps its pictures.
    pub async fn export(
        &self,
        caller: &Caller,
        request: ExportCampaignRequest,
    ) -> Result<impl Stream<Item = Result<ExportCampaignResponse, Refusal>> + Send + use<>, Refusal>
    {
        let viewpoint = request.viewpoint;
        // An archive is there to be handed over, so it holds what that seat could export for itself now.
        let (present, own) = self.now(caller)?;
        let viewer = present.state.stand_in(
            own,
            viewpoint.as_ref().map_or("", |viewpoint| &viewpoint.seat),
        )?;
        let end = self
            .view(caller, viewpoint, |state, _| Ok(state.lasting.clone()))
            .await?;
        let (history, last_revision) = (self.history.clone(), end.head.revision);
        if last_revision == 0 {
            return Err(Refusal::bad_value(
                "Revision 0 has nothing to export.",
                "Give 1 or later.",
            ));
        }
        let stored = history.pictures();
        let pictures = match request.pictures {
            true => stored.among(end.pictures.told_to(&viewer)).await?,
            false => Vec::new(),
        };
        let mut text = Vec::with_capacity(PIECE);
        let heading = Heading::new(&end.name, history.rules.id, end.head);
        heading.with_pictures(pictures.len()).write(&mut text);

        self.heavy_stream(caller, async_stream::try_stream! {
            let may_see = |audience: &Option<Audience>| {
                viewer.may_see(&Readers::from_stored(AudienceClass::Restricted, audience.clone()))
            };
            let mut revision = 0;
            while revision < last_revision {
                for sealed in history.sealed_page(revision, last_revision).await? {
                    checkpoint()?;
                    revision += 1;
                    archive::write_commit(&sealed, may_see, &mut text)
                        .map_err(|fault| faults::stored(revision, &fault))?;
                }
                for piece in text.chunks(PIECE) {
                    yield ExportCampaignResponse { data: piece.to_vec(), revision, last_revision };
                }
                text.clear();
            }
            for picture in pictures {
                // A damaged one would spoil the whole archive, and nobody would know until they needed it.
                stored.whole(picture.hash.parse().unwrap_or_default()).await.map_err(|refusal| Refusal {
                    hint: format!("{} Or export with `--no-pictures`.", refusal.hint),
                    ..refusal
                })?;
                for offset in offsets(&picture) {
                    let mut data = Vec::new();
                    archive::write_picture(&picture, &stored.piece(&picture, offset).await?, &mut data);
                    yield ExportCampaignResponse { data, revision, last_revision };
                }
            }
        })
    }
}
