//! Calling a server.
//!
//! The load shares the machine with what it measures. So the calls that are made by the thousand
//! decode no more of a reply than they need, as pgbench does not either.

use anyhow::{Context, Result, bail};
use longbox_proto::v1::campaign_service_client::CampaignServiceClient;
use longbox_proto::v1::history_service_client::HistoryServiceClient;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::table_service_client::TableServiceClient;
use longbox_proto::v1::{
    CallError, Command, CreateSeatRequest, RunLineRequest, SeatRole, SubmitRequest,
    SubmitStreamRequest, SubscribeRequest, submit_stream_request,
};
use prost::Message;
use tokio::sync::mpsc;
use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::metadata::AsciiMetadataValue;
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Status, Streaming};
use tonic_prost::ProstCodec;

type Connection = InterceptedService<Channel, Bearer>;

/// HTTP/2's own window for a stream. hyper's would hide a stalled reader for thousands of commits.
const WINDOW: u32 = 65_535;

#[derive(Clone)]
pub struct Bearer(AsciiMetadataValue);

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        (request.metadata_mut()).insert("authorization", self.0.clone());
        Ok(request)
    }
}

/// A `SubmitResponse` or a `SubscribeResponse`, of which only this much is read.
#[derive(Message)]
pub struct Glance {
    #[prost(message, tag = "1")]
    pub commit: Option<Numbered>,
}

#[derive(Message)]
pub struct Numbered {
    #[prost(uint64, tag = "1")]
    pub revision: u64,
}

/// A `SubmitStreamResponse`, of which only this much is read.
#[derive(Message)]
struct Answer {
    #[prost(message, tag = "1")]
    submit: Option<Glance>,
    #[prost(message, tag = "3")]
    error: Option<CallError>,
}

pub struct SubmitStream {
    requests: mpsc::Sender<SubmitStreamRequest>,
    answers: Streaming<Answer>,
}

impl SubmitStream {
    /// Waits for the command's commit.
    pub async fn submit(&mut self, request: SubmitRequest) -> Result<()> {
        let request = Some(submit_stream_request::Request::Submit(request));
        self.requests.send(SubmitStreamRequest { request }).await?;
        match self.answers.message().await?.context("the stream ended")? {
            Answer {
                submit: Some(Glance { commit: Some(_) }),
                ..
            } => Ok(()),
            Answer { error, .. } => bail!("{}", error.unwrap_or_default().message),
        }
    }
}

/// One connection, with one token.
#[derive(Clone)]
pub struct Api(Connection);

impl Api {
    pub async fn connect(url: &str, token: &str) -> Result<Self> {
        let endpoint = Endpoint::new(url.to_owned())?.initial_stream_window_size(WINDOW);
        let bearer = Bearer(format!("Bearer {token}").parse()?);
        Ok(Self(Connection::new(endpoint.connect().await?, bearer)))
    }

    pub fn campaigns(&self) -> CampaignServiceClient<Connection> {
        CampaignServiceClient::new(self.0.clone())
    }

    pub fn history(&self) -> HistoryServiceClient<Connection> {
        HistoryServiceClient::new(self.0.clone())
    }

    pub fn table(&self) -> TableServiceClient<Connection> {
        TableServiceClient::new(self.0.clone())
    }

    /// The token of a new seat.
    pub async fn invite(&self, campaign: &str, name: &str, role: SeatRole) -> Result<String> {
        let request = CreateSeatRequest {
            campaign: campaign.to_owned(),
            name: name.to_owned(),
            role: role.into(),
            ..CreateSeatRequest::default()
        };
        let reply = self.campaigns().create_seat(request).await?.into_inner();
        Ok(reply.invitation.unwrap_or_default().token)
    }

    /// Runs a line in the token's campaign, and gives its typed command, if it has one.
    pub async fn line(&self, line: &str) -> Result<Option<Command>> {
        let request = RunLineRequest {
            line: line.to_owned(),
            ..RunLineRequest::default()
        };
        let response = self.table().run_line(request).await;
        Ok(
            match response
                .with_context(|| line.to_owned())?
                .into_inner()
                .reply
            {
                Some(Reply::Commit(commit)) => commit.command,
                _ => None,
            },
        )
    }

    /// The revision of the command's commit.
    pub async fn submit(&self, request: SubmitRequest) -> Result<u64, Status> {
        let reply: Glance = self
            .call("/longbox.v1.TableService/Submit", request)
            .await?;
        Ok(reply.commit.map_or(0, |commit| commit.revision))
    }

    pub async fn submit_stream(&self) -> Result<SubmitStream, Status> {
        let path = PathAndQuery::from_static("/longbox.v1.TableService/SubmitStream");
        let (mut grpc, (requests, mut outgoing)) = (self.ready().await?, mpsc::channel(1));
        let outgoing = futures_util::stream::poll_fn(move |cx| outgoing.poll_recv(cx));
        let answers = grpc.streaming(Request::new(outgoing), path, ProstCodec::default());
        Ok(SubmitStream {
            requests,
            answers: answers.await?.into_inner(),
        })
    }

    /// Follows the token's campaign from now on. The first message says that it has caught up.
    pub async fn subscribe(&self) -> Result<Streaming<Glance>, Status> {
        let path = PathAndQuery::from_static("/longbox.v1.HistoryService/Subscribe");
        let (mut grpc, request) = (self.ready().await?, SubscribeRequest::default());
        let feed = grpc.server_streaming(Request::new(request), path, ProstCodec::default());
        Ok(feed.await?.into_inner())
    }

    /// Reads a stream to its end, and decodes none of it.
    pub async fn drain(
        &self,
        path: &'static str,
        request: impl Message + 'static,
    ) -> Result<(), Status> {
        let (mut grpc, path) = (self.ready().await?, PathAndQuery::from_static(path));
        let replies = grpc.server_streaming(Request::new(request), path, ProstCodec::default());
        let mut replies: Streaming<()> = replies.await?.into_inner();
        while replies.message().await?.is_some() {}
        Ok(())
    }

    pub async fn call<T: Message + Default + 'static>(
        &self,
        path: &'static str,
        request: impl Message + 'static,
    ) -> Result<T, Status> {
        let (mut grpc, path) = (self.ready().await?, PathAndQuery::from_static(path));
        let reply = grpc.unary(Request::new(request), path, ProstCodec::default());
        Ok(reply.await?.into_inner())
    }

    async fn ready(&self) -> Result<Grpc<Connection>, Status> {
        let mut grpc = Grpc::new(self.0.clone());
        (grpc.ready().await).map_err(|error| Status::from_error(error.into()))?;
        Ok(grpc)
    }
}
