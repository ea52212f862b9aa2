//! The calls that the bot makes to Discord's HTTP API.

mod http;
mod post;

use anyhow::{Context, bail};
use longbox_client::Address;
use serde::Deserialize;
use serde_json::{Value, json};
use twilight_http_ratelimiting::Method::{self, Get, Patch, Post as Create, Put};
use twilight_model::application::interaction::Interaction;
use twilight_model::channel::message::MessageFlags;
use twilight_model::id::Id;
use twilight_model::id::marker::{
    ApplicationMarker, ChannelMarker, GuildMarker, MessageMarker, UserMarker,
};
use twilight_model::oauth::ApplicationFlags;

pub use self::http::Error;
use self::http::Http;
pub use self::post::{Button, MOST_BUTTONS, Post};
use crate::slash::Command;
use crate::text::digest;

pub type ChannelId = Id<ChannelMarker>;
pub type GuildId = Id<GuildMarker>;
pub type MessageId = Id<MessageMarker>;
pub type UserId = Id<UserMarker>;

/// Discord's numbers for the refusals that the bot acts on.
pub mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_MESSAGE: u64 = 10008;
    pub const ALREADY_ACKNOWLEDGED: u64 = 40060;
    pub const THREAD_ARCHIVED: u64 = 50083;
    pub const BLOCKED_BY_MODERATION: u64 = 200_000;
}

/// The first answer to an interaction, which is due within three seconds.
pub enum Callback {
    /// A message that only its giver can see will follow.
    Later,
    /// The message that had the button will be changed.
    LaterInPlace,
    /// Each suggestion's name and value.
    Suggestions(Vec<(String, String)>),
}

/// A message that is in a channel.
#[derive(Debug, Deserialize)]
pub struct Posted {
    pub id: MessageId,
    pub content: String,
    author: Object<UserId>,
}

#[derive(Debug, Deserialize)]
struct Object<T> {
    id: T,
}

#[derive(Deserialize)]
struct Application {
    id: Id<ApplicationMarker>,
    flags: Option<ApplicationFlags>,
}

/// Discord, as one bot.
pub struct Discord {
    http: Http,
    application: Application,
    user: UserId,
}

impl Discord {
    pub async fn sign_in(address: &Address, token: &str) -> anyhow::Result<Self> {
        let http = Http::new(address, token)?;
        let application = match http.send(Get, "applications/@me", None).await {
            Err(error) if error.has_status(::http::StatusCode::UNAUTHORIZED) => bail!(
                "Discord refused DISCORD_TOKEN. Make a new one on the Bot page of its developer portal."
            ),
            other => other.context("Cannot sign in to Discord")?,
        };
        let user: Object<UserId> = http.send(Get, "users/@me", None).await?;
        Ok(Self {
            http,
            application,
            user: user.id,
        })
    }

    /// Whether the bot's owner has switched on the Message Content intent, which `!` lines need.
    pub fn may_read_messages(&self) -> bool {
        let either = ApplicationFlags::GATEWAY_MESSAGE_CONTENT
            | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
        self.application
            .flags
            .is_some_and(|flags| flags.intersects(either))
    }

    pub async fn gateway_url(&self) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Gateway {
            url: String,
        }
        let gateway: Gateway = self.http.send(Get, "gateway/bot", None).await?;
        Ok(gateway.url)
    }

    pub async fn set_global_commands(&self, commands: &[Command]) -> Result<(), Error> {
        let path = format!("applications/{}/commands", self.application.id);
        self.tell(Put, &path, &json!(commands)).await
    }

    pub async fn set_commands(&self, guild: GuildId, commands: &[Command]) -> Result<(), Error> {
        let path = format!(
            "applications/{}/guilds/{guild}/commands",
            self.application.id
        );
        self.tell(Put, &path, &json!(commands)).await
    }

    /// Posts a message. For a few minutes, Discord takes another with the same `key` as this one.
    pub async fn post(
        &self,
        channel: ChannelId,
        post: &Post,
        key: &str,
    ) -> Result<MessageId, Error> {
        let mut body = post.body(MessageFlags::empty());
        body["nonce"] = digest(&format!("{channel} {key}")).into();
        body["enforce_nonce"] = true.into();
        let path = format!("channels/{channel}/messages");
        let posted: Object<MessageId> = self.http.send(Create, &path, Some(&body)).await?;
        Ok(posted.id)
    }

    /// Sends direct messages.
    pub async fn post_to(&self, user: UserId, posts: &[Post], key: &str) -> Result<(), Error> {
        let body = json!({"recipient_id": user});
        let channel: Object<ChannelId> = self
            .http
            .send(Create, "users/@me/channels", Some(&body))
            .await?;
        for (place, post) in posts.iter().enumerate() {
            self.post(channel.id, post, &format!("{key} {place}"))
                .await?;
        }
        Ok(())
    }

    pub async fn edit(
        &self,
        channel: ChannelId,
        message: MessageId,
        post: &Post,
    ) -> Result<(), Error> {
        let path = format!("channels/{channel}/messages/{message}");
        self.tell(Patch, &path, &post.body(MessageFlags::empty()))
            .await
    }

    pub async fn pin(&self, channel: ChannelId, message: MessageId) -> Result<(), Error> {
        let path = format!("channels/{channel}/messages/pins/{message}");
        self.http.send(Put, &path, None).await
    }

    /// What the bot itself has posted in a channel since a message, oldest first.
    pub async fn posted_after(
        &self,
        channel: ChannelId,
        mut after: MessageId,
    ) -> Result<Vec<Posted>, Error> {
        const PAGE: usize = 100;
        let mut own = Vec::new();
        loop {
            let path = format!("channels/{channel}/messages?after={after}&limit={PAGE}");
            let mut page: Vec<Posted> = self.http.send(Get, &path, None).await?;
            page.sort_by_key(|message| message.id);
            let next = page.get(PAGE - 1).map(|last| last.id);
            own.extend(
                page.into_iter()
                    .filter(|message| message.author.id == self.user),
            );
            match next {
                Some(next) => after = next,
                None => return Ok(own),
            }
        }
    }

    pub async fn call_back(&self, to: &Interaction, callback: Callback) -> Result<(), Error> {
        let body = match callback {
            Callback::Later => json!({"type": 5, "data": {"flags": MessageFlags::EPHEMERAL}}),
            Callback::LaterInPlace => json!({"type": 6}),
            Callback::Suggestions(all) => {
                let choices = all
                    .iter()
                    .map(|(name, value)| json!({"name": name, "value": value}));
                json!({"type": 8, "data": {"choices": Vec::from_iter(choices)}})
            }
        };
        let path = format!("interactions/{}/{}/callback", to.id, to.token);
        self.tell(Create, &path, &body).await
    }

    /// Gives the answer that a callback promised, which only the interaction's giver can see.
    pub async fn answer(&self, to: &Interaction, posts: &[Post]) -> Result<(), Error> {
        let path = format!("webhooks/{}/{}", self.application.id, to.token);
        let mut posts = posts.iter();
        if let Some(first) = posts.next() {
            let original = format!("{path}/messages/@original");
            self.tell(Patch, &original, &first.body(MessageFlags::empty()))
                .await?;
        }
        for post in posts {
            self.tell(Create, &path, &post.body(MessageFlags::EPHEMERAL))
                .await?;
        }
        Ok(())
    }

    async fn tell(&self, method: Method, path: &str, body: &Value) -> Result<(), Error> {
        self.http
            .send::<Value>(method, path, Some(body))
            .await
            .map(drop)
    }
}
