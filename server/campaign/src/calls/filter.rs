//! Picking commits out of a history.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, CommitFilter, Event};
use longbox_rules::{Refusal, Viewer, names};

use crate::state::State;

const MAX_ENTRIES: usize = 100;
const MAX_TEXT: usize = 1000;

/// A [`CommitFilter`] with its names resolved. It is given commits that have already been reduced
/// to what the viewer may see, so it cannot be used to probe for secrets.
pub(crate) struct Filter {
    characters: Vec<u32>,
    kinds: Vec<&'static str>,
    seats: Vec<u32>,
    scenes: Vec<u32>,
    text: String,
}

impl Filter {
    pub fn resolve(
        filter: Option<CommitFilter>,
        state: &State,
        viewer: &Viewer,
    ) -> Result<Self, Refusal> {
        let filter = filter.unwrap_or_default();
        let entries =
            filter.characters.len() + filter.kinds.len() + filter.seats.len() + filter.scenes.len();
        Refusal::unless_within("The number of entries in a filter", entries, 0, MAX_ENTRIES)?;
        Refusal::unless_within(
            "The length of a filter's text",
            filter.text.len(),
            0,
            MAX_TEXT,
        )?;
        let mut characters = Vec::new();
        for name in &filter.characters {
            characters.extend(
                state
                    .table
                    .cast()
                    .resolve_ever(name, viewer)?
                    .iter()
                    .map(|id| id.0),
            );
        }
        let mut seats = Vec::new();
        for name in &filter.seats {
            seats.extend(state.lasting.seats.ever_named(name)?);
        }
        let scene_meant = |name: &String| match name.strip_prefix('@').map(str::parse) {
            Some(Ok(id)) => Ok(id),
            _ => (state.table.scenes().resolve(name, viewer)).map(|scene| scene.0),
        };
        let scenes = filter
            .scenes
            .iter()
            .map(scene_meant)
            .collect::<Result<_, _>>()?;
        let known_kinds = || Fact::KINDS.iter().map(|&kind| (kind, kind));
        let kinds = filter
            .kinds
            .iter()
            .map(|kind| names::choose("kind of event", kind, known_kinds()));
        Ok(Self {
            characters,
            kinds: kinds.collect::<Result<_, _>>()?,
            seats,
            scenes,
            text: names::fold(&filter.text),
        })
    }

    pub fn passes(&self, commit: &Commit) -> bool {
        let asks_for_events =
            !self.characters.is_empty() || !self.kinds.is_empty() || !self.scenes.is_empty();
        (self.seats.is_empty() || self.seats.contains(&commit.seat))
            && (!asks_for_events || commit.events.iter().any(|event| self.wants(event)))
            && (self.text.is_empty() || self.finds_text_in(commit))
    }

    fn finds_text_in(&self, commit: &Commit) -> bool {
        let told = commit
            .events
            .iter()
            .flat_map(|event| [&event.label, &event.text]);
        told.chain([&commit.line])
            .any(|text| names::fold(text).contains(&self.text))
    }

    fn wants(&self, event: &Event) -> bool {
        (self.kinds.is_empty() || self.kinds.contains(&event.kind.as_str()))
            && (self.scenes.is_empty() || self.scenes.contains(&event.scene_id))
            && (self.characters.is_empty()
                || event
                    .characters
                    .iter()
                    .any(|id| self.characters.contains(id)))
    }
}
