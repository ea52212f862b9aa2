//! `!` lines. Nothing in a channel can be private, so replies go by direct message.

use longbox_client::proto::v1::ErrorReason;
use twilight_model::channel::Message;

use super::play;
use super::problem::Problem;
use crate::discord::{Error, Post};
use crate::links::Links;

const MOST_MESSAGES_A_REPLY: usize = 5;

/// `!!!` is only excitement.
pub fn is_line(message: &Message) -> bool {
    let line = message.content.strip_prefix('!');
    !message.author.bot && line.is_some_and(|line| line.starts_with(char::is_alphabetic))
}

pub async fn handle(links: &Links, message: &Message) {
    if let Err(error) = answer(links, message).await {
        tracing::warn!(message = %message.id, "{error}");
    }
}

async fn answer(links: &Links, message: &Message) -> Result<(), Error> {
    let Some(link) = links.of(message.channel_id).await.filter(|link| link.lines) else {
        return Ok(());
    };
    let (bot, user, key) = (&links.bot, message.author.id, message.id.to_string());
    let say_aloud = async |text: &str| {
        let post = Post {
            mentions: vec![user],
            ..Post::new(format!("<@{user}> {text}"))
        };
        bot.discord.post(link.channel, &post, &key).await.map(drop)
    };
    let text = match play::run(
        &bot.speaking_for(user),
        &link,
        &message.content,
        message.id.get(),
    )
    .await
    {
        Ok(None) => return Ok(()),
        Ok(Some(text)) => text,
        // That is no secret, and a stranger may not want the bot writing to them.
        Err(Problem::Longbox(error)) if error.reason() == Some(ErrorReason::NotEnrolled) => {
            return say_aloud(&Problem::Longbox(error).explained(bot, user)).await;
        }
        Err(problem) => problem.explained(bot, user),
    };
    match bot.discord.post_to(user, &Post::several(&text, MOST_MESSAGES_A_REPLY), &key).await {
        Err(Error::Refused { .. }) => {
            say_aloud("My reply is for you alone, and I cannot send you a direct message. Allow them, or use `/lb`.").await
        }
        other => other,
    }
}
