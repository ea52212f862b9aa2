//! From a campaign to one channel: what is public, a tracker, and calls to whoever is waited for.
//!
//! Each channel has its own stream and cursor, so one that Discord slows or shuts holds up no other.

mod calls;
mod follower;
mod outbox;
mod scenes;

use std::sync::Arc;
use std::time::Duration;

use http::StatusCode;
use longbox_client::proto::v1::ErrorReason;
use tokio::time::sleep;

use crate::bot::Bot;
use crate::discord::{self, Post, code};
use crate::saved::Channel;
use crate::text::escape;

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Feeds a channel for as long as it and its campaign are there. After any failure it starts again from
/// what it has saved, just as after a restart.
pub async fn run(bot: Arc<Bot>, mut channel: Channel) {
    let (mut pause, mut has_complained) = (FIRST_PAUSE, false);
    loop {
        let before = channel.progress.clone();
        let Err(error) = follower::follow(&bot, &mut channel).await;
        tracing::warn!(channel = %channel.link.channel, "{error:#}");
        if channel.progress != before {
            (pause, has_complained) = (FIRST_PAUSE, false);
        }
        if let Some(why) = error.downcast_ref().and_then(why_it_is_over) {
            say_goodbye(&bot, &channel, why).await;
            break;
        }
        match error.downcast_ref::<discord::Error>() {
            Some(error) if error.is(code::UNKNOWN_CHANNEL) => break,
            Some(error) if error.has_status(StatusCode::FORBIDDEN) && !has_complained => {
                complain(&bot, &channel).await;
                has_complained = true;
            }
            _ => {}
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
    if let Err(error) = bot.folder.forget(channel.link.channel) {
        tracing::warn!("{error:#}");
    }
}

fn why_it_is_over(error: &longbox_client::Error) -> Option<&'static str> {
    match error.reason()? {
        ErrorReason::BadToken => Some("the campaign has put me out, or is gone"),
        ErrorReason::HistoryDiffers | ErrorReason::FutureRevision => {
            Some("the campaign's history is no longer the one that I was following")
        }
        _ => None,
    }
}

async fn say_goodbye(bot: &Bot, Channel { link, progress }: &Channel, why: &str) {
    let post = Post::new(format!(
        "This channel is no longer linked to **{}**: {why}. A referee can `/longbox link` it again.",
        escape(&link.campaign)
    ));
    let key = format!("goodbye {}", progress.last_message);
    if let Err(error) = bot.discord.post(link.channel, &post, &key).await {
        tracing::warn!(channel = %link.channel, "{error}");
    }
}

async fn complain(bot: &Bot, Channel { link, progress }: &Channel) {
    let post = Post::new(format!(
        "I lack permission to post in <#{}>. Give me View Channel, Read Message History, and Send \
         Messages or Send Messages in Threads. I will then post all that it has missed.",
        link.channel
    ));
    let key = format!("complaint {}", progress.last_message);
    if let Err(error) = bot.discord.post_to(link.referee, &[post], &key).await {
        tracing::warn!(user = %link.referee, "{error}");
    }
}
