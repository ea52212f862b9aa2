//! Deciding what an undo takes back, and saying what that was.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::undo::To;
use longbox_proto::v1::{Event, Remarked, Role, SceneRewound, Undo, Undone};
use longbox_rules::{Readers, Reason, Refusal, SceneId, Told, Viewer, names};

use super::Past;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::steps::Standpoint;

/// An undo of this many commands is large.
const LARGE: usize = 4;

/// The most characters with which a command is called to mind.
const MAX_GIST: usize = 100;

impl State {
    /// Where a line that gives this `--scene` stands.
    pub(super) fn standpoint(&self, author: &Viewer, scene: &str) -> Result<Standpoint, Refusal> {
        Ok(Standpoint {
            scene: self.table.scene_meant(scene, author)?,
            seat: scene.is_empty().then_some(author.seat),
        })
    }

    /// The revisions that an undo in a scene takes back, rising.
    pub(crate) fn to_undo(
        &self,
        author: &Viewer,
        undo: &Undo,
        scene: &str,
    ) -> Result<Vec<u64>, Refusal> {
        let from = self.standpoint(author, scene)?;
        match &undo.to {
            None => self.steps.to_undo(undo, from),
            Some(_) if undo.count > 0 || undo.whole_action => Err(Refusal::new(
                Reason::BadUsage,
                "--to says by itself how far to go.",
                "Leave out the count and --action.",
            )),
            Some(To::Revision(revision)) => self.steps.after(self.has_reached(*revision)?, from),
            Some(To::Bookmark(name)) => self.steps.after(self.bookmark(name)?, from),
        }
    }

    pub(super) fn undo(
        &self,
        author: &Viewer,
        undo: &Undo,
        scene: &str,
        past: &Past,
    ) -> Result<Vec<Told>, Refusal> {
        self.referee_there(author, scene, "undo")?;
        let (revisions, entries) = (self.to_undo(author, undo, scene)?, past.entries()?);
        self.may_mend(author, &entries)?;
        if undo.ask_if_large {
            self.unless_large(&entries)?;
        }
        let text = format!("{} takes back {}", author.name, numbers(&revisions));
        let undone = Undone { revisions };
        let mut told = vec![Told::new(Readers::Everyone, undone, Role::Headline, text)];
        for entry in &entries {
            let label = format!("#{}", entry.revision());
            told.extend(entry.passages().flat_map(|it| reminder(&label, it.told)));
        }
        told.extend(self.placing(self.standpoint(author, scene)?.scene, &entries));
        Ok(told)
    }

    fn unless_large(&self, entries: &[Entry]) -> Result<(), Refusal> {
        let passages = Vec::from_iter(entries.iter().flat_map(Entry::passages));
        let ([first, .., last], count @ LARGE..) = (&passages[..], passages.len()) else {
            return Ok(());
        };
        let [first, last] = [first, last].map(|it| described(it.first_revision, it.told));
        let message = format!("That would take back {count} commands, from {first} to {last}.");
        let refusal = Refusal::new(Reason::ConfirmationNeeded, message, "--yes goes ahead.");
        Err(refusal
            .with("count", count)
            .with("revision", self.revision()))
    }

    /// Says where an undo can be redone: in `main` unless it says, as when the scene itself goes.
    fn placing(&self, scene: SceneId, undone: &[Entry]) -> Option<Told> {
        let makes_it = |fact: &Fact| matches!(fact, Fact::SceneCreated(it) if it.scene == scene.0);
        if scene == SceneId::MAIN || undone.iter().flat_map(Entry::facts).any(makes_it) {
            return None;
        }
        let text = format!("the undo is in {}", self.table.scenes().name(scene));
        let rewound = SceneRewound { scene: scene.0 };
        let readers = Readers::referees().and_referees_of(scene);
        let mut told = Told::new(readers, rewound, Role::Bookkeeping, text);
        told.event.scene_id = scene.0;
        Some(told)
    }
}

/// `#7, #8 and #9`.
pub(super) fn numbers(revisions: &[u64]) -> String {
    let each = Vec::from_iter(revisions.iter().map(|revision| format!("#{revision}")));
    names::list(&each, "and")
}

/// A command's first line, with its glimpses.
fn first_line(told: &[Told]) -> &[Told] {
    let mut lines = told.chunk_by(|_, next| next.event.glimpse);
    let first = lines.find(|line| matches!(line[0].event.role(), Role::Headline | Role::Detail));
    first.unwrap_or_default()
}

fn gist(event: &Event) -> String {
    let whole = format!("{} {}", event.label, event.text);
    let mut text: String = whole.trim().chars().take(MAX_GIST).collect();
    if text != whole.trim() {
        text.push('…');
    }
    text
}

/// `#7 (Mira punches Ogre)`, for a referee.
pub(super) fn described(revision: u64, told: &[Told]) -> String {
    match first_line(told).first() {
        Some(told) => format!("#{revision} ({})", gist(&told.event)),
        None => format!("#{revision}"),
    }
}

/// Says what a command was: its first line, to each as they saw it.
pub(super) fn reminder(label: &str, told: &[Told]) -> Vec<Told> {
    let Some((Told { readers, event }, glimpses)) = first_line(told).split_first() else {
        return Vec::new();
    };
    let mut full = Told::new(readers.clone(), Remarked {}, Role::Detail, gist(event));
    label.clone_into(&mut full.event.label);
    full.event.characters.clone_from(&event.characters);
    full.event.scene_id = event.scene_id;
    let glimpses = glimpses.iter().map(|it| {
        let mut glimpse = full.glimpse(it.readers.clone(), gist(&it.event));
        glimpse.event.scene_id = it.event.scene_id;
        glimpse
    });
    [full.clone()].into_iter().chain(glimpses).collect()
}
