//! `longbox.v1.CampaignService`.

use longbox_proto::v1::serving::campaign_service_server::CampaignService;
use longbox_proto::v1::{
    BackUpRequest, BackUpResponse, CreateCampaignRequest, CreateCampaignResponse,
    CreateSeatRequest, CreateSeatResponse, DeleteCampaignRequest, DeleteCampaignResponse,
    ExportCampaignRequest, ExportCampaignResponse, ForkCampaignRequest, ForkCampaignResponse,
    GetCampaignRequest, GetCampaignResponse, ImportCampaignRequest, ImportCampaignResponse,
    ListCampaignsRequest, ListCampaignsResponse, ListSeatsRequest, ListSeatsResponse,
    RenewSeatRequest, RenewSeatResponse, RevokeSeatRequest, RevokeSeatResponse,
};
use longbox_rules::{Reason, Refusal};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Result, Streaming};

use super::{Api, OrStatus, with_checked};

#[tonic::async_trait]
impl CampaignService for Api {
    type ExportCampaignStream = BoxStream<ExportCampaignResponse>;

    async fn create_campaign(
        &self,
        request: Request<CreateCampaignRequest>,
    ) -> Result<Response<CreateCampaignResponse>> {
        let (caller, request) = with_checked(request)?;
        let campaign = self.library.create(&caller, request).await.or_status()?;
        let campaign = Some(campaign.summary(&caller).or_status()?);
        Ok(Response::new(CreateCampaignResponse { campaign }))
    }

    async fn get_campaign(
        &self,
        request: Request<GetCampaignRequest>,
    ) -> Result<Response<GetCampaignResponse>> {
        let (caller, _, campaign) = self.open(request, |it| &it.campaign).await?;
        let campaign = Some(campaign.summary(&caller).or_status()?);
        Ok(Response::new(GetCampaignResponse { campaign }))
    }

    async fn list_campaigns(
        &self,
        request: Request<ListCampaignsRequest>,
    ) -> Result<Response<ListCampaignsResponse>> {
        let (caller, request) = with_checked(request)?;
        self.library
            .list(&caller, &request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn fork_campaign(
        &self,
        request: Request<ForkCampaignRequest>,
    ) -> Result<Response<ForkCampaignResponse>> {
        let (caller, request) = with_checked(request)?;
        let campaign = self.library.fork(&caller, request).await.or_status()?;
        let campaign = Some(campaign.summary(&caller).or_status()?);
        Ok(Response::new(ForkCampaignResponse { campaign }))
    }

    async fn export_campaign(
        &self,
        request: Request<ExportCampaignRequest>,
    ) -> Result<Response<Self::ExportCampaignStream>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let pieces = campaign.export(&caller, request).await.or_status()?;
        Ok(Response::new(Box::pin(pieces.map(OrStatus::or_status))))
    }

    async fn import_campaign(
        &self,
        request: Request<Streaming<ImportCampaignRequest>>,
    ) -> Result<Response<ImportCampaignResponse>> {
        let (caller, upload) = with_checked(request)?;
        let limit = self.call_timeout;
        let pieces = upload.timeout(limit).map(move |piece| {
            piece
                .map_err(|_| longbox_campaign::timed_out(limit))?
                .map_err(|broken| {
                    let message = format!("The upload broke off: {}", broken.message());
                    Refusal::new(
                        Reason::BadArchive,
                        message,
                        "Nothing was imported. Send it again, in pieces of at most 1 MiB.",
                    )
                })
        });
        let campaign = self
            .library
            .import(&caller, Box::pin(pieces))
            .await
            .or_status()?;
        let campaign = Some(campaign.summary(&caller).or_status()?);
        Ok(Response::new(ImportCampaignResponse { campaign }))
    }

    async fn delete_campaign(
        &self,
        request: Request<DeleteCampaignRequest>,
    ) -> Result<Response<DeleteCampaignResponse>> {
        let (caller, request) = with_checked(request)?;
        self.library
            .delete(&caller, &request.campaign)
            .await
            .or_status()?;
        Ok(Response::new(DeleteCampaignResponse {}))
    }

    type BackUpStream = BoxStream<BackUpResponse>;

    async fn back_up(
        &self,
        request: Request<BackUpRequest>,
    ) -> Result<Response<Self::BackUpStream>> {
        let (caller, _) = with_checked(request)?;
        let pieces = self.library.back_up(&caller).await.or_status()?;
        Ok(Response::new(Box::pin(pieces.map(OrStatus::or_status))))
    }

    async fn create_seat(
        &self,
        request: Request<CreateSeatRequest>,
    ) -> Result<Response<CreateSeatResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let invitation = campaign.invite(&caller, request).await.or_status()?;
        let invitation = Some(self.addressed(invitation));
        Ok(Response::new(CreateSeatResponse { invitation }))
    }

    async fn renew_seat(
        &self,
        request: Request<RenewSeatRequest>,
    ) -> Result<Response<RenewSeatResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let invitation = campaign.renew(&caller, &request.seat).await.or_status()?;
        let invitation = Some(self.addressed(invitation));
        Ok(Response::new(RenewSeatResponse { invitation }))
    }

    async fn revoke_seat(
        &self,
        request: Request<RevokeSeatRequest>,
    ) -> Result<Response<RevokeSeatResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let revision = campaign.revoke(&caller, request).await.or_status()?;
        Ok(Response::new(RevokeSeatResponse { revision }))
    }

    async fn list_seats(
        &self,
        request: Request<ListSeatsRequest>,
    ) -> Result<Response<ListSeatsResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .seats(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }
}
