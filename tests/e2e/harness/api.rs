//! The generated gRPC clients, with nothing of the CLI's in between.

use longbox_proto::v1::campaign_service_client::CampaignServiceClient;
use longbox_proto::v1::history_service_client::HistoryServiceClient;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::table_service_client::TableServiceClient;
use longbox_proto::v1::{
    Commit, GetTableRequest, ListCommitsRequest, RunLineRequest, RunLineResponse, SubscribeRequest,
    SubscribeResponse, Table,
};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::Channel;
use tonic::{Request, Status, Streaming};
use tonic_types::StatusExt;

use super::{ADMIN, Server};

type Connection = InterceptedService<Channel, Headers>;

#[derive(Clone, Default)]
pub struct Headers(pub Vec<(&'static str, String)>);

impl Interceptor for Headers {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        for (name, value) in &self.0 {
            request.metadata_mut().insert(*name, value.parse().unwrap());
        }
        Ok(request)
    }
}

/// One connection, with one token, to one campaign.
#[derive(Clone)]
pub struct Api {
    pub channel: Channel,
    pub headers: Headers,
    /// Empty for the token's own, or the server's only one.
    pub campaign: String,
}

impl Server {
    pub fn api(&self) -> Api {
        self.api_as(ADMIN)
    }

    /// An empty token sends none.
    pub fn api_as(&self, token: &str) -> Api {
        let header = (!token.is_empty()).then(|| ("authorization", format!("Bearer {token}")));
        Api {
            channel: Channel::from_shared(self.url.clone())
                .unwrap()
                .connect_lazy(),
            headers: Headers(header.into_iter().collect()),
            campaign: String::new(),
        }
    }
}

impl Api {
    pub fn in_campaign(self, name: &str) -> Self {
        Self {
            campaign: name.to_owned(),
            ..self
        }
    }

    pub fn connection(&self) -> Connection {
        InterceptedService::new(self.channel.clone(), self.headers.clone())
    }

    pub fn campaigns(&self) -> CampaignServiceClient<Connection> {
        CampaignServiceClient::new(self.connection())
    }

    pub fn table(&self) -> TableServiceClient<Connection> {
        TableServiceClient::new(self.connection())
    }

    pub fn history(&self) -> HistoryServiceClient<Connection> {
        HistoryServiceClient::new(self.connection())
    }

    pub async fn try_line(&self, line: &str, request_id: &str) -> Result<RunLineResponse, Status> {
        let request = RunLineRequest {
            campaign: self.campaign.clone(),
            line: line.to_owned(),
            request_id: request_id.to_owned(),
            ..RunLineRequest::default()
        };
        Ok(self.table().run_line(request).await?.into_inner())
    }

    /// The commit of a command that must be accepted.
    pub async fn run(&self, line: &str) -> Commit {
        commit_in(
            self.try_line(line, "")
                .await
                .unwrap_or_else(|no| panic!("`{line}`: {}", no.message())),
        )
    }

    /// What `get` prints.
    pub async fn get(&self, what: &str) -> String {
        let line = format!("get {what}");
        self.try_line(&line, "")
            .await
            .unwrap_or_else(|no| panic!("`{line}`: {}", no.message()))
            .outcome
    }

    /// The reason for which a line must be refused.
    pub async fn refusal(&self, line: &str) -> String {
        reason(&self.try_line(line, "").await.expect_err(line))
    }

    pub async fn current_table(&self) -> Table {
        let request = GetTableRequest {
            campaign: self.campaign.clone(),
            ..GetTableRequest::default()
        };
        let reply = self.table().get_table(request).await;
        reply.unwrap().into_inner().table.unwrap()
    }

    /// The whole history.
    pub async fn log(&self) -> Vec<Commit> {
        self.list(ListCommitsRequest::default()).await
    }

    /// Every page of a listing.
    pub async fn list(&self, mut request: ListCommitsRequest) -> Vec<Commit> {
        request.campaign.clone_from(&self.campaign);
        let mut commits = Vec::new();
        loop {
            let page = self
                .history()
                .list_commits(request.clone())
                .await
                .unwrap()
                .into_inner();
            commits.extend(page.commits);
            if page.next_page_token.is_empty() {
                return commits;
            }
            request.page_token = page.next_page_token;
        }
    }

    pub async fn try_subscribe(&self, request: SubscribeRequest) -> Result<Feed, Status> {
        let request = SubscribeRequest {
            campaign: self.campaign.clone(),
            ..request
        };
        Ok(Feed(self.history().subscribe(request).await?.into_inner()))
    }

    pub async fn subscribe(&self, after: u64) -> Feed {
        let request = SubscribeRequest {
            after_revision: Some(after),
            ..SubscribeRequest::default()
        };
        self.try_subscribe(request).await.unwrap()
    }
}

/// An open subscription.
#[derive(Debug)]
pub struct Feed(Streaming<SubscribeResponse>);

impl Feed {
    pub async fn message(&mut self) -> Result<SubscribeResponse, Status> {
        Ok((self.0.message().await?).expect("a subscription ends only with an error"))
    }

    pub async fn item(&mut self) -> Result<Item, Status> {
        Ok(self.message().await?.item.unwrap())
    }

    /// The messages up to and including `caught_up`.
    pub async fn backlog(&mut self) -> Vec<SubscribeResponse> {
        let mut all: Vec<SubscribeResponse> = Vec::new();
        while !matches!(
            all.last().and_then(|it| it.item.as_ref()),
            Some(Item::CaughtUp(_))
        ) {
            all.push(self.message().await.unwrap());
        }
        all
    }

    /// The commits up to and including a revision.
    pub async fn through(&mut self, revision: u64) -> Vec<Commit> {
        let mut commits: Vec<Commit> = Vec::new();
        while commits.last().is_none_or(|last| last.revision < revision) {
            if let Item::Commit(commit) = self.item().await.unwrap() {
                commits.push(commit);
            }
        }
        commits
    }

    /// The error that it ends with.
    pub async fn end(&mut self) -> Status {
        loop {
            if let Err(status) = self.item().await {
                return status;
            }
        }
    }
}

pub fn commit_in(response: RunLineResponse) -> Commit {
    match response.reply {
        Some(Reply::Commit(commit)) => commit,
        other => panic!("not a commit: {other:?}"),
    }
}

pub fn revisions(commits: &[Commit]) -> Vec<u64> {
    commits.iter().map(|commit| commit.revision).collect()
}

/// An error's stable reason, such as `NOT_YOUR_TURN`.
#[track_caller]
pub fn reason(status: &Status) -> String {
    status
        .get_details_error_info()
        .unwrap_or_else(|| panic!("no ErrorInfo: {status}"))
        .reason
}

impl Api {
    /// The same bridge, speaking for whoever was enrolled by an outside id.
    pub fn speaking_for_id(&self, id: &str) -> Self {
        let mut api = self.clone();
        api.headers.0.push(("longbox-speaker-id", id.to_owned()));
        api
    }

    /// A line, with the rest of its request.
    pub async fn ask(&self, line: &str, rest: RunLineRequest) -> Result<RunLineResponse, Status> {
        let (campaign, line) = (self.campaign.clone(), line.to_owned());
        let request = RunLineRequest {
            campaign,
            line,
            ..rest
        };
        Ok(self.table().run_line(request).await?.into_inner())
    }

    /// The same bridge, speaking for a seat.
    pub fn speaking_for(mut self, seat: &str) -> Self {
        self.headers.0.push(("longbox-speaker", seat.to_owned()));
        self
    }
}

/// Everything that a commit says.
pub fn text(commit: &Commit) -> String {
    let texts: Vec<&str> = commit
        .events
        .iter()
        .map(|event| event.text.as_str())
        .collect();
    texts.join("\n")
}
