//! `longbox.v1.HistoryService`.

use longbox_campaign::Update;
use longbox_proto::EncodedSubscribeResponse;
use longbox_proto::v1::history_service_server::HistoryService;
use longbox_proto::v1::{
    AuditRequest, AuditResponse, GetNotesRequest, GetNotesResponse, ListBookmarksRequest,
    ListBookmarksResponse, ListChangesRequest, ListChangesResponse, ListCommitsRequest,
    ListCommitsResponse, SubscribeRequest,
};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Result};

use super::{Api, OrStatus};

#[tonic::async_trait]
impl HistoryService for Api {
    type AuditStream = BoxStream<AuditResponse>;
    type SubscribeStream = BoxStream<EncodedSubscribeResponse>;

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
        let updates = campaign.subscribe(&caller, request).await.or_status()?;
        let messages = updates.map(|update| {
            let mut message = EncodedSubscribeResponse::default();
            match update.or_status()? {
                Update::Commit(seen) => message.commit = Some(seen.encoded()),
                Update::CaughtUp(cursor) => message.caught_up = Some(cursor),
                Update::Heartbeat(cursor) => message.heartbeat = Some(cursor),
            }
            Ok(message)
        });
        Ok(Response::new(Box::pin(messages)))
    }

    async fn list_changes(
        &self,
        request: Request<ListChangesRequest>,
    ) -> Result<Response<ListChangesResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .changes(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn get_notes(
        &self,
        request: Request<GetNotesRequest>,
    ) -> Result<Response<GetNotesResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let notes = campaign.notes(&caller, request).await;
        notes.or_status().map(Response::new)
    }

    async fn list_bookmarks(
        &self,
        request: Request<ListBookmarksRequest>,
    ) -> Result<Response<ListBookmarksResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .bookmarks(&caller, &request)
            .or_status()
            .map(Response::new)
    }

    async fn audit(&self, request: Request<AuditRequest>) -> Result<Response<Self::AuditStream>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let progress = campaign
            .audit(&caller, request.through_revision)
            .or_status()?;
        Ok(Response::new(Box::pin(progress.map(OrStatus::or_status))))
    }
}
