//! What a bridge must tell one person, and not the channel.

use std::sync::Arc;

use longbox_documents::render;
use longbox_proto::v1::{Aside, Commit, Event, Markup};
use longbox_rules::{Refusal, Viewer};

use crate::state::State;
use crate::state::entry::Entry;
use crate::{Campaign, faults};

impl Campaign {
    /// For a commit that came through a bridge, as its author sees it.
    pub(crate) async fn aside_to_author(
        &self,
        commit: &Commit,
        markup: Markup,
    ) -> Result<Option<Aside>, Refusal> {
        if commit.bridge == 0 {
            return Ok(None);
        }
        let (entry, present) = (self.entry(commit.revision).await?, self.present());
        let seats = &present.state.lasting.seats;
        let to = Aside {
            seat: commit.seat,
            seat_name: commit.author.clone(),
            outside_id: seats
                .outside_id(commit.bridge, commit.seat)
                .unwrap_or_default()
                .to_owned(),
            ..Aside::default()
        };
        let public = entry.shared_with(&Viewer::spectator(), &present.state);
        Ok(aside(to, commit, &public.commit, markup))
    }

    /// For each seat that a bridge now speaks for.
    pub(crate) async fn asides(
        &self,
        now: &State,
        bridge: u32,
        revision: u64,
        markup: Markup,
    ) -> Result<Vec<Aside>, Refusal> {
        let (entry, seats) = (self.entry(revision).await?, &now.lasting.seats);
        let bridge = seats.get(bridge).ok_or_else(faults::internal)?;
        let public = entry.shared_with(&Viewer::spectator(), now);
        let spoken_for = seats
            .iter()
            .filter(|seat| seats.speaks_for(bridge, seat.id));
        let asides = spoken_for.filter_map(|seat| {
            let to = Aside {
                seat: seat.id,
                seat_name: seat.name.clone(),
                outside_id: seats
                    .outside_id(bridge.id, seat.id)
                    .unwrap_or_default()
                    .to_owned(),
                ..Aside::default()
            };
            let theirs = entry.shared_with(&now.viewer_of(seat), now);
            aside(to, &theirs.commit, &public.commit, markup)
        });
        Ok(asides.collect())
    }

    /// A commit that is durable.
    pub(crate) async fn entry(&self, revision: u64) -> Result<Arc<Entry>, Refusal> {
        let mut entries = self.entries(revision.saturating_sub(1), revision).await?;
        entries.pop().ok_or_else(faults::internal)
    }
}

fn aside(to: Aside, theirs: &Commit, public: &Commit, markup: Markup) -> Option<Aside> {
    let mut events = theirs.events.clone();
    events.retain(|event| !public.events.contains(event));
    // A glimpse often has the very words of its event, and the channel has had those.
    let is_news = |event: &&Event| public.events.iter().all(|it| it.text != event.text);
    let news = Commit {
        revision: theirs.revision,
        undone_by: theirs.undone_by,
        events: events.iter().filter(is_news).cloned().collect(),
        ..Commit::default()
    };
    (!events.is_empty()).then(|| Aside {
        rendered: render::commit(&news, markup),
        events,
        ..to
    })
}
