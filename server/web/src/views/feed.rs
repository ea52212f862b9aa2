//! Commits, newest first, each opening to its working.

use longbox_proto::transcript::{self, Line};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, Event, Role};
use longbox_rules::{SceneId, story};
use maud::{Markup, html};

use crate::table::Seated;
use crate::table::View;
use crate::table::filled::Filled;
use crate::table::scene_feed::{self, Stretch};
use crate::words::{plain, without_advice};

/// How the id of a request begins if its line was typed on a page.
const TYPED: &str = "typed-";

/// Who is reading a feed.
#[derive(Clone, Copy, Default)]
pub struct Reader {
    seat: u32,
    scene: SceneId,
    may_mend: bool,
}

impl Reader {
    /// Of an entry that is shown apart from any scene's feed, and only to be read.
    pub fn in_passing(seated: &Seated, commit: &Commit) -> Self {
        let mut scenes = commit.events.iter().map(|event| SceneId(event.scene_id));
        Self {
            seat: seated.address.seat,
            scene: (scenes.find(|&scene| scene_feed::belongs(commit, scene))).unwrap_or_default(),
            may_mend: false,
        }
    }

    pub fn of(seated: &Seated, view: View) -> Self {
        Self {
            seat: seated.address.seat,
            scene: seated.scene(),
            may_mend: view.is_for_playing(seated) && seated.referees(seated.scene()),
        }
    }
}

/// A commit's lines. The game's own are put plainly, and people's are left as they wrote them.
pub fn lines(commit: &Commit) -> Vec<Line> {
    let mut events = commit.events.clone();
    let is_the_games = |it: &&mut Event| {
        it.label != story::LABEL && !["noted", "said", "whispered"].contains(&it.kind.as_str())
    };
    for event in events.iter_mut().filter(is_the_games) {
        if event.role() == Role::Footer {
            event.text = without_advice(&event.text);
        }
        event.text = plain(&event.text);
    }
    let mut lines = transcript::lines(&events);
    // An entry is known by its first line, and a map's measurements may come before any headline.
    if let Some(first) = lines.iter().position(|it| it.role == Role::Headline) {
        lines[..=first].rotate_right(1);
    }
    lines
}

/// What a commit is called: its first line, and how many more things it tells of.
pub fn title(commit: &Commit) -> String {
    let lines = lines(commit);
    let first = lines
        .first()
        .map(|it| format!("{} {}", it.label, it.text))
        .unwrap_or_default();
    match lines
        .iter()
        .skip(1)
        .filter(|it| it.role == Role::Headline)
        .count()
    {
        0 => first.trim().to_owned(),
        more => format!("{}, and {more} more", first.trim()),
    }
}

/// Whether a scene's feed has anything to show for a commit.
pub fn is_told(commit: &Commit, scene: SceneId) -> bool {
    scene_feed::belongs(commit, scene) && !transcript::lines(&commit.events).is_empty()
}

/// Entries, then a button for those before them.
pub fn page(stretch: &Stretch, seated: &Seated, view: View) -> Markup {
    let (commits, reader) = (&stretch.commits, Reader::of(seated, view));
    let latest = commits.iter().position(|it| is_told(it, reader.scene));
    html! {
        @for (place, commit) in commits.iter().enumerate() { (entry(commit, reader, Some(place) == latest)) }
        @if let Some(through) = stretch.earlier {
            li.earlier { button data-more={ (seated.address.link_at("/earlier", view.at)) "&through=" (through) } { "Earlier" } }
        }
    }
}

/// A commit with nothing to show here is still an entry, so that the script can tell where it has got to.
pub fn entry(commit: &Commit, reader: Reader, is_open: bool) -> Markup {
    let mut lines = match scene_feed::belongs(commit, reader.scene) {
        true => lines(commit),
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
                        span.said { (first.label) " " (first.text) @if let Some(story) = story { i.story { (story) } } }
                        @if has_claim { span.badge { "claim" } }
                        span.struck { "undone" }
                    }
                    @for line in rest { (working(line)) }
                    p.by {
                        (commit.author)
                        @if commit.seat == reader.seat && commit.request_id.starts_with(TYPED) { " typed " code { (commit.line) } }
                        @if reader.may_mend && commit.undone_by == 0 && !commit.line.is_empty() { (mending(commit)) }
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
                // What was accepted is amended where it was claimed.
                @if !commit.line.starts_with("accept") { button.link data-form=(amend.query()) { "Amend…" } }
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
        let drawn = entry(&commit, Reader::default(), false).into_string();
        let (summary, rest) = drawn.split_once("</summary>").unwrap();
        assert!(summary.contains("&lt;b&gt;leaps&lt;/b&gt;"), "{drawn}");
        assert!(!rest.contains("leaps"), "{drawn}");
    }
}
