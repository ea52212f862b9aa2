//! A connection to a longbox server, and a subscription that resumes by itself.
//!
//! Nothing here prints, or reads settings. Requests and replies are the messages of [`proto::v1`].
//! Those gain fields and arms, so end each request with `..Default::default()` and each match with `_`.
//!
//! ```no_run
//! use longbox_client::proto::v1::{RunLineRequest, SubscribeRequest};
//! use longbox_client::{Client, Error, Update};
//!
//! # async fn example(token: &str) -> Result<(), Error> {
//! let client = Client::connect(&"127.0.0.1:7420".parse()?).await?.with_token(token)?;
//!
//! let roll = RunLineRequest { line: "roll 3d6".to_owned(), ..Default::default() };
//! println!("rolled {}", client.run_line(roll).await?.outcome);
//!
//! let mut subscription = client.subscribe(SubscribeRequest::default()).await?;
//! loop {
//!     if let Update::Commit(commit) = subscription.next().await? {
//!         println!("#{}", commit.revision);
//!     }
//! }
//! # }
//! ```

mod address;
mod bots;
mod connection;
mod error;
mod pages;
mod pieces;
mod seats;
mod submit_stream;
mod subscription;
mod subscriptions;

use std::time::{Duration, UNIX_EPOCH};

use longbox_proto::v1::campaign_service_client::CampaignServiceClient;
use longbox_proto::v1::history_service_client::HistoryServiceClient;
use longbox_proto::v1::table_service_client::TableServiceClient;
use longbox_proto::v1::{
    AuditReport, Campaign, CompleteLineRequest, CompleteLineResponse, CreateCampaignRequest,
    CreateCampaignResponse, DeleteCampaignRequest, ErrorReason, ExportCharacterRequest,
    ExportRosterRequest, ExportRosterResponse, GetAuditReportRequest, GetCampaignRequest,
    GetTableRequest, ListCampaignsRequest, ListCandidatesRequest, ListCandidatesResponse,
    RunLineRequest, RunLineResponse, SubmitRequest, SubmitResponse, Table,
};
use tokio::time::{sleep, timeout};
use tonic::metadata::{AsciiMetadataValue, BinaryMetadataValue};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Channel, ClientTlsConfig, Endpoint};
use tonic::{Request, Response, Status};

use connection::Connection;

pub use address::Address;
pub use bots::{bot_key, new_bot_token};
pub use error::{Error, ServerError};
pub use longbox_proto as proto;
pub use pages::Pages;
pub use pieces::Pieces;
pub use submit_stream::SubmitStream;
pub use subscription::{Subscription, Update};
pub use subscriptions::{News, Subscriptions};
/// The release that [`Client::call`] and the generated clients use.
pub use tonic;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Covers a call and all its retries.
const CALL_TIMEOUT: Duration = Duration::from_secs(45);
const KEEPALIVE: Duration = Duration::from_secs(10);
/// Together, long enough for a server to restart.
const RETRY_PAUSES_MS: [u64; 4] = [50, 250, 1000, 2000];

/// What the generated service clients are built on: the connection, with the token attached.
pub type Transport = InterceptedService<Channel, Bearer>;

/// A [`Transport`] that also notices when a proxy answers in the server's place.
type Checked = InterceptedService<Connection, Bearer>;

/// Says on each request who is asking.
#[derive(Clone, Debug, Default)]
pub struct Bearer {
    token: Option<AsciiMetadataValue>,
    speaker: Option<BinaryMetadataValue>,
    speaker_id: Option<AsciiMetadataValue>,
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let metadata = request.metadata_mut();
        if let Some(token) = &self.token {
            metadata.insert("authorization", token.clone());
        }
        if let Some(speaker) = &self.speaker {
            metadata.insert_bin("longbox-speaker-bin", speaker.clone());
        }
        if let Some(id) = &self.speaker_id {
            metadata.insert("longbox-speaker-id", id.clone());
        }
        Ok(request)
    }
}

/// A connection to one server. Clones share it, and it is made again if it drops.
#[derive(Clone, Debug)]
pub struct Client {
    address: Address,
    channel: Connection,
    bearer: Bearer,
}

impl Client {
    /// Connects, or fails without retrying.
    pub async fn connect(address: &Address) -> Result<Self, Error> {
        let unreachable = |error: tonic::transport::Error| Error::in_connecting(address, &error);
        let mut endpoint = Endpoint::from_shared(address.to_string())
            .map_err(unreachable)?
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(KEEPALIVE)
            .keep_alive_timeout(KEEPALIVE);
        if address.is_tls() {
            endpoint = endpoint
                .tls_config(ClientTlsConfig::new().with_native_roots())
                .map_err(unreachable)?;
        }
        Ok(Self {
            address: address.clone(),
            channel: Connection(endpoint.connect().await.map_err(unreachable)?),
            bearer: Bearer::default(),
        })
    }

    /// The same connection, as the holder of `token`.
    pub fn with_token(&self, token: &str) -> Result<Self, Error> {
        let mut value = AsciiMetadataValue::try_from(format!("Bearer {}", token.trim()))
            .map_err(|_| Error::MalformedToken)?;
        value.set_sensitive(true);
        Ok(Self {
            address: self.address.clone(),
            channel: self.channel.clone(),
            bearer: Bearer {
                token: Some(value),
                ..Bearer::default()
            },
        })
    }

    /// For a bridge's token: the same connection, acting as one of the seats that it speaks for.
    #[must_use]
    pub fn speaking_for(&self, seat: &str) -> Self {
        let mut client = self.clone();
        client.bearer.speaker = Some(BinaryMetadataValue::from_bytes(seat.as_bytes()));
        client.bearer.speaker_id = None;
        client
    }

    /// For a bridge's token: the same connection, acting as whoever was enrolled by an outside id. If
    /// nobody was, its calls are refused with `NOT_ENROLLED`.
    #[must_use]
    pub fn speaking_for_id(&self, outside_id: &str) -> Self {
        // Nobody is enrolled as `none`, nor by an id that a header cannot carry.
        let nobody = |_| AsciiMetadataValue::from_static("none");
        let mut client = self.clone();
        client.bearer.speaker = None;
        client.bearer.speaker_id = Some(outside_id.parse().unwrap_or_else(nobody));
        client
    }

    /// Runs a table line. A request with no id is given one, so that it lands at most once.
    pub async fn run_line(&self, mut request: RunLineRequest) -> Result<RunLineResponse, Error> {
        identify(&mut request.request_id);
        self.ask(request, |transport, request| async {
            TableServiceClient::new(transport).run_line(request).await
        })
        .await
    }

    /// Gives a typed command. A request with no id is given one, so that it lands at most once.
    pub async fn submit(&self, mut request: SubmitRequest) -> Result<SubmitResponse, Error> {
        identify(&mut request.request_id);
        self.ask(request, |transport, request| async {
            TableServiceClient::new(transport).submit(request).await
        })
        .await
    }

    /// The table at a glance, now or at some moment.
    pub async fn table(&self, request: GetTableRequest) -> Result<Table, Error> {
        let reply = self.ask(request, |transport, request| async {
            TableServiceClient::new(transport).get_table(request).await
        });
        Ok(reply.await?.table.unwrap_or_default())
    }

    /// The whole audit of what the token may see. It waits for as long as that takes.
    pub async fn audit_report(&self, campaign: &str) -> Result<AuditReport, Error> {
        let request = GetAuditReportRequest {
            campaign: campaign.to_owned(),
        };
        let reply = HistoryServiceClient::new(self.transport())
            .get_audit_report(request)
            .await?;
        Ok(reply.into_inner().report.unwrap_or_default())
    }

    /// Ways to finish the last word of a line.
    pub async fn complete(
        &self,
        request: CompleteLineRequest,
    ) -> Result<CompleteLineResponse, Error> {
        self.ask(request, |transport, request| async {
            TableServiceClient::new(transport)
                .complete_line(request)
                .await
        })
        .await
    }

    /// A page of the values that one of a verb's parameters could take.
    pub async fn candidates(
        &self,
        request: ListCandidatesRequest,
    ) -> Result<ListCandidatesResponse, Error> {
        self.ask(request, |transport, request| async {
            TableServiceClient::new(transport)
                .list_candidates(request)
                .await
        })
        .await
    }

    /// Every sheet that the token may see, as a roster. Give a revision, so that the pages agree.
    pub async fn roster(
        &self,
        mut request: ExportRosterRequest,
    ) -> Result<ExportRosterResponse, Error> {
        let mut rows = Vec::new();
        loop {
            let page = self.ask(request.clone(), |transport, request| async {
                TableServiceClient::new(transport)
                    .export_roster(request)
                    .await
            });
            let mut page = page.await?;
            rows.append(&mut page.rows);
            if page.next_page_token.is_empty() {
                return Ok(ExportRosterResponse { rows, ..page });
            }
            request.page_token = page.next_page_token;
        }
    }

    /// The text of one whole character's file.
    pub async fn character_file(&self, request: ExportCharacterRequest) -> Result<String, Error> {
        let file = self.ask(request, |transport, request| async {
            TableServiceClient::new(transport)
                .export_character(request)
                .await
        });
        Ok(file.await?.text)
    }

    /// Starts a campaign. A request with no id is given one, so that it lands at most once.
    pub async fn create_campaign(
        &self,
        mut request: CreateCampaignRequest,
    ) -> Result<CreateCampaignResponse, Error> {
        identify(&mut request.request_id);
        self.ask(request, |transport, request| async {
            (CampaignServiceClient::new(transport).create_campaign(request)).await
        })
        .await
    }

    /// Removes a retired campaign for good.
    pub async fn delete_campaign(&self, name: &str) -> Result<(), Error> {
        let request = DeleteCampaignRequest {
            campaign: name.to_owned(),
        };
        CampaignServiceClient::new(self.transport())
            .delete_campaign(request)
            .await?;
        Ok(())
    }

    /// Describes a campaign. An empty name means the token's own, or the server's only one.
    pub async fn campaign(&self, name: &str) -> Result<Campaign, Error> {
        let request = GetCampaignRequest {
            campaign: name.to_owned(),
        };
        let reply = self.ask(request, |transport, request| async {
            (CampaignServiceClient::new(transport).get_campaign(request)).await
        });
        Ok(reply.await?.campaign.unwrap_or_default())
    }

    /// Every campaign that the token is good for, by name.
    pub async fn campaigns(&self) -> Result<Vec<Campaign>, Error> {
        let mut campaigns = Vec::new();
        let mut request = ListCampaignsRequest::default();
        loop {
            let page = self.ask(request.clone(), |transport, request| async {
                (CampaignServiceClient::new(transport).list_campaigns(request)).await
            });
            let page = page.await?;
            campaigns.extend(page.campaigns);
            if page.next_page_token.is_empty() {
                return Ok(campaigns);
            }
            request.page_token = page.next_page_token;
        }
    }

    /// Makes any call, sending the request again a few times if the connection drops, and after
    /// a wait if it is past a rate limit. It must be safe to repeat: a question, or a command with a request id.
    pub async fn call<Q, R, F>(
        &self,
        request: Q,
        send: impl Fn(Transport, Q) -> F,
    ) -> Result<R, Error>
    where
        Q: Clone,
        F: Future<Output = Result<Response<R>, Status>>,
    {
        let transport = || Transport::new(self.channel.0.clone(), self.bearer.clone());
        (self.ask(request, |_, request| send(transport(), request))).await
    }

    /// Like `call`, whose released type of transport has no room for [`Error::Proxy`].
    async fn ask<Q, R, F>(&self, request: Q, send: impl Fn(Checked, Q) -> F) -> Result<R, Error>
    where
        Q: Clone,
        F: Future<Output = Result<Response<R>, Status>>,
    {
        let mut pauses = RETRY_PAUSES_MS.into_iter().map(Duration::from_millis);
        let mut timed_out = None;
        let attempts = async {
            let mut was_sent = false;
            loop {
                let error = match send(self.transport(), request.clone()).await {
                    Ok(reply) => return Ok(reply.into_inner()),
                    Err(status) => match error::failure_to_connect(&status) {
                        Some(cause) if !was_sent => Error::Unreachable {
                            address: self.address.clone(),
                            cause,
                        },
                        _ => {
                            was_sent = true;
                            Error::from(status)
                        }
                    },
                };
                if error.reason() == Some(ErrorReason::TimedOut) {
                    timed_out = Some(error.clone());
                }
                match error.retry_after().or_else(|| pauses.next()) {
                    Some(pause) if error.is_transient() => sleep(pause).await,
                    _ => return Err(error),
                }
            }
        };
        // A server that has said that the call takes too long has not been silent.
        let answer = timeout(CALL_TIMEOUT, attempts).await;
        answer.unwrap_or_else(|_| Err(timed_out.unwrap_or_else(|| silent(CALL_TIMEOUT))))
    }

    fn transport(&self) -> Checked {
        InterceptedService::new(self.channel.clone(), self.bearer.clone())
    }
}

/// A fresh request id, for a caller that wants to repeat a command itself.
pub fn new_request_id() -> String {
    let mut bytes = [0; 16];
    if getrandom::fill(&mut bytes).is_err() {
        // An id has to be unique, not secret.
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        return format!("{}-{now}", std::process::id());
    }
    hex::encode(bytes)
}

fn identify(request_id: &mut String) {
    if request_id.is_empty() {
        *request_id = new_request_id();
    }
}

async fn within<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    timeout(limit, work).await.map_err(|_| silent(limit))?
}

fn silent(time: Duration) -> Error {
    Error::Lost(format!("it was silent for {} seconds", time.as_secs()))
}
