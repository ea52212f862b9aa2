//! The linked channels, each with the task that feeds it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use longbox_client::proto::v1::table_service_client::TableServiceClient;
use longbox_client::proto::v1::{GetHelpRequest, VerbHelp};
use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use crate::bot::Bot;
use crate::discord::{ChannelId, GuildId};
use crate::saved::{Channel, Link};
use crate::{feed, slash};

struct Running {
    link: Link,
    /// It ends by itself when the channel or the campaign has gone, and the link with it.
    feed: JoinHandle<()>,
}

pub struct Links {
    pub bot: Arc<Bot>,
    running: Mutex<BTreeMap<ChannelId, Running>>,
}

impl Links {
    /// Takes up each saved channel where it was left.
    pub fn resume(bot: Arc<Bot>) -> anyhow::Result<Arc<Self>> {
        let channels = bot.folder.channels()?;
        let guilds = BTreeSet::from_iter(channels.iter().map(|channel| channel.link.guild));
        let running =
            (channels.into_iter()).map(|channel| (channel.link.channel, start(&bot, channel)));
        let running = Mutex::new(running.collect());
        let links = Arc::new(Self { bot, running });
        // The server may have new verbs since the last run.
        let for_commands = links.clone();
        tokio::spawn(async move {
            for guild in guilds {
                for_commands.register_commands(guild).await;
            }
        });
        Ok(links)
    }

    pub async fn of(&self, channel: ChannelId) -> Option<Link> {
        let running = self.running.lock().await;
        let running = running.get(&channel).filter(|it| !it.feed.is_finished());
        running.map(|it| it.link.clone())
    }

    /// Links a channel, and unlinks any other that had its scene, which it returns. A channel that
    /// has the scene already keeps its progress.
    pub async fn link(&self, mut new: Channel) -> anyhow::Result<Option<ChannelId>> {
        let mut running = self.running.lock().await;
        running.retain(|_, it| !it.feed.is_finished());
        let (
            here,
            Link {
                campaign, scene, ..
            },
        ) = (new.link.channel, &new.link);
        let before = (running.values().map(|it| &it.link))
            .find(|link| link.campaign == *campaign && link.scene == *scene)
            .map(|link| link.channel);
        for channel in before.into_iter().chain([here]) {
            stop(running.remove(&channel)).await;
        }
        match before {
            Some(same) if same == here => new.progress = self.bot.folder.channel(here)?.progress,
            Some(other) => self.bot.folder.forget(other)?,
            None => {}
        }
        self.bot.folder.save(&new)?;
        running.insert(here, start(&self.bot, new));
        Ok(before.filter(|other| *other != here))
    }

    pub async fn unlink(&self, channel: ChannelId) -> anyhow::Result<()> {
        let mut running = self.running.lock().await;
        stop(running.remove(&channel)).await;
        self.bot.folder.forget(channel)
    }

    /// Gives a Discord server the commands of the games that its channels play. `/lb` works without
    /// them, so a failure is only logged.
    pub async fn register_commands(&self, guild: GuildId) {
        let campaigns: BTreeSet<String> = (self.running.lock().await.values())
            .filter(|it| it.link.guild == guild && !it.feed.is_finished())
            .map(|it| it.link.campaign.clone())
            .collect();
        let register = async {
            let mut verbs = Vec::new();
            for campaign in campaigns {
                verbs.extend(self.verbs(&campaign, "").await?);
            }
            let commands = slash::commands(&verbs);
            anyhow::Ok(self.bot.discord.set_commands(guild, &commands).await?)
        };
        if let Err(error) = register.await {
            tracing::warn!(%guild, "cannot register the games' commands: {error:#}");
        }
    }

    /// The schema of the verbs that `name` matches, or of all if it is empty.
    pub async fn verbs(
        &self,
        campaign: &str,
        name: &str,
    ) -> Result<Vec<VerbHelp>, longbox_client::Error> {
        let request = GetHelpRequest {
            campaign: campaign.to_owned(),
            verb: name.to_owned(),
        };
        let reply = self.bot.longbox.call(request, |transport, request| async {
            TableServiceClient::new(transport).get_help(request).await
        });
        Ok(reply.await?.help.unwrap_or_default().verbs)
    }
}

fn start(bot: &Arc<Bot>, channel: Channel) -> Running {
    Running {
        link: channel.link.clone(),
        feed: tokio::spawn(feed::run(bot.clone(), channel)),
    }
}

/// Waits for the feed to end, since until then it may write its file.
async fn stop(running: Option<Running>) {
    if let Some(Running { feed, .. }) = running {
        feed.abort();
        _ = feed.await;
    }
}
