//! What has just happened, in the few lines for which a phone has room.

use longbox_proto::transcript::Line;
use longbox_proto::v1::{Commit, Figure, Role};
use maud::{Markup, html};

use super::{feed, figures};

const MAX_RESULTS: usize = 2;

/// `figures` are the table's, after the commit.
pub fn draw(commit: Option<&Commit>, figures: &[Figure]) -> Markup {
    let lines = commit.map(feed::lines).unwrap_or_default();
    html! {
        section #latest aria-label="What just happened" {
            @if let (Some(commit), Some((first, rest))) = (commit, lines.split_first()) {
                @let results = results(rest, figures);
                p.headline { a href={ "#r" (commit.revision) } { (first.label) " " (first.text) } }
                @for (line, is_down) in results.iter().take(MAX_RESULTS) {
                    p.felled[*is_down] { b { (line.label) } " " (line.text) }
                }
            }
        }
    }
}

/// The lines that say what became of someone, with whether they are down: the fallen first, and then the
/// viewer's own. With none, the last of the working says why not.
fn results<'a>(lines: &'a [Line], figures: &[Figure]) -> Vec<(&'a Line, bool)> {
    let details = || lines.iter().filter(|it| it.role == Role::Detail);
    let about = |line: &'a Line| Some((line, figures.iter().find(|it| it.name == line.label)?));
    let mut named = Vec::from_iter(details().rev().filter_map(about));
    named.sort_by_key(|(_, figure)| (figures::down(figure).is_none(), !figure.yours));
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
