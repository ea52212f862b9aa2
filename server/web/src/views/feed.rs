//! Commits, newest first, each opening to its working.

use longbox_proto::transcript::{self, Line};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, Role};
use longbox_rules::{SceneId, story};
use maud::{Markup, html};

use super::prose;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::table::scene_feed::{self, Stretch};

/// How the id of a request from a button or a form begins. Nobody typed its line.
const PRESSED: &str = "pressed-";

/// Entries, then a button for those before them.
pub fn page(stretch: &Stretch, seated: &Seated, at: Option<u64>) -> Markup {
    let (address, may_mend) = (
        &seated.address,
        at.is_none() && seated.referees(seated.scene()),
    );
    let (commits, scene) = (&stretch.commits, address.scene.unwrap_or_default());
    let latest = commits.iter().position(|it| scene_feed::belongs(it, scene));
    html! {
        @for (place, commit) in commits.iter().enumerate() { (entry(commit, scene, Some(place) == latest, may_mend)) }
        @if let Some(through) = stretch.earlier {
            li.earlier { button data-more={ (address.link_at("/earlier", at)) "&through=" (through) } { "Earlier" } }
        }
    }
}

/// A commit with nothing to show here is still an entry, so that the script can tell where it has got to.
pub fn entry(commit: &Commit, scene: SceneId, is_open: bool, may_mend: bool) -> Markup {
    let mut lines = match scene_feed::belongs(commit, scene) {
        true => transcript::lines(&commit.events),
        false => Vec::new(),
    };
    // Story text goes beside the first line, where it shows while the entry is shut.
    let is_story = |line: &Line| line.role == Role::Detail && line.label == story::LABEL;
    let story = (lines.get(1).is_some_and(is_story)).then(|| lines.remove(1).text);
    let undoes = commit.events.iter().flat_map(|event| match &event.fact {
        Some(Fact::Undone(undone)) => undone.revisions.as_slice(),
        _ => &[],
    });
    let undoes = Vec::from_iter(undoes.map(u64::to_string)).join(" ");
    let has_claim = commit
        .events
        .iter()
        .any(|event| matches!(event.fact, Some(Fact::Claimed(_))));
    html! {
        li.entry.undone[commit.undone_by != 0] #{ "r" (commit.revision) } data-revision=(commit.revision) data-hash=(commit.hash) data-undoes=(undoes) data-request=(commit.request_id) hidden[lines.is_empty()] {
            @if let Some((first, rest)) = lines.split_first() {
                details open[is_open] {
                    summary {
                        span.number { "#" (commit.revision) }
                        span.said { (first.label) " " (prose(&first.text)) @if let Some(story) = story { i.story { (story) } } }
                        @if has_claim { span.badge { "claim" } }
                        span.struck { "undone" }
                    }
                    @for line in rest { (working(line)) }
                    p.by {
                        (commit.author)
                        @if !commit.line.is_empty() && !commit.request_id.starts_with(PRESSED) { " typed " code { (commit.line) } }
                        @if may_mend && commit.undone_by == 0 && !commit.line.is_empty() { (mending(commit)) }
                    }
                }
            }
        }
    }
}

/// Each opens a form, which is also the question of whether it is meant.
fn mending(commit: &Commit) -> Markup {
    let action = commit.command.as_ref().and_then(|it| it.action.as_ref());
    let is_itself_a_mend = matches!(
        action,
        Some(Action::Undo(_) | Action::Redo(_) | Action::Amend(_))
    );
    let amend = Filled::default()
        .with("line", &commit.line)
        .with("amend", commit.revision);
    let undo = Filled::of_verb("undo").giving("to", commit.revision - 1);
    html! {
        @if !is_itself_a_mend {
            span.mending {
                button.link data-form=(amend.query()) { "Amend…" }
                button.link data-form=(undo.query()) { "Undo from here…" }
            }
        }
    }
}

fn working(line: &Line) -> Markup {
    html! {
        @match line.role {
            Role::Detail => p.detail { span { (line.label) } span { (line.text) } },
            Role::Headline => p { b { (line.text) } },
            Role::Prompt => p.waiting { (line.text) },
            _ => p { (line.text) },
        }
    }
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::Event;

    use super::*;

    #[test]
    fn story_text_shows_as_text_while_its_entry_is_shut() {
        let event = |role: Role, label: &str, text: &str| Event {
            role: role.into(),
            label: label.to_owned(),
            text: text.to_owned(),
            ..Event::default()
        };
        let commit = Commit {
            events: vec![
                event(Role::Headline, "", "Mira punches Ogre"),
                event(Role::Detail, story::LABEL, "<b>leaps</b>"),
            ],
            ..Commit::default()
        };
        let drawn = entry(&commit, SceneId::MAIN, false, false).into_string();
        let (summary, rest) = drawn.split_once("</summary>").unwrap();
        assert!(summary.contains("&lt;b&gt;leaps&lt;/b&gt;"), "{drawn}");
        assert!(!rest.contains("leaps"), "{drawn}");
    }
}
