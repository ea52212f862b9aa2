//! A subscription as the API sends it: each commit with the tables, asides and text that were asked for.

use std::pin::pin;
use std::sync::Arc;

use longbox_documents::render;
use longbox_proto::EncodedSubscribeResponse as Message;
use longbox_proto::v1::{Markup, SubscribeRequest};
use longbox_rules::{Reason, Refusal, SceneId};
use tokio_stream::{Stream, StreamExt};

use crate::heavy::checkpoint;
use crate::state::State;
use crate::{Caller, Campaign, Update};

/// Catching up, a table this few commits on is folded from the last one, rather than from a snapshot.
const MAX_STRIDE: u64 = 32;

struct Follower {
    campaign: Campaign,
    caller: Caller,
    request: Arc<SubscribeRequest>,
    /// The state that the last tables were drawn from.
    last: Option<State>,
}

impl Campaign {
    /// Like [`subscribe`](Self::subscribe), with all else that the request asks for.
    pub async fn follow(
        &self,
        caller: &Caller,
        request: SubscribeRequest,
    ) -> Result<impl Stream<Item = Result<Message, Refusal>> + Send + use<>, Refusal> {
        let (present, own) = self.now(caller)?;
        if request.asides && !present.state.lasting.seats.is_bridge(own.seat) {
            return Err(Refusal::new(
                Reason::NotAllowed,
                "Only a bridge that is speaking for nobody is sent asides.",
                "Leave out `asides`, or the speaker.",
            ));
        }
        let updates = self.subscribe(caller, request.clone()).await?;
        let mut follower = Follower {
            campaign: self.clone(),
            caller: caller.clone(),
            request: Arc::new(request),
            last: None,
        };
        Ok(async_stream::try_stream! {
            let mut updates = pin!(updates);
            while let Some(update) = updates.try_next().await? {
                yield follower.message(update).await?;
            }
        })
    }

    /// The state at a revision, by the shortest way from `earlier`.
    async fn state_after(&self, earlier: Option<State>, revision: u64) -> Result<State, Refusal> {
        let is_near =
            |state: &State| (state.revision()..=state.revision() + MAX_STRIDE).contains(&revision);
        let Some(mut state) = earlier.filter(is_near) else {
            return self.history.state_at(revision).await;
        };
        while state.revision() < revision {
            checkpoint()?;
            let entry = self.entry(state.revision() + 1).await?;
            self.history.advance(&mut state, &entry).await?;
        }
        Ok(state)
    }
}

impl Follower {
    async fn message(&mut self, update: Update) -> Result<Message, Refusal> {
        let (mut message, markup) = (Message::default(), self.request.markup());
        match update {
            Update::Commit(seen) => {
                let revision = seen.commit.revision;
                message = self.tables(revision).await?;
                message.commit = Some(seen.encoded());
                if markup != Markup::Unspecified {
                    message.rendered = render::commit(&seen.commit, markup);
                }
                if self.request.asides {
                    let read = async move |campaign: &Campaign, caller: &Caller| {
                        let (present, own) = campaign.now(caller)?;
                        campaign
                            .asides(&present.state, own.seat, revision, markup)
                            .await
                    };
                    message.asides = self.campaign.heavy(&self.caller, read).await?;
                }
            }
            Update::CaughtUp(cursor) => {
                message = self.tables(cursor.revision).await?;
                message.caught_up = Some(cursor);
            }
            Update::Heartbeat(cursor) => message.heartbeat = Some(cursor),
        }
        Ok(message)
    }

    /// A message that holds only the tables that were asked for, as they stood at a revision.
    async fn tables(&mut self, revision: u64) -> Result<Message, Refusal> {
        if !self.request.table && !self.request.scene_tables {
            return Ok(Message::default());
        }
        let (present, own) = self.campaign.now(&self.caller)?;
        let (request, earlier) = (Arc::clone(&self.request), self.last.take());
        let is_present = present.state.revision() == revision;
        let is_light = is_present && present.state.is_small() && !request.scene_tables;
        let read = async move |campaign: &Campaign, _: &Caller| {
            let now = &present.state;
            let then = match is_present {
                true => now.clone(),
                false => campaign.state_after(earlier, revision).await?,
            };
            let viewer = now.stand_in_then(&then, own, &request.as_seat)?;
            let mut shown = then.clone();
            let mut view = |scene| {
                shown.table.show(scene);
                shown.captioned(shown.table.view(&viewer), now.lasting.name.clone(), &viewer)
            };
            let (mut message, markup) = (Message::default(), request.markup());
            if request.table {
                let table = view(then.table.scene_meant("", &viewer)?);
                message.rendered_table = render::table(&table, markup);
                message.table = Some(table);
            }
            let known = then.table.scenes().known_to(&viewer);
            for scene in known.filter(|it| request.scene_tables && it.id != SceneId::BENCH) {
                checkpoint()?;
                let table = view(scene.id);
                if markup != Markup::Unspecified {
                    message
                        .rendered_scene_tables
                        .push(render::table(&table, markup));
                }
                message.scene_tables.push(table);
            }
            Ok((message, then))
        };
        let (message, then) = match is_light {
            true => read(&self.campaign, &self.caller).await?,
            false => self.campaign.heavy(&self.caller, read).await?,
        };
        self.last = Some(then);
        Ok(message)
    }
}
