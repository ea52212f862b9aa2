//! Running a campaign's [heavy reads](crate::heavy).

use longbox_rules::Refusal;
use tokio_stream::{Stream, StreamExt};

use crate::{Caller, Campaign};

impl Campaign {
    /// Does `work` as a heavy read of the caller's.
    pub(crate) async fn heavy<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl AsyncFnOnce(&Self, &Caller) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let seat = self.now(caller)?.1.seat;
        let (campaign, caller) = (self.clone(), caller.clone());
        let work = async move || work(&campaign, &caller).await;
        self.heavy_reads.run(seat, work).await
    }

    /// Does a front end's own long sums, such as reading a file, as a heavy read of the caller's.
    pub async fn work_out<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.heavy(caller, async |_: &Self, _: &Caller| Ok(work()))
            .await
    }

    /// `items`, with each one made by a heavy read. A reader who stalls holds no thread.
    pub(crate) fn heavy_stream<T, S>(
        &self,
        caller: &Caller,
        items: S,
    ) -> Result<impl Stream<Item = Result<T, Refusal>> + Send + use<T, S>, Refusal>
    where
        T: Send + 'static,
        S: Stream<Item = Result<T, Refusal>> + Send + 'static,
    {
        let counted = self.usage.open_stream(caller)?;
        let (campaign, caller) = (self.clone(), caller.clone());
        Ok(async_stream::try_stream! {
            let (_counted, mut items) = (counted, Box::pin(items));
            loop {
                campaign.still_open_to(&caller)?;
                let next = async move |_: &Self, _: &Caller| Ok((items.try_next().await?, items));
                let (Some(item), rest) = campaign.heavy(&caller, next).await? else { break };
                items = rest;
                yield item;
            }
        })
    }
}
