//! `longbox.v1.HistoryService`.

use longbox_proto::v1::history_service_server::HistoryService;
use longbox_proto::v1::{
    ListCommitsRequest, ListCommitsResponse, SubscribeRequest, SubscribeResponse,
};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Result};

use super::{Api, OrStatus};

#[tonic::async_trait]
impl HistoryService for Api {
    type SubscribeStream = BoxStream<SubscribeResponse>;

    async fn list_commits(
        &self,
        request: Request<ListCommitsRequest>,
    ) -> Result<Response<ListCommitsResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .commits(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn subscribe(
        &self,
        request: Request<SubscribeRequest>,
    ) -> Result<Response<Self::SubscribeStream>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let items = campaign.subscribe(&caller, request).await.or_status()?;
        let messages = items.map(|item| {
            Ok(SubscribeResponse {
                item: Some(item.or_status()?),
            })
        });
        Ok(Response::new(Box::pin(messages)))
    }
}
