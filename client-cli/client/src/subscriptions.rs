//! Following many campaigns on one stream, across dropped connections and server restarts.

use std::collections::BTreeMap;
use std::time::Duration;

use longbox_proto::v1::history_service_client::HistoryServiceClient;
use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::{
    CallError, SubscribeManyRequest, SubscribeManyResponse, SubscribeRequest, SubscribeResponse,
    subscribe_many_response,
};
use tokio::time::{Instant, sleep_until, timeout_at};
use tonic::Streaming;

use crate::subscription::{FIRST_PAUSE, LARGEST_MESSAGE, LONGEST_PAUSE, LONGEST_SILENCE};
use crate::{Client, Error, within};

/// What [`Subscriptions`] has to tell. Each campaign is spelled as it was asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum News {
    /// A campaign's next commit, or `caught_up`, which comes once for each connection.
    Update {
        /// Which.
        campaign: String,
        /// With the tables, text and asides that were asked for.
        update: Box<SubscribeResponse>,
    },
    /// A campaign is no longer followed, as when the bot has been put out. The others go on.
    Ended {
        /// Which.
        campaign: String,
        /// Why.
        ended: CallError,
    },
    /// The connection, or one campaign, was lost for now. Later calls try again.
    Interrupted(Error),
}

/// The commits of many campaigns, each campaign's in order and once each.
#[derive(Debug)]
pub struct Subscriptions {
    client: Client,
    /// By campaign. Each asks for what follows the last thing delivered.
    resume: BTreeMap<String, SubscribeRequest>,
    stream: Option<Streaming<SubscribeManyResponse>>,
    pause: Duration,
    /// When to open the stream again. An open one is read until then.
    reconnect_at: Option<Instant>,
}

impl Client {
    /// Follows some campaigns, for a bot's token or the admin's. Nothing is sent until the first
    /// [`next`](Subscriptions::next). One with no `after_revision` starts when it is first reached.
    pub fn subscribe_many(
        &self,
        requests: impl IntoIterator<Item = SubscribeRequest>,
    ) -> Subscriptions {
        Subscriptions {
            client: self.clone(),
            resume: requests
                .into_iter()
                .map(|it| (it.campaign.clone(), it))
                .collect(),
            stream: None,
            pause: FIRST_PAUSE,
            reconnect_at: None,
        }
    }
}

impl Subscriptions {
    /// Follows one more campaign, or one afresh. The others carry on from where they are.
    pub fn add(&mut self, request: SubscribeRequest) {
        self.resume.insert(request.campaign.clone(), request);
        self.stream = None;
    }

    /// Stops following a campaign.
    pub fn remove(&mut self, campaign: &str) {
        if self.resume.remove(campaign).is_some() {
            self.stream = None;
        }
    }

    /// Waits for the next news; with no campaign to follow, for ever. An error is one that
    /// reconnecting would not cure.
    ///
    /// Dropping the future loses nothing, so it may be used in `select!`.
    pub async fn next(&mut self) -> Result<News, Error> {
        loop {
            let message = match self.receive().await {
                Ok(message) => message,
                Err(error) => {
                    self.stream = None;
                    self.reconnect_at = Some(Instant::now() + self.pause);
                    self.pause = LONGEST_PAUSE.min(self.pause * 2);
                    return if error.is_transient() {
                        Ok(News::Interrupted(error))
                    } else {
                        Err(error)
                    };
                }
            };
            self.pause = FIRST_PAUSE;
            if let Some(news) = self.take_in(message) {
                return Ok(news);
            }
        }
    }

    async fn receive(&mut self) -> Result<SubscribeManyResponse, Error> {
        if self.resume.is_empty() {
            self.stream = None;
            return std::future::pending().await;
        }
        loop {
            let stream = match &mut self.stream {
                Some(stream) => stream,
                None => {
                    let opened = self.open().await?;
                    self.reconnect_at = None;
                    self.stream.insert(opened)
                }
            };
            let message = within(LONGEST_SILENCE, async { Ok(stream.message().await?) });
            let Some(due) = self.reconnect_at else {
                return (message.await?)
                    .ok_or_else(|| Error::Lost("it ended the stream".to_owned()));
            };
            match timeout_at(due, message).await.unwrap_or(Ok(None))? {
                Some(message) => return Ok(message),
                None => self.stream = None,
            }
        }
    }

    async fn open(&mut self) -> Result<Streaming<SubscribeManyResponse>, Error> {
        if let Some(due) = self.reconnect_at {
            sleep_until(due).await;
        }
        let mut history = HistoryServiceClient::new(self.client.transport())
            .max_decoding_message_size(LARGEST_MESSAGE);
        let subscriptions = self.resume.values().cloned().collect();
        let open = async {
            Ok(history
                .subscribe_many(SubscribeManyRequest { subscriptions })
                .await?)
        };
        Ok(within(LONGEST_SILENCE, open).await?.into_inner())
    }

    /// `None` for a heartbeat, and for a kind of message that is newer than this library.
    fn take_in(&mut self, message: SubscribeManyResponse) -> Option<News> {
        let campaign = message.campaign;
        match message.item? {
            subscribe_many_response::Item::Update(update) => {
                let (revision, hash) = match update.item.as_ref()? {
                    Item::Commit(commit) => (commit.revision, &commit.hash),
                    Item::CaughtUp(cursor) | Item::Heartbeat(cursor) => {
                        (cursor.revision, &cursor.hash)
                    }
                };
                let resume = self.resume.get_mut(&campaign)?;
                (resume.after_revision, resume.after_hash) = (Some(revision), hash.clone());
                let (is_news, update) = (
                    !matches!(update.item, Some(Item::Heartbeat(_))),
                    Box::new(update),
                );
                is_news.then_some(News::Update { campaign, update })
            }
            subscribe_many_response::Item::Ended(ended) if ended.retry => {
                self.reconnect_at
                    .get_or_insert(Instant::now() + LONGEST_PAUSE);
                let cause = format!("{campaign} stopped ({})", ended.reason);
                Some(News::Interrupted(Error::Lost(cause)))
            }
            subscribe_many_response::Item::Ended(ended) => {
                self.resume.remove(&campaign);
                Some(News::Ended { campaign, ended })
            }
        }
    }
}
