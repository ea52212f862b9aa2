//! A server that was written on the first release's `longbox-proto` still builds, and answers.

use longbox_proto::v1::table_service_client::TableServiceClient;
use longbox_proto::v1::table_service_server::{TableService, TableServiceServer};
use longbox_proto::v1::*;
use tonic::codegen::BoxStream;
use tonic::{Code, Request, Response, Result};

struct StandIn;

/// Each call answers with an empty message.
macro_rules! table_service {
    ($($call:ident: $request:ty => $response:ty,)*) => {
        #[tonic::async_trait]
        impl TableService for StandIn {
            $(async fn $call(&self, _: Request<$request>) -> Result<Response<$response>> {
                Ok(Response::new(Default::default()))
            })*

            type SimulateStream = BoxStream<SimulateResponse>;

            async fn simulate(&self, _: Request<SimulateRequest>) -> Result<Response<Self::SimulateStream>> {
                Ok(Response::new(Box::pin(tokio_stream::empty())))
            }
        }
    };
}

table_service! {
    submit: SubmitRequest => SubmitResponse,
    run_line: RunLineRequest => RunLineResponse,
    get_table: GetTableRequest => GetTableResponse,
    get_sheet: GetSheetRequest => GetSheetResponse,
    get_report: GetReportRequest => GetReportResponse,
    list_choices: ListChoicesRequest => ListChoicesResponse,
    list_settings: ListSettingsRequest => ListSettingsResponse,
    get_help: GetHelpRequest => GetHelpResponse,
    complete_line: CompleteLineRequest => CompleteLineResponse,
    export_roster: ExportRosterRequest => ExportRosterResponse,
    get_odds: GetOddsRequest => GetOddsResponse,
}

#[tokio::test]
async fn it_answers_its_own_calls_and_no_newer_one() {
    let mut client = TableServiceClient::new(TableServiceServer::new(StandIn));
    let answer = client.submit(SubmitRequest::default()).await.unwrap();
    assert_eq!(answer.into_inner(), SubmitResponse::default());
    let refusal = client.get_map(GetMapRequest::default()).await.unwrap_err();
    assert_eq!(refusal.code(), Code::Unimplemented);
}
