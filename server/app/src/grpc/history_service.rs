//! `longbox.v1.HistoryService`.

use longbox_proto::v1::serving::history_service_server::HistoryService;
use longbox_proto::v1::{
    AuditRequest, AuditResponse, GetAuditReportRequest, GetAuditReportResponse,
    ListBookmarksRequest, ListBookmarksResponse, ListChangesRequest, ListChangesResponse,
    ListCommitsRequest, ListCommitsResponse, ListNotesRequest, ListNotesResponse,
    SubscribeManyRequest, SubscribeRequest,
};
use longbox_proto::{EncodedSubscribeManyResponse, EncodedSubscribeResponse};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Result};

use super::status::call_error;
use super::{Api, OrStatus, with_checked};

#[tonic::async_trait]
impl HistoryService for Api {
    type AuditStream = BoxStream<AuditResponse>;
    type SubscribeManyStream = BoxStream<EncodedSubscribeManyResponse>;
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
        let messages = campaign.follow(&caller, request).await.or_status()?;
        Ok(Response::new(Box::pin(messages.map(OrStatus::or_status))))
    }

    async fn subscribe_many(
        &self,
        request: Request<SubscribeManyRequest>,
    ) -> Result<Response<Self::SubscribeManyStream>> {
        let (caller, request) = with_checked(request)?;
        let messages = self
            .library
            .follow_many(&caller, request.subscriptions)
            .or_status()?;
        Ok(Response::new(Box::pin(messages.map(|message| {
            let (campaign, news) = message.or_status()?;
            let (update, ended) = match news {
                Ok(update) => (Some(update), None),
                Err(refusal) => (None, Some(call_error(refusal))),
            };
            Ok(EncodedSubscribeManyResponse {
                campaign,
                update,
                ended,
            })
        }))))
    }

    async fn get_audit_report(
        &self,
        request: Request<GetAuditReportRequest>,
    ) -> Result<Response<GetAuditReportResponse>> {
        let (caller, _, campaign) = self.open(request, |it| &it.campaign).await?;
        let report = Some(campaign.audit_report(&caller, None).await.or_status()?);
        Ok(Response::new(GetAuditReportResponse { report }))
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

    async fn list_notes(
        &self,
        request: Request<ListNotesRequest>,
    ) -> Result<Response<ListNotesResponse>> {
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
