//! `longbox.v1.CampaignService`.

use longbox_proto::v1::campaign_service_server::CampaignService;
use longbox_proto::v1::{
    CreateCampaignRequest, CreateCampaignResponse, GetCampaignRequest, GetCampaignResponse,
    ListCampaignsRequest, ListCampaignsResponse,
};
use tonic::{Request, Response, Result};

use super::{Api, OrStatus, from_caller};

#[tonic::async_trait]
impl CampaignService for Api {
    async fn create_campaign(
        &self,
        request: Request<CreateCampaignRequest>,
    ) -> Result<Response<CreateCampaignResponse>> {
        let (caller, request) = from_caller(request)?;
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
        let (caller, request) = from_caller(request)?;
        self.library
            .list(&caller, &request)
            .await
            .or_status()
            .map(Response::new)
    }
}
