//! Commands and lines on one stream, which costs less than a call for each.

use longbox_proto::v1::submit_stream_request::Request;
use longbox_proto::v1::submit_stream_response::Response;
use longbox_proto::v1::table_service_client::TableServiceClient;
use longbox_proto::v1::{
    RunLineRequest, RunLineResponse, SubmitRequest, SubmitResponse, SubmitStreamRequest,
    SubmitStreamResponse,
};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Status, Streaming};

use crate::{CALL_TIMEOUT, Client, Error, error, identify, within};

/// Gives what [`Client::submit`] and [`Client::run_line`] give, one request at a time.
///
/// The stream opens on first use. A request that it fails goes again as a call of its own, with the same
/// id, and the next opens a new stream. A server that has no such stream gets calls alone.
#[derive(Debug)]
pub struct SubmitStream {
    client: Client,
    open: Option<Open>,
    is_turned_down: bool,
}

#[derive(Debug)]
struct Open {
    requests: mpsc::Sender<SubmitStreamRequest>,
    answers: Streaming<SubmitStreamResponse>,
}

impl Open {
    /// Nothing is due between requests, so whatever has come is the end.
    async fn has_ended(&mut self) -> bool {
        tokio::select! {
            biased;
            _ = self.answers.message() => true,
            () = std::future::ready(()) => false,
        }
    }
}

impl Client {
    /// For giving many commands in a row.
    pub fn submit_stream(&self) -> SubmitStream {
        SubmitStream {
            client: self.clone(),
            open: None,
            is_turned_down: false,
        }
    }
}

impl SubmitStream {
    /// Gives a typed command. A request with no id is given one, so that it lands at most once.
    pub async fn submit(&mut self, mut request: SubmitRequest) -> Result<SubmitResponse, Error> {
        identify(&mut request.request_id);
        match self.exchange(Request::Submit(request.clone())).await? {
            Ok(Response::Submit(response)) => Ok(response),
            miss => (self.client.submit(request).await).map_err(|error| after(miss, error)),
        }
    }

    /// Runs a table line. A request with no id is given one, so that it lands at most once.
    pub async fn run_line(
        &mut self,
        mut request: RunLineRequest,
    ) -> Result<RunLineResponse, Error> {
        identify(&mut request.request_id);
        match self.exchange(Request::RunLine(request.clone())).await? {
            Ok(Response::RunLine(response)) => Ok(response),
            miss => (self.client.run_line(request).await).map_err(|error| after(miss, error)),
        }
    }

    /// The outer error is final. After the inner one, the request is to be sent again.
    async fn exchange(&mut self, request: Request) -> Result<Result<Response, Miss>, Error> {
        if self.is_turned_down {
            return Ok(Err(Miss::Unsent));
        }
        let sent = within(CALL_TIMEOUT, async { Ok(self.send(request).await) }).await?;
        Ok(match sent {
            Ok(Some(Response::Error(error))) if !error.retry => return Err(error.into()),
            Ok(Some(Response::Error(_)) | None) => Err(Miss::Unanswered),
            Ok(Some(response)) => Ok(response),
            Err(status) if error::failure_to_connect(&status).is_some() => Err(Miss::Unsent),
            Err(status) => {
                self.is_turned_down = !Error::from(status).is_transient();
                Err(Miss::Unanswered)
            }
        })
    }

    async fn send(&mut self, request: Request) -> Result<Option<Response>, Status> {
        let request = SubmitStreamRequest {
            request: Some(request),
        };
        if let Some(open) = &mut self.open
            && open.has_ended().await
        {
            self.open = None;
        }
        // Taken until it has answered, so that a caller who gives up leaves no answer for the next.
        let mut open = match self.open.take() {
            Some(open) => {
                // If the stream has ended, reading from it says why.
                open.requests.send(request).await.ok();
                open
            }
            None => {
                let (requests, outgoing) = mpsc::channel(1);
                requests.send(request).await.ok();
                let mut table = TableServiceClient::new(self.client.transport());
                let answers = table.submit_stream(ReceiverStream::new(outgoing)).await?;
                Open {
                    requests,
                    answers: answers.into_inner(),
                }
            }
        };
        let answer = open.answers.message().await?;
        self.open = answer.is_some().then_some(open);
        Ok(answer.and_then(|answer| answer.response))
    }
}

/// What became of a request that must go again.
enum Miss {
    Unsent,
    Unanswered,
}

/// `Unreachable` would say that nothing was sent.
fn after(miss: Result<Response, Miss>, error: Error) -> Error {
    match (miss, error) {
        (Err(Miss::Unanswered), Error::Unreachable { cause, .. }) => Error::Lost(cause),
        (_, error) => error,
    }
}
