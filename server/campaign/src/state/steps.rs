//! The commands that an undo could take back.

use std::collections::VecDeque;

use longbox_proto::v1::Undo;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_rules::{Reason, Refusal};
use serde::{Deserialize, Serialize};

use crate::state::entry::Entry;

/// The most commands that one undo takes back. Another undo goes as far again.
const DEPTH: usize = 100;

/// The latest commands that are in force and could be undone, oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Steps(VecDeque<Step>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Step {
    revision: u64,
    /// The command that began it all: itself, unless it answers a prompt.
    origin: u64,
    /// The first and the last prompt that it opened.
    opened: Option<(u32, u32)>,
}

impl Steps {
    /// Folds in a commit that is in force.
    pub fn push(&mut self, entry: &Entry) {
        let action = entry
            .given
            .command
            .as_ref()
            .and_then(|command| command.action.as_ref());
        if action.is_none_or(is_passed_over) {
            return;
        }
        let mut step = Step {
            revision: entry.revision(),
            origin: entry.revision(),
            opened: None,
        };
        let mut answered = None;
        for fact in entry.facts() {
            match fact {
                Fact::PromptOpened(new) => {
                    // An answer whose claim waits has not closed its prompt yet.
                    if new.held.is_some() {
                        answered = Some(new.subject);
                    }
                    step.opened = Some((
                        step.opened.map_or(new.prompt, |(first, _)| first),
                        new.prompt,
                    ))
                }
                Fact::PromptClosed(closed) => answered = answered.or(Some(closed.prompt)),
                _ => {}
            }
        }
        if let (Some(Action::Answer(_)), Some(prompt)) = (action, answered) {
            let opener = self.0.iter().rfind(|earlier| {
                earlier
                    .opened
                    .is_some_and(|(a, b)| (a..=b).contains(&prompt))
            });
            step.origin = opener.map_or(step.origin, |opener| opener.origin);
        }
        if self.0.len() == DEPTH {
            self.0.pop_front();
        }
        self.0.push_back(step);
    }

    /// The revisions that an undo takes back, rising.
    pub fn to_undo(&self, undo: &Undo) -> Result<Vec<u64>, Refusal> {
        let count = Refusal::unless_within("The count", undo.count.max(1) as usize, 1, DEPTH)?;
        let mut kept = self.0.len();
        for done in 0..count {
            let Some(latest) = kept.checked_sub(1).map(|index| self.0[index]) else {
                return Err(too_few(done));
            };
            let from = if undo.whole_action {
                latest.origin
            } else {
                latest.revision
            };
            kept = self.0.partition_point(|step| step.revision < from);
        }
        Ok(self.0.range(kept..).map(|step| step.revision).collect())
    }
}

/// What has been shown, handed out or promised cannot be taken back.
fn is_passed_over(action: &Action) -> bool {
    use Action::*;
    matches!(
        action,
        CreateCampaign(_)
            | AdoptHistory(_)
            | CutDice(_)
            | RevealDice(_)
            | GrantSeat(_)
            | RenewSeat(_)
            | ChangeSeat(_)
            | RevokeSeat(_)
            | Undo(_)
            | Reveal(_)
            | AddBookmark(_)
            | RetireCampaign(_)
    )
}

fn too_few(available: usize) -> Refusal {
    let (message, hint) = match available {
        0 => (
            "There is nothing to undo.".to_owned(),
            "Seats, dice secrets, reveals and bookmarks are never undone.",
        ),
        _ => (
            format!("Only {available} can be undone at once from here."),
            "Give a smaller count.",
        ),
    };
    Refusal::new(Reason::NothingToUndo, message, hint)
}
