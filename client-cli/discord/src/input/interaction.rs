//! Slash commands and presses. Every answer is for its giver's eyes alone.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use twilight_model::application::interaction::{Interaction, InteractionData, InteractionType};
use twilight_model::channel::message::MessageFlags;
use twilight_model::guild::Permissions;

use super::given::Given;
use super::problem::Problem;
use super::setup::Place;
use super::{completion, menu, play, setup};
use crate::button::Press;
use crate::discord::{self, Callback, Post, code};
use crate::links::Links;

/// Suggestions cannot be put off, and are due within three seconds.
const TIME_TO_SUGGEST: Duration = Duration::from_secs(2);
const MOST_MESSAGES_A_REPLY: usize = 5;

pub async fn handle(links: Arc<Links>, interaction: Interaction) {
    let result = match interaction.kind {
        InteractionType::ApplicationCommandAutocomplete => suggest(&links, &interaction).await,
        _ => answer(&links, &interaction).await,
    };
    if let Err(error) = result {
        tracing::warn!(interaction = %interaction.id, "{error}");
    }
}

async fn suggest(links: &Links, interaction: &Interaction) -> Result<(), discord::Error> {
    let find = async {
        let (place, Some(InteractionData::ApplicationCommand(data))) =
            (place(interaction)?, &interaction.data)
        else {
            return None;
        };
        let (link, speaker) = (
            links.of(place.channel).await?,
            links.bot.speaking_for(place.user),
        );
        completion::suggest(links, &speaker, &link, &Given::read(data))
            .await
            .ok()
    };
    let found = timeout(TIME_TO_SUGGEST, find).await.ok().flatten();
    (links.bot.discord.call_back(
        interaction,
        Callback::Suggestions(found.unwrap_or_default()),
    ))
    .await
}

async fn answer(links: &Links, interaction: &Interaction) -> Result<(), discord::Error> {
    let (bot, Some(user)) = (&links.bot, interaction.author_id()) else {
        return Ok(());
    };
    // Only a private menu may be replaced by the answer, which can hold secrets.
    let flags = interaction
        .message
        .as_ref()
        .and_then(|message| message.flags);
    let is_private = flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    let callback = if is_private {
        Callback::LaterInPlace
    } else {
        Callback::Later
    };
    // This comes before any work. Discord takes it only once and only in time, so nothing is done for
    // a replay, or for someone who has been told that their command failed.
    match bot.discord.call_back(interaction, callback).await {
        Err(discord::Error::Refused {
            code: code::ALREADY_ACKNOWLEDGED,
            was_retried: true,
            ..
        }) => {}
        other => other?,
    }
    let mut posts = act(links, interaction).await.unwrap_or_else(|problem| {
        Post::several(&problem.explained(bot, user), MOST_MESSAGES_A_REPLY)
    });
    posts.extend(missing_permissions(interaction));
    bot.discord.answer(interaction, &posts).await
}

async fn act(links: &Links, interaction: &Interaction) -> Result<Vec<Post>, Problem> {
    let place = place(interaction).ok_or(Problem::NotLinked)?;
    let speaker = links.bot.speaking_for(place.user);
    let link = links.of(place.channel).await.ok_or(Problem::NotLinked);
    let text = match (&interaction.data, &interaction.message) {
        (Some(InteractionData::ApplicationCommand(data)), _) if data.name == setup::COMMAND => {
            Some(setup::run(links, interaction, place, &Given::read(data)).await?)
        }
        (Some(InteractionData::ApplicationCommand(data)), _) => {
            let link = link?;
            let line = play::line_of(links, &link, Given::read(data)).await?;
            play::run(&speaker, &link, &line, interaction.id.get()).await?
        }
        (Some(InteractionData::MessageComponent(data)), Some(message)) => {
            let link = link?;
            let press = Press::read(&data.custom_id, &link.campaign).ok_or(Problem::Expired)?;
            match press.pick {
                Some(pick) => menu::pick(&speaker, &link, press.wait, &pick, message.id).await?,
                None => return Ok(vec![menu::show(&speaker, &link, press.wait).await?]),
            }
        }
        _ => return Err(Problem::Expired),
    };
    let text = text.filter(|text| !text.trim().is_empty());
    Ok(Post::several(
        text.as_deref().unwrap_or("Done."),
        MOST_MESSAGES_A_REPLY,
    ))
}

fn place(interaction: &Interaction) -> Option<Place> {
    Some(Place {
        user: interaction.author_id()?,
        guild: interaction.guild_id?,
        channel: interaction.channel.as_ref()?.id,
    })
}

/// An answer needs no permission, so it can say why the channel is silent.
fn missing_permissions(interaction: &Interaction) -> Option<Post> {
    let (held, _) = interaction.app_permissions.zip(interaction.guild_id)?;
    let mut needed = vec![
        (Permissions::VIEW_CHANNEL, "View Channel"),
        (Permissions::READ_MESSAGE_HISTORY, "Read Message History"),
        if interaction.channel.as_ref()?.kind.is_thread() {
            (
                Permissions::SEND_MESSAGES_IN_THREADS,
                "Send Messages in Threads",
            )
        } else {
            (Permissions::SEND_MESSAGES, "Send Messages")
        },
    ];
    // Play goes on without a pin, so only someone who is setting things up hears of it.
    if matches!(&interaction.data, Some(InteractionData::ApplicationCommand(data)) if data.name == setup::COMMAND)
    {
        needed.push((Permissions::PIN_MESSAGES, "Pin Messages"));
    }
    needed.retain(|(it, _)| !held.intersects(*it | Permissions::ADMINISTRATOR));
    let names = Vec::from_iter(needed.iter().map(|(_, name)| *name)).join(", ");
    (!names.is_empty()).then(|| {
        Post::new(format!(
            "I lack permissions here: {names}. Ask someone who manages this server to give me them."
        ))
    })
}
