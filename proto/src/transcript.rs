//! Lays a commit's events out as lines, the same way for every client.

use crate::v1::event::Fact;
use crate::v1::{Event, Role};

/// One line of a commit as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// How to set it.
    pub role: Role,
    /// Stands beside a detail; may be empty.
    pub label: String,
    /// What it says.
    pub text: String,
}

/// The lines that tell `events`: headlines and details in order, then footers, then prompts.
/// Neighbouring details with one label share a line, and bookkeeping is left out.
pub fn lines(events: &[Event]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut closing = Vec::new();
    for event in events.iter().filter(|event| !event.text.is_empty()) {
        let line = Line {
            role: event.role(),
            label: event.label.clone(),
            text: event.text.clone(),
        };
        match (line.role, lines.last_mut()) {
            (Role::Bookkeeping, _) => {}
            (Role::Footer | Role::Prompt, _) => closing.push(line),
            (Role::Detail, Some(last)) if last.role == Role::Detail && last.label == line.label => {
                last.text = format!("{}; {}", last.text, line.text);
            }
            _ => lines.push(line),
        }
    }
    closing.sort_by_key(|line| line.role);
    lines.append(&mut closing);
    lines
}

/// A commit's events, less what an amendment or a redo says of itself before the commands that it
/// decides again.
pub fn played(events: &[Event]) -> &[Event] {
    let is_last = |event: &Event| matches!(event.fact, Some(Fact::Amended(_) | Fact::Redone(_)));
    &events[events.iter().position(is_last).map_or(0, |last| last + 1)..]
}

/// The result of the command that made `events`, in a word or number; empty if it has none.
pub fn outcome(events: &[Event]) -> &str {
    let settled = events.iter().rfind(|event| !event.outcome.is_empty());
    settled.map_or("", |event| &event.outcome)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(role: Role, label: &str, text: &str) -> Event {
        Event {
            role: role.into(),
            label: label.to_owned(),
            text: text.to_owned(),
            ..Event::default()
        }
    }

    #[test]
    fn details_merge_and_closing_lines_come_last() {
        let events = [
            event(Role::Headline, "", "Mira punches Ogre"),
            event(Role::Prompt, "", "Ogre may dodge"),
            event(Role::Footer, "", "Mira has 2 frames left."),
            event(Role::Detail, "Ogre", "HTC 20 → 7"),
            event(Role::Bookkeeping, "", "1d6 [2]"),
            event(Role::Detail, "Ogre", "pushed back 4 m"),
        ];
        let texts: Vec<_> = lines(&events).into_iter().map(|line| line.text).collect();
        let expected = [
            "Mira punches Ogre",
            "HTC 20 → 7; pushed back 4 m",
            "Mira has 2 frames left.",
            "Ogre may dodge",
        ];
        assert_eq!(texts, expected);
    }
}
