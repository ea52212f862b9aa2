//! `notes`: those that are in force, scene by scene.

use std::collections::BTreeMap;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{
    Field, GetNotesRequest, GetNotesResponse, Report, Seat, SeatRole, Section,
};
use longbox_rules::{Readers, Refusal, SceneId, Viewer, names};

use crate::calls::listing::Walk;
use crate::heavy::checkpoint;
use crate::state::State;
use crate::state::entry::Entry;
use crate::{Caller, Campaign};

/// A list stops after the commit that brings it to this many bytes of text.
const MAX_BYTES: usize = 64 * 1024;

struct Note {
    /// Where it was first written, which is what `amend --at` takes.
    revision: u64,
    scene: SceneId,
    writer: Seat,
    is_secret: bool,
    text: String,
}

impl Campaign {
    /// The latest notes that are in force.
    pub async fn notes(
        &self,
        caller: &Caller,
        request: GetNotesRequest,
    ) -> Result<GetNotesResponse, Refusal> {
        let (viewpoint, text, all) = (request.viewpoint, names::fold(&request.text), request.all);
        let is_of_one_scene = viewpoint.as_ref().is_some_and(|it| !it.scene.is_empty());
        let read = async move |campaign: &Self, caller: &Caller| {
            let (state, viewer) = campaign.look(caller, viewpoint).await?;
            let is_own = |writer: &Seat| {
                writer.id == viewer.seat
                    || viewer.referees_anywhere() && writer.role() == SeatRole::Referee
            };
            let is_wanted = |note: &Note| {
                (all || is_own(&note.writer))
                    && (!is_of_one_scene || note.scene == state.table.cast().scene())
                    && names::fold(&note.text).contains(&text)
            };
            let mut walk = Walk::new(0, state.revision(), true);
            let (mut notes, mut bytes) = (Vec::new(), 0);
            while let Some(entry) = walk.next(campaign).await? {
                checkpoint()?;
                if bytes >= MAX_BYTES {
                    return Ok(response(notes, &state, &viewer, Some(entry.revision())));
                }
                for note in notes_in(&entry, &state, &viewer)
                    .into_iter()
                    .filter(is_wanted)
                {
                    bytes += note.text.len();
                    notes.push(note);
                }
            }
            Ok(response(notes, &state, &viewer, None))
        };
        self.heavy(caller, read).await
    }
}

/// Those that a viewer may see in a commit, unless it has been taken back.
fn notes_in(entry: &Entry, state: &State, viewer: &Viewer) -> Vec<Note> {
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
            notes.push(Note {
                revision: passage.first_revision,
                scene: SceneId(told.event.scene),
                writer: writer.unwrap_or_default(),
                is_secret: told.readers != Readers::Everyone,
                text: noted.text.clone(),
            });
        }
    }
    notes
}

/// `unread` is the latest revision that was not searched.
fn response(
    mut notes: Vec<Note>,
    state: &State,
    viewer: &Viewer,
    unread: Option<u64>,
) -> GetNotesResponse {
    let title = match unread {
        Some(revision) => format!("The latest notes; add `--at {revision}` for earlier ones"),
        None if notes.is_empty() => "No notes".to_owned(),
        None => "Notes".to_owned(),
    };
    notes.sort_by_key(|note| note.revision);
    let mut by_scene: BTreeMap<SceneId, Vec<Field>> = BTreeMap::new();
    for note in notes {
        let privacy = if note.is_secret { "secret" } else { "public" };
        by_scene.entry(note.scene).or_default().push(Field {
            key: note.revision.to_string(),
            label: format!("#{}", note.revision),
            value: note.text,
            list: None,
            working: match note.writer.id == viewer.seat {
                true => privacy.to_owned(),
                false => format!("{privacy}, by {}", note.writer.name),
            },
            ..Field::default()
        });
    }
    let sections = by_scene.into_iter().map(|(scene, fields)| {
        let known = state
            .table
            .scenes()
            .get(scene)
            .filter(|it| viewer.knows_of_scene(it));
        let title = known.map_or("a closed scene", |it| &it.name).to_owned();
        Section { title, fields }
    });
    let report = Report {
        title,
        sections: sections.collect(),
        revision: state.revision(),
    };
    GetNotesResponse {
        report: Some(report),
        earlier_revision: unread.unwrap_or(0),
    }
}
