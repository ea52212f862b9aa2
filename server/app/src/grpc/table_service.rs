//! `longbox.v1.TableService`.

use std::time::Duration;

use longbox_proto::v1::serving::table_service_server::TableService;
use longbox_proto::v1::{
    CompleteLineRequest, CompleteLineResponse, ExportCharacterRequest, ExportCharacterResponse,
    ExportRosterRequest, ExportRosterResponse, GetDistanceRequest, GetDistanceResponse,
    GetHelpRequest, GetHelpResponse, GetInboxRequest, GetInboxResponse, GetMapRequest,
    GetMapResponse, GetOddsRequest, GetOddsResponse, GetPictureRequest, GetPictureResponse,
    GetReportRequest, GetReportResponse, GetSheetRequest, GetSheetResponse, GetTableRequest,
    GetTableResponse, ListCandidatesRequest, ListCandidatesResponse, ListChoicesRequest,
    ListChoicesResponse, ListSettingsRequest, ListSettingsResponse, ReadRosterRequest,
    ReadRosterResponse, RunLineRequest, RunLineResponse, SimulateRequest, SimulateResponse,
    SubmitRequest, SubmitStreamRequest, UploadRequest, UploadResponse,
};
use longbox_proto::{EncodedSubmitResponse, EncodedSubmitStreamResponse};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Result, Streaming};

use super::{Api, OrStatus, commands, with_checked};

#[tonic::async_trait]
impl TableService for Api {
    async fn submit(
        &self,
        request: Request<SubmitRequest>,
    ) -> Result<Response<EncodedSubmitResponse>> {
        let (credentials, request) = with_checked(request)?;
        let reply = commands::submit(&self.library, &credentials, request).await;
        reply.or_status().map(Response::new)
    }

    async fn run_line(
        &self,
        request: Request<RunLineRequest>,
    ) -> Result<Response<RunLineResponse>> {
        let (credentials, request) = with_checked(request)?;
        let reply = commands::run_line(&self.library, &credentials, request).await;
        reply.or_status().map(Response::new)
    }

    type SubmitStreamStream = BoxStream<EncodedSubmitStreamResponse>;

    async fn submit_stream(
        &self,
        request: Request<Streaming<SubmitStreamRequest>>,
    ) -> Result<Response<Self::SubmitStreamStream>> {
        let answers = commands::answer_each(self.clone(), request)?;
        Ok(Response::new(Box::pin(answers)))
    }

    async fn upload(
        &self,
        request: Request<Streaming<UploadRequest>>,
    ) -> Result<Response<UploadResponse>> {
        let ((caller, mut pieces), limit) = (with_checked(request)?, self.call_timeout);
        let first = first_piece(&mut pieces, limit).await?;
        let (caller, campaign) = self
            .library
            .enter(&caller, &first.campaign)
            .await
            .or_status()?;
        let rest = pieces.map(|piece| piece.map(|piece| piece.data.into()));
        let reply = campaign.upload(&caller, first, rest, limit).await;
        reply.or_status().map(Response::new)
    }

    type ReadRosterStream = BoxStream<ReadRosterResponse>;

    async fn read_roster(
        &self,
        request: Request<Streaming<ReadRosterRequest>>,
    ) -> Result<Response<Self::ReadRosterStream>> {
        let ((caller, mut pieces), limit) = (with_checked(request)?, self.call_timeout);
        let first = first_piece(&mut pieces, limit).await?;
        let entered = self.library.enter(&caller, &first.campaign).await;
        let (caller, campaign) = entered.or_status()?;
        let rest = pieces.map(|piece| piece.map(|piece| piece.data.into()));
        let pieces = campaign.read_roster_in_pieces(&caller, first, rest, limit);
        let pieces = pieces.await.or_status()?.map(Ok);
        Ok(Response::new(Box::pin(tokio_stream::iter(pieces))))
    }

    type GetPictureStream = BoxStream<GetPictureResponse>;

    async fn get_picture(
        &self,
        request: Request<GetPictureRequest>,
    ) -> Result<Response<Self::GetPictureStream>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let found = campaign.picture(&caller, request.hash, request.viewpoint);
        let (picture, pieces) = found.await.or_status()?;
        let mut picture = Some(picture);
        Ok(Response::new(Box::pin(pieces.map(move |piece| {
            let (picture, data) = (picture.take(), piece.or_status()?.into());
            Ok(GetPictureResponse { picture, data })
        }))))
    }

    async fn get_table(
        &self,
        request: Request<GetTableRequest>,
    ) -> Result<Response<GetTableResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let table = Some(
            campaign
                .table(&caller, request.viewpoint)
                .await
                .or_status()?,
        );
        Ok(Response::new(GetTableResponse { table }))
    }

    async fn get_inbox(
        &self,
        request: Request<GetInboxRequest>,
    ) -> Result<Response<GetInboxResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let inbox = campaign.inbox(&caller, request).await;
        inbox.or_status().map(Response::new)
    }

    async fn get_sheet(
        &self,
        request: Request<GetSheetRequest>,
    ) -> Result<Response<GetSheetResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let sheet = campaign
            .sheet(&caller, &request.character, request.viewpoint)
            .await
            .or_status()?;
        Ok(Response::new(GetSheetResponse { sheet: Some(sheet) }))
    }

    async fn get_map(&self, request: Request<GetMapRequest>) -> Result<Response<GetMapResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let map = Some(campaign.map(&caller, request.viewpoint).await.or_status()?);
        Ok(Response::new(GetMapResponse { map }))
    }

    async fn get_distance(
        &self,
        request: Request<GetDistanceRequest>,
    ) -> Result<Response<GetDistanceResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        Ok(Response::new(
            campaign.distance(&caller, request).await.or_status()?,
        ))
    }

    async fn get_report(
        &self,
        request: Request<GetReportRequest>,
    ) -> Result<Response<GetReportResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let report = Some(campaign.report(&caller, request).await.or_status()?);
        Ok(Response::new(GetReportResponse { report }))
    }

    async fn list_choices(
        &self,
        request: Request<ListChoicesRequest>,
    ) -> Result<Response<ListChoicesResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .choices(&caller, &request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn list_settings(
        &self,
        request: Request<ListSettingsRequest>,
    ) -> Result<Response<ListSettingsResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .settings(&caller, &request)
            .or_status()
            .map(Response::new)
    }

    async fn get_help(
        &self,
        request: Request<GetHelpRequest>,
    ) -> Result<Response<GetHelpResponse>> {
        let (_, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let help = Some(campaign.help(&request.verb).or_status()?);
        Ok(Response::new(GetHelpResponse { help }))
    }

    async fn complete_line(
        &self,
        request: Request<CompleteLineRequest>,
    ) -> Result<Response<CompleteLineResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .complete(&caller, request.line, &request.scene)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn list_candidates(
        &self,
        request: Request<ListCandidatesRequest>,
    ) -> Result<Response<ListCandidatesResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .candidates(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn export_roster(
        &self,
        request: Request<ExportRosterRequest>,
    ) -> Result<Response<ExportRosterResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .export_roster(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn export_character(
        &self,
        request: Request<ExportCharacterRequest>,
    ) -> Result<Response<ExportCharacterResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .export_character(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }

    async fn get_odds(
        &self,
        request: Request<GetOddsRequest>,
    ) -> Result<Response<GetOddsResponse>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        campaign
            .odds(&caller, request)
            .await
            .or_status()
            .map(Response::new)
    }

    type SimulateStream = BoxStream<SimulateResponse>;

    async fn simulate(
        &self,
        request: Request<SimulateRequest>,
    ) -> Result<Response<Self::SimulateStream>> {
        let (caller, request, campaign) = self.open(request, |it| &it.campaign).await?;
        let progress = campaign.simulate(&caller, request).await.or_status()?;
        Ok(Response::new(Box::pin(progress.map(OrStatus::or_status))))
    }
}

/// An empty stream gives an empty piece, which names no campaign.
async fn first_piece<T: Default>(pieces: &mut Streaming<T>, limit: Duration) -> Result<T> {
    let first = tokio::time::timeout(limit, pieces.message()).await;
    let first = first.map_err(|_| longbox_campaign::timed_out(limit));
    Ok(first.or_status()??.unwrap_or_default())
}
