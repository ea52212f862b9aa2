//! What has just happened, in the few lines for which a phone has room.

use std::cmp::Reverse;

use longbox_proto::transcript::Line;
use longbox_proto::v1::{Commit, Event, Figure, Role};
use longbox_rules::SceneId;
use maud::{Markup, html};

use super::{feed, figures};

const MAX_RESULTS: usize = 2;

/// A longer name is cut short, to leave room for what happened.
const MAX_NAME: usize = 16;

/// Whether a commit is news to the players of a scene, as its seats and settings are not.
pub fn is_news(commit: &Commit, scene: SceneId) -> bool {
    let is_housekeeping = |it: &Event| {
        ["seat_granted", "setting_changed", "campaign_created"].contains(&it.kind.as_str())
    };
    feed::is_told(commit, scene) && !commit.events.iter().any(is_housekeeping)
}

/// `figures` are the table's, after the commit.
pub fn draw(commit: Option<&Commit>, figures: &[Figure]) -> Markup {
    let lines = commit.map(feed::lines).unwrap_or_default();
    // Of several deeds, as in a volley, the one that matters most, or else the last.
    let deeds = Vec::from_iter(lines.chunk_by(|_, next| next.role != Role::Headline));
    let weight = |deed: &&&[Line]| {
        deed.iter()
            .filter_map(|line| about(line, figures))
            .map(importance)
            .max()
    };
    html! {
        section #latest aria-label="What just happened" {
            @if let (Some(commit), Some([first, rest @ ..])) = (commit, deeds.iter().max_by_key(weight).copied()) {
                p.headline {
                    a href={ "#r" (commit.revision) } {
                        @if deeds.len() > 1 { small { "1 of " (deeds.len()) ": " } }
                        (shortened(&first.label, figures)) " " (shortened(&first.text, figures))
                    }
                }
                @for (line, is_down) in results(rest, figures).into_iter().take(MAX_RESULTS) {
                    p.felled[is_down] { b { (shortened(&line.label, figures)) } " " (line.text) }
                }
            }
        }
    }
}

fn shortened(text: &str, figures: &[Figure]) -> String {
    let long = figures
        .iter()
        .map(|it| &it.name)
        .filter(|name| name.chars().count() > MAX_NAME);
    long.fold(text.to_owned(), |text, name| {
        text.replace(
            name,
            &String::from_iter(name.chars().take(MAX_NAME - 2).chain(['…'])),
        )
    })
}

/// Whom a line of working says what became of.
fn about<'a>(line: &Line, figures: &'a [Figure]) -> Option<&'a Figure> {
    figures
        .iter()
        .find(|it| line.role == Role::Detail && it.name == line.label)
}

fn importance(figure: &Figure) -> (bool, bool) {
    (figures::down(figure).is_some(), figure.yours)
}

/// The lines that say what became of someone, with whether they are down: the fallen first, and then the
/// viewer's own. With none, the last of the working says why not.
fn results<'a>(lines: &'a [Line], figures: &[Figure]) -> Vec<(&'a Line, bool)> {
    let details = || lines.iter().filter(|it| it.role == Role::Detail);
    let mut named = Vec::from_iter(
        lines
            .iter()
            .rev()
            .filter_map(|line| Some((line, about(line, figures)?))),
    );
    named.sort_by_key(|(_, figure)| Reverse(importance(figure)));
    let mut results = Vec::from_iter(
        named
            .iter()
            .map(|(line, figure)| (*line, figures::down(figure).is_some())),
    );
    let last = details()
        .next_back()
        .filter(|last| results.iter().all(|(line, _)| line != last));
    results.extend(last.map(|line| (line, false)));
    results
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::Condition;

    use super::*;

    #[test]
    fn the_fallen_come_before_ones_own_and_those_before_the_rest() {
        let figure = |name: &str, yours, condition: &str| Figure {
            name: name.to_owned(),
            yours,
            conditions: vec![Condition {
                name: condition.to_owned(),
                ..Condition::default()
            }],
            ..Figure::default()
        };
        let figures = [
            figure("Ogre", false, "dead"),
            figure("Mira", true, "prone"),
            figure("Tom", false, "prone"),
        ];
        let lines = ["strike", "Ogre", "Mira", "Tom"].map(|label| Line {
            role: Role::Detail,
            label: label.to_owned(),
            text: String::new(),
        });
        let order = Vec::from_iter(
            results(&lines, &figures)
                .iter()
                .map(|(line, down)| (line.label.as_str(), *down)),
        );
        assert_eq!(order, [("Ogre", true), ("Mira", false), ("Tom", false)]);
    }
}
