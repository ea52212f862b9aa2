//! Many campaigns on one stream.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;

use longbox_proto::EncodedSubscribeResponse;
use longbox_proto::v1::SubscribeRequest;
use longbox_rules::{Reason, Refusal, names};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio_stream::{Stream, StreamExt};

use crate::{Caller, Library, faults};

const MAX_CAMPAIGNS: usize = 1000;

/// A campaign's name as it was asked for, and its next update or the reason why there are no more.
type Message = (String, Result<EncodedSubscribeResponse, Refusal>);

impl Library {
    /// Follows each of some campaigns. One that ends takes no other with it.
    pub fn follow_many(
        self: &Arc<Self>,
        caller: &Caller,
        requests: Vec<SubscribeRequest>,
    ) -> Result<impl Stream<Item = Result<Message, Refusal>> + Send + use<>, Refusal> {
        check(&requests)?;
        let (sender, mut messages) = mpsc::channel(1);
        // A task each, so that a reader who stalls leaves no campaign half loaded for everyone else.
        let mut followers = JoinSet::new();
        for request in requests {
            let (library, caller, sender) = (Arc::clone(self), caller.clone(), sender.clone());
            followers.spawn(async move {
                let campaign = request.campaign.clone();
                let Err(refusal) = library.forward(&caller, request, &sender).await;
                // If this fails, the reader has left.
                let _ = sender.send((campaign, Err(refusal))).await;
            });
        }
        let closing = self.closing.clone();
        Ok(async_stream::try_stream! {
            let _followers = followers;
            while let Some(message) = messages.recv().await {
                if closing.is_cancelled() {
                    Err(faults::shutting_down())?;
                }
                yield message;
            }
        })
    }

    async fn forward(
        &self,
        caller: &Caller,
        request: SubscribeRequest,
        to: &mpsc::Sender<Message>,
    ) -> Result<Infallible, Refusal> {
        let name = request.campaign.clone();
        let (caller, campaign) = self.enter(caller, &name).await?;
        let mut updates = pin!(campaign.follow(&caller, request).await?);
        loop {
            let update = updates.try_next().await?.ok_or_else(faults::internal)?;
            to.send((name.clone(), Ok(update)))
                .await
                .map_err(|_| faults::shutting_down())?;
        }
    }
}

fn check(requests: &[SubscribeRequest]) -> Result<(), Refusal> {
    Refusal::unless_within(
        "The number of subscriptions",
        requests.len(),
        1,
        MAX_CAMPAIGNS,
    )?;
    let mut named = BTreeSet::new();
    for name in requests.iter().map(|request| &request.campaign) {
        if name.is_empty() || !named.insert(names::fold(name)) {
            return Err(Refusal::new(
                Reason::BadUsage,
                "Each subscription must name a campaign, and no two the same one.",
                "Give one subscription for each campaign.",
            ));
        }
    }
    Ok(())
}
