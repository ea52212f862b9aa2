//! Feeding a channel, until something fails.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::time::Duration;

use http::StatusCode;
use longbox_client::proto::v1::event::Fact;
use longbox_client::proto::v1::{
    Aside, Commit, Event, Markup, Seat, SeatRole, SubscribeRequest, SubscribeResponse, Table,
};
use longbox_client::{Client, Error, Update};
use tokio::time::timeout;

use super::calls;
use super::outbox::Outbox;
use super::scenes::Scenes;
use crate::bot::{Bot, scene_of};
use crate::discord::{self, MessageId, Post, UserId, code};
use crate::saved::Channel;
use crate::text::{clip, escape, split};

/// The tracker and the calls wait for a pause this long, so a burst of commits costs one edit.
const LULL: Duration = Duration::from_millis(150);
const MOST_MESSAGES_A_COMMIT: usize = 10;
/// For the same people at one time. A crowd's ninety prompts would bury the channel.
const MOST_OPEN_CALLS: usize = 5;

struct Follower<'a> {
    bot: &'a Bot,
    channel: &'a mut Channel,
    outbox: Outbox<'a>,
    scenes: Scenes,
    /// The latest of the scene, and its text. `None` while the scene is closed.
    table: Option<(Table, String)>,
    /// What the tracker is known to say.
    shown: String,
    /// Refused requests count against a bot, so pinning is tried once for each start.
    may_pin: bool,
}

/// Follows the campaign from the channel's progress until something fails.
pub async fn follow(bot: &Bot, channel: &mut Channel) -> anyhow::Result<Infallible> {
    // A stream that is read slowly would use up the window of a shared connection.
    let longbox = Client::connect(&bot.server).await?.with_token(&bot.token)?;
    let request = SubscribeRequest {
        campaign: channel.link.campaign.clone(),
        after_revision: Some(channel.progress.revision),
        after_hash: channel.progress.hash.clone(),
        // Public, even if a referee has given the bot's seat a side.
        as_seat: "spectator".to_owned(),
        scene_tables: true,
        asides: true,
        markup: Markup::Markdown.into(),
        ..SubscribeRequest::default()
    };
    let mut subscription = longbox.subscribe(request).await?;
    let outbox = Outbox::open(
        &bot.discord,
        channel.link.channel,
        channel.progress.last_message,
    );
    let mut follower = Follower {
        outbox: outbox.await?,
        bot,
        channel,
        scenes: Scenes::new(),
        table: None,
        shown: String::new(),
        may_pin: true,
    };

    let (mut is_live, mut is_settled) = (false, false);
    loop {
        let update = if is_live && !is_settled {
            timeout(LULL, subscription.next()).await.ok()
        } else {
            Some(subscription.next().await)
        };
        match update.transpose()? {
            Some(Update::Commit(commit)) => {
                follower.look_at(subscription.extras());
                follower.tell(&commit, subscription.extras()).await?;
                is_settled = false;
            }
            Some(Update::CaughtUp(_)) => {
                follower.look_at(subscription.extras());
                is_live = true;
            }
            Some(Update::Interrupted(error)) => {
                tracing::warn!(campaign = subscription.campaign(), "{error}");
                is_live = false;
            }
            Some(_) => {}
            None => {
                follower.settle().await?;
                is_settled = true;
            }
        }
    }
}

impl Follower<'_> {
    fn look_at(&mut self, message: &SubscribeResponse) {
        self.scenes.learn(&message.scene_tables);
        let mut tables = message
            .scene_tables
            .iter()
            .zip(&message.rendered_scene_tables);
        let found = tables.find(|(table, _)| scene_of(table) == self.channel.link.scene);
        self.table = found.map(|(table, text)| (table.clone(), text.clone()));
    }

    async fn tell(&mut self, commit: &Commit, message: &SubscribeResponse) -> anyhow::Result<()> {
        if !message.rendered.is_empty() && self.is_here(&commit.events, commit.revision).await? {
            let pieces = split(&message.rendered, MOST_MESSAGES_A_COMMIT);
            for (place, piece) in pieces.iter().enumerate() {
                let mark = match pieces.len() {
                    1 => format!("-# {}", commit.revision),
                    all => format!("-# {}, part {} of {all}", commit.revision, place + 1),
                };
                let key = format!("{} {place}", commit.hash);
                self.outbox
                    .post(&Post::new(format!("{piece}\n{mark}")), &key)
                    .await?;
            }
        }
        for aside in &message.asides {
            // Its author has had a reply. The figures behind a public blow are not worth a message.
            // A queued line is played or dropped within someone else's commit.
            let is_personal = |event: &Event| {
                matches!(event.fact, Some(Fact::Whispered(_) | Fact::QueueCleared(_)))
            };
            let is_news = aside.seat != commit.seat
                && (message.rendered.is_empty() || aside.events.iter().any(is_personal));
            if is_news && self.is_here(&aside.events, commit.revision).await? {
                self.confide(aside, commit).await?;
            }
        }

        // A reminder has its call made again. So one that is stale by the time it is read calls nobody.
        let mut standing = Vec::new();
        if let Some((table, _)) = &self.table {
            let here = (commit.events.iter()).filter(|event| event.scene_id == table.scene_id);
            standing = calls::at(table);
            standing.retain(|call| !here.clone().any(|event| call.is_reminded_by(event)));
        }
        let progress = &mut self.channel.progress;
        (progress.called).retain(|key| standing.iter().any(|call| call.has_key(key)));
        (progress.revision, progress.hash) = (commit.revision, commit.hash.clone());
        self.save()
    }

    async fn is_here(&mut self, events: &[Event], revision: u64) -> Result<bool, Error> {
        let ids = events.iter().map(|event| event.scene_id).collect();
        (self
            .scenes
            .include(&self.bot.longbox, &self.channel.link, ids, revision))
        .await
    }

    async fn confide(&self, aside: &Aside, commit: &Commit) -> anyhow::Result<()> {
        let (Ok(user), false) = (aside.outside_id.parse(), aside.rendered.is_empty()) else {
            return Ok(());
        };
        let text = format!(
            "In <#{}>, in secret:\n{}",
            self.channel.link.channel, aside.rendered
        );
        let posts = Post::several(&text, MOST_MESSAGES_A_COMMIT);
        match self.bot.discord.post_to(user, &posts, &commit.hash).await {
            // They take no direct messages, which must not stop the channel. `log` has it for them.
            Err(error @ discord::Error::Refused { .. }) => tracing::info!(%user, "{error}"),
            other => other?,
        }
        Ok(())
    }

    /// Brings the tracker up to date, and calls whoever is newly waited for.
    async fn settle(&mut self) -> anyhow::Result<()> {
        // Posting a call reopens an archived thread, in which the tracker could not be edited.
        self.call().await?;
        self.track().await?;
        self.outbox.stop_looking();
        Ok(())
    }

    async fn call(&mut self) -> anyhow::Result<()> {
        let Some((table, _)) = &self.table else {
            return Ok(());
        };
        let mut due = calls::at(table);
        due.retain(|call| call.is_due(table));
        if (due.iter()).all(|call| call.is_among(&self.channel.progress.called)) {
            return Ok(());
        }
        let enrolled = calls::enrolled(&self.bot.longbox, &self.channel.link.campaign).await?;
        let (mut open, mut notified) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
        for call in due {
            let people = self.people_for(call.character, &enrolled).await?;
            let theirs = open.entry(people.clone()).or_default();
            *theirs += 1;
            if *theirs > MOST_OPEN_CALLS || call.is_among(&self.channel.progress.called) {
                continue;
            }
            let mut post = call.post(&self.channel.link.campaign, people);
            post.mentions.retain(|user| notified.insert(*user));
            let key = format!("{} {}", self.channel.progress.hash, call.key());
            self.outbox.post(&post, &key).await?;
            let called = &mut self.channel.progress.called;
            called.retain(|key| !call.has_key(key));
            called.insert(call.key());
            self.save()?;
        }
        Ok(())
    }

    /// A character's players; or else the scene's own referees; or else the campaign's.
    async fn people_for(
        &mut self,
        character: u32,
        enrolled: &[(UserId, Seat)],
    ) -> Result<Vec<UserId>, Error> {
        let Channel { link, progress } = &*self.channel;
        let [mut players, mut scene_referees, mut referees] = [const { Vec::new() }; 3];
        for (user, seat) in enrolled {
            let scenes = seat.refereed_scenes.clone();
            if seat.characters.contains(&character) {
                players.push(*user);
            } else if seat.role() == SeatRole::Referee {
                referees.push(*user);
            } else if self
                .scenes
                .include(&self.bot.longbox, link, scenes, progress.revision)
                .await?
            {
                scene_referees.push(*user);
            }
        }
        let mut groups = [players, scene_referees, referees].into_iter();
        Ok(groups.find(|group| !group.is_empty()).unwrap_or_default())
    }

    async fn track(&mut self) -> anyhow::Result<()> {
        let Channel { link, progress } = &*self.channel;
        let text = self
            .table
            .as_ref()
            .map_or("This scene is closed.", |(_, text)| text);
        let waits = self.table.iter().flat_map(|(table, _)| calls::at(table));
        let soonest = waits.filter_map(|call| call.falls).min();
        let post = Post::new(format!(
            "{}\n{}-# Tracker for {}",
            split(text, 1).concat(),
            soonest.map_or(String::new(), |time| calls::deadline(time) + "\n"),
            escape(&clip(&link.campaign, 30))
        ));
        if post.content == self.shown {
            return Ok(());
        }
        let (discord, channel, old) = (&self.bot.discord, link.channel, progress.tracker);
        let tracker = match old {
            Some(tracker) => tracker,
            None => self.post_tracker(&post).await?,
        };
        // Even a new one is edited, since it may be one that was posted just before a crash.
        let tracker = match discord.edit(channel, tracker, &post).await {
            Err(error) if error.is(code::UNKNOWN_MESSAGE) => self.post_tracker(&post).await?,
            Err(error)
                if error.is(code::THREAD_ARCHIVED) || error.is(code::BLOCKED_BY_MODERATION) =>
            {
                return Ok(());
            }
            other => other.map(|()| tracker)?,
        };
        self.shown = post.content;
        self.pin(tracker).await
    }

    async fn post_tracker(&mut self, post: &Post) -> anyhow::Result<MessageId> {
        let key = format!("tracker {}", self.outbox.last);
        let tracker = self.outbox.post(post, &key).await?;
        let progress = &mut self.channel.progress;
        (progress.tracker, progress.is_pinned, self.may_pin) = (Some(tracker), false, true);
        self.save()?;
        Ok(tracker)
    }

    async fn pin(&mut self, tracker: MessageId) -> anyhow::Result<()> {
        if self.channel.progress.is_pinned || !std::mem::take(&mut self.may_pin) {
            return Ok(());
        }
        match self
            .bot
            .discord
            .pin(self.channel.link.channel, tracker)
            .await
        {
            // No permission, or too many pins. Play goes on without.
            Err(error)
                if error.has_status(StatusCode::FORBIDDEN)
                    || error.has_status(StatusCode::BAD_REQUEST) =>
            {
                tracing::warn!(channel = %self.channel.link.channel, "cannot pin the tracker: {error}");
                Ok(())
            }
            other => {
                other?;
                self.channel.progress.is_pinned = true;
                self.save()
            }
        }
    }

    fn save(&mut self) -> anyhow::Result<()> {
        self.channel.progress.last_message = self.outbox.last;
        self.bot.folder.save(self.channel)
    }
}
