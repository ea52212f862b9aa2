//! Following a campaign across dropped connections and server restarts.

use std::time::Duration;

use longbox_proto::v1::history_service_client::HistoryServiceClient;
use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::{Commit, Cursor, SubscribeRequest, SubscribeResponse};
use tokio::time::{Instant, sleep_until};
use tonic::Streaming;

use crate::{Client, Error, within};

/// Two of the server's heartbeats, and some slack.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(35);
pub(crate) const FIRST_PAUSE: Duration = Duration::from_millis(100);
pub(crate) const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Tables and asides can make a message larger than gRPC's usual 4 MiB.
pub(crate) const LARGEST_MESSAGE: usize = 64 << 20;

/// What a subscription has to tell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Update {
    /// The next commit.
    Commit(Box<Commit>),
    /// Everything up to here has been delivered, and what follows is live. Comes once for each
    /// connection.
    CaughtUp(Cursor),
    /// The connection was lost, or an attempt to make it again failed. The next call tries again.
    Interrupted(Error),
}

/// A campaign's commits, in order and once each, however often the connection drops.
///
/// It resumes by revision and hash, so a log that was replaced meanwhile ends it with
/// `HISTORY_DIFFERS`.
#[derive(Debug)]
pub struct Subscription {
    client: Client,
    /// Always asks for what follows the last thing delivered.
    resume: SubscribeRequest,
    stream: Option<Streaming<SubscribeResponse>>,
    extras: SubscribeResponse,
    pause: Duration,
    reconnect_at: Instant,
}

impl Client {
    /// Follows a campaign: after `after_revision`, or from now if that is absent.
    pub async fn subscribe(&self, mut request: SubscribeRequest) -> Result<Subscription, Error> {
        // "The only campaign" and "now" may mean something else by the time of a reconnection.
        let campaign = self.campaign(&request.campaign).await?;
        request.campaign = campaign.name;
        if request.after_revision.is_none() {
            request.after_revision = Some(campaign.revision);
            request.after_hash = campaign.hash;
        }
        Ok(Subscription {
            client: self.clone(),
            resume: request,
            stream: None,
            extras: SubscribeResponse::default(),
            pause: FIRST_PAUSE,
            reconnect_at: Instant::now(),
        })
    }
}

impl Subscription {
    /// The name of the campaign being followed.
    pub fn campaign(&self) -> &str {
        &self.resume.campaign
    }

    /// The tables, text and asides that came with the last commit or `CaughtUp`, if the request asked
    /// for any. Its `item` is absent.
    pub fn extras(&self) -> &SubscribeResponse {
        &self.extras
    }

    /// Waits for the next update. An error is one that reconnecting would not cure.
    ///
    /// Dropping the future loses nothing, so it may be used in `select!`.
    pub async fn next(&mut self) -> Result<Update, Error> {
        loop {
            let item = match self.receive().await {
                Ok(item) => item,
                Err(error) => return self.interrupt(error),
            };
            self.pause = FIRST_PAUSE;
            match item {
                Some(Item::Commit(commit)) => {
                    self.advance(commit.revision, &commit.hash);
                    return Ok(Update::Commit(Box::new(commit)));
                }
                Some(Item::CaughtUp(cursor)) => {
                    self.advance(cursor.revision, &cursor.hash);
                    return Ok(Update::CaughtUp(cursor));
                }
                Some(Item::Heartbeat(cursor)) => self.advance(cursor.revision, &cursor.hash),
                // A kind of message that is newer than this library.
                None => {}
            }
        }
    }

    async fn receive(&mut self) -> Result<Option<Item>, Error> {
        let stream = match &mut self.stream {
            Some(stream) => stream,
            None => {
                sleep_until(self.reconnect_at).await;
                let mut history = HistoryServiceClient::new(self.client.transport())
                    .max_decoding_message_size(LARGEST_MESSAGE);
                let open = async { Ok(history.subscribe(self.resume.clone()).await?) };
                let opened = within(LONGEST_SILENCE, open).await?;
                self.stream.insert(opened.into_inner())
            }
        };
        match within(LONGEST_SILENCE, async { Ok(stream.message().await?) }).await? {
            Some(message) => {
                self.extras = message;
                Ok(self.extras.item.take())
            }
            None => Err(Error::Lost("it ended the stream".to_owned())),
        }
    }

    fn advance(&mut self, revision: u64, hash: &str) {
        self.resume.after_revision = Some(revision);
        hash.clone_into(&mut self.resume.after_hash);
    }

    fn interrupt(&mut self, error: Error) -> Result<Update, Error> {
        self.stream = None;
        self.reconnect_at = Instant::now() + self.pause;
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
        if error.is_transient() {
            Ok(Update::Interrupted(error))
        } else {
            Err(error)
        }
    }
}
