//! Deciding what an undo takes back.

use longbox_ledger::Sealed;
use longbox_proto::v1::{Remarked, Role, Undo, Undone};
use longbox_rules::{Readers, Refusal, Told, Viewer, names};

use crate::faults;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::steps::Standpoint;

impl State {
    /// The revisions that an undo in a scene takes back, rising.
    pub(super) fn to_undo(
        &self,
        author: &Viewer,
        undo: &Undo,
        scene: &str,
    ) -> Result<Vec<u64>, Refusal> {
        let from = Standpoint {
            scene: self.table.scene_meant(scene, author)?,
            seat: scene.is_empty().then_some(author.seat),
        };
        self.steps.to_undo(undo, from)
    }

    pub(super) fn undo(
        &self,
        author: &Viewer,
        undo: &Undo,
        scene: &str,
        past: &[Sealed],
    ) -> Result<Vec<Told>, Refusal> {
        author.referee_only("undo")?;
        let revisions = self.to_undo(author, undo, scene)?;
        let numbers: Vec<String> = revisions
            .iter()
            .map(|revision| format!("#{revision}"))
            .collect();
        let text = format!(
            "{} takes back {}",
            author.name,
            names::list(&numbers, "and")
        );
        let mut told = vec![Told::new(
            Readers::Everyone,
            Undone { revisions },
            Role::Headline,
            text,
        )];
        for sealed in past {
            let entry = Entry::open(sealed)
                .map_err(|fault| faults::stored(sealed.link().revision, &fault))?;
            told.extend(reminder(&entry));
        }
        Ok(told)
    }
}

/// Says what an undone commit was: its first line, to just those who saw that line.
fn reminder(entry: &Entry) -> Option<Told> {
    let shown = |told: &&Told| matches!(told.event.role(), Role::Headline | Role::Detail);
    let Told { readers, event } = entry.told.iter().find(shown)?;
    let whole = format!("{} {}", event.label, event.text);
    let mut text: String = whole.trim().chars().take(100).collect();
    if text != whole.trim() {
        text.push('…');
    }
    let mut reminder = Told::new(readers.clone(), Remarked {}, Role::Detail, text);
    reminder.event.label = format!("#{}", entry.revision());
    reminder.event.characters.clone_from(&event.characters);
    reminder.event.scene = event.scene;
    Some(reminder)
}
