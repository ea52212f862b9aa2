//! Serving a picture.

use bytes::Bytes;
use longbox_proto::map::v1::Picture;
use longbox_proto::v1::Viewpoint;
use longbox_rules::{Reason, Refusal};
use tokio_stream::Stream;

use crate::history::pictures::offsets;
use crate::{Caller, Campaign};

impl Campaign {
    /// A picture that the caller may see from a viewpoint, and its bytes in pieces.
    pub async fn picture(
        &self,
        caller: &Caller,
        hash: String,
        viewpoint: Option<Viewpoint>,
    ) -> Result<
        (
            Picture,
            impl Stream<Item = Result<Bytes, Refusal>> + Send + use<>,
        ),
        Refusal,
    > {
        let seen = self.view(caller, viewpoint, move |state, viewer| {
            state.picture_seen_by(viewer, &hash).cloned().ok_or_else(|| {
                let hint = "A map or a figure gives its picture's hash. Use the same viewpoint for both.";
                Refusal::new(Reason::UnknownPicture, "There is no such picture.", hint)
            })
        });
        let (picture, stored) = (seen.await?, self.history.pictures());
        // Read now, so that a missing picture is refused before any reply has begun.
        let first = stored.piece(&picture, 0).await?;
        let (campaign, caller) = (self.clone(), caller.clone());
        Ok((
            picture.clone(),
            async_stream::try_stream! {
                yield first;
                for offset in offsets(&picture).skip(1) {
                    campaign.still_open_to(&caller)?;
                    yield stored.piece(&picture, offset).await?;
                }
            },
        ))
    }

    /// Whether the caller may have a picture as things stand, with no viewpoint.
    pub fn shows_picture(&self, caller: &Caller, hash: &str) -> bool {
        (self.now(caller))
            .is_ok_and(|(now, viewer)| now.state.picture_seen_by(&viewer, hash).is_some())
    }
}
