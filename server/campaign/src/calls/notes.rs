//! `notes`: those that are in force, the latest first.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{ListNotesRequest, ListNotesResponse, Note, Seat, SeatRole};
use longbox_rules::{Readers, Refusal, SceneId, Viewer, names};

use crate::calls::listing::Walk;
use crate::calls::paging::{self, Room};
use crate::heavy::checkpoint;
use crate::state::State;
use crate::state::entry::Entry;
use crate::{Caller, Campaign};

impl Campaign {
    /// A page of the notes that are in force.
    pub async fn notes(
        &self,
        caller: &Caller,
        request: ListNotesRequest,
    ) -> Result<ListNotesResponse, Refusal> {
        let (viewpoint, text, all) = (
            request.viewpoint,
            names::fold(&request.text),
            request.all_authors,
        );
        let is_of_one_scene = viewpoint.as_ref().is_some_and(|it| !it.scene.is_empty());
        let through = paging::position(&request.page_token)?.unwrap_or(u64::MAX);
        let mut room = Room::new(request.page_size);
        let read = async move |campaign: &Self, caller: &Caller| {
            let (state, viewer) = campaign.look(caller, viewpoint).await?;
            let is_own = |writer: &Seat| {
                writer.id == viewer.seat
                    || viewer.referees_anywhere() && writer.role() == SeatRole::Referee
            };
            let is_wanted = |(note, writer): &(Note, Seat)| {
                (all || is_own(writer))
                    && (!is_of_one_scene || SceneId(note.scene_id) == state.table.cast().scene())
                    && says_all(&names::fold(&note.text), &text)
            };
            let mut page = ListNotesResponse {
                revision: state.revision(),
                ..Default::default()
            };
            let mut walk = Walk::new(0, through.min(page.revision), true);
            while let Some(entry) = walk.next(campaign).await? {
                checkpoint()?;
                let mut found = notes_in(&entry, &state, &viewer);
                found.retain(is_wanted);
                if room.is_full() && !found.is_empty() {
                    page.next_page_token = entry.revision().to_string();
                    break;
                }
                for (note, _) in found.into_iter().rev() {
                    room.take(&note);
                    page.notes.push(note);
                }
            }
            Ok(page)
        };
        self.heavy(caller, read).await
    }
}

fn says_all(note: &str, words: &str) -> bool {
    words.split_whitespace().all(|word| note.contains(word))
}

/// Those that a viewer may see in a commit, each with its writer, unless it has been taken back.
fn notes_in(entry: &Entry, state: &State, viewer: &Viewer) -> Vec<(Note, Seat)> {
    let (mut notes, revision) = (Vec::new(), entry.revision());
    if state.lasting.undone.contains_key(&revision) {
        return notes;
    }
    for passage in entry.passages() {
        for told in passage.told.iter().filter(|it| viewer.may_see(&it.readers)) {
            let Some(Fact::Noted(noted)) = &told.event.fact else {
                continue;
            };
            let writer = match passage.again {
                Some(again) => again.author.clone(),
                None => state.lasting.past_seats.seat(entry.header.seat, revision),
            };
            let (writer, scene_id) = (writer.unwrap_or_default(), told.event.scene_id);
            let scene = state.table.scenes().get(SceneId(scene_id));
            let known = scene.filter(|it| viewer.knows_of_scene(it));
            let note = Note {
                text: noted.text.clone(),
                revision: passage.first_revision,
                seat: writer.id,
                author: writer.name.clone(),
                secret: told.readers != Readers::Everyone,
                scene: known.map(|it| it.name.clone()).unwrap_or_default(),
                scene_id,
            };
            notes.push((note, writer));
        }
    }
    notes
}
