//! A commit, with its working.

use anstyle::Style;
use longbox_proto::transcript;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, Event, Role};

use super::{Page, Text, lists, style};

const LABEL_GAP: usize = 3;

/// What stands before a commit's first line.
pub fn number(commit: &Commit) -> String {
    match commit.revision {
        // A preview.
        0 => "? ".to_owned(),
        revision => format!("#{revision} "),
    }
}

/// Lays out a commit.
pub fn draw(page: &mut Page, commit: &Commit) {
    let number = number(commit);
    let indent = number.len();
    let lines = transcript::lines(&commit.events);
    if lines.is_empty() {
        page.line(Text::new(
            style::FAINT,
            format!("{number}(nothing to show)"),
        ));
    }

    let label = |line: &transcript::Line| Text::new(style::LABEL, &line.label);
    let details = lines.iter().filter(|line| line.role == Role::Detail);
    let labels = match details.map(|line| label(line).width()).max() {
        None | Some(0) => 0,
        Some(widest) => widest + LABEL_GAP,
    };
    let undone = format!("(undone by #{}) ", commit.undone_by);
    // In the same order as the prompts' lines.
    let mut prompts = told_as(Role::Prompt, commit);
    for (index, line) in lines.iter().enumerate() {
        let margin = match line.role {
            _ if index == 0 => Text::new(style::NOTABLE, number.trim_end()).padded(indent),
            // At the margin, only a commit's number starts with `#`.
            Role::Footer | Role::Prompt if !line.text.starts_with('#') => Text::default(),
            _ => Text::spaces(indent),
        };
        let (lead, style) = match line.role {
            Role::Detail => (margin.then(&label(line).padded(labels)), style::PLAIN),
            Role::Headline => (margin, style::STRONG),
            Role::Prompt => (margin, style::WAITING),
            _ => (margin, style::PLAIN),
        };
        if commit.undone_by != 0 {
            // Said in words too, for a pipe or a terminal that cannot strike text through.
            let lead = lead.and(
                style::NOTABLE,
                if index == 0 { undone.as_str() } else { "" },
            );
            paragraph(page, &lead, indent, style::STRUCK, &line.text);
            continue;
        }
        paragraph(page, &lead, indent, style, &line.text);
        if line.role == Role::Prompt
            && let Some(Fact::PromptOffered(offer)) =
                prompts.next().and_then(|event| event.fact.as_ref())
        {
            lists::prompt_options(page, indent, &offer.options);
        }
    }
}

/// Text with line breaks of its own goes on behind a rule, where it cannot pass for anything else.
fn paragraph(page: &mut Page, lead: &Text, indent: usize, style: Style, text: &str) {
    let hang = Text::spaces(lead.width().max(indent));
    let rule = hang.clone().and(style::FAINT, "│ ");
    for (index, line) in text.lines().enumerate() {
        let (lead, hang) = if index == 0 {
            (lead, &hang)
        } else {
            (&rule, &rule)
        };
        page.wrap(lead, hang, &Text::new(style, line));
    }
}

/// The events that have words, and this role.
pub fn told_as(role: Role, commit: &Commit) -> impl Iterator<Item = &Event> {
    (commit.events.iter()).filter(move |event| event.role() == role && !event.text.is_empty())
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::{PromptOffered, PromptOption};

    use super::*;

    fn event(role: Role, label: &str, text: &str) -> Event {
        Event {
            role: role.into(),
            label: label.to_owned(),
            text: text.to_owned(),
            ..Event::default()
        }
    }

    fn shown(width: Option<usize>, events: &[Event]) -> String {
        let commit = Commit {
            revision: 6,
            events: events.to_vec(),
            ..Commit::default()
        };
        Page::plain(width, |page| draw(page, &commit))
    }

    #[test]
    fn details_line_up_under_the_headline() {
        let events = [
            event(Role::Headline, "", "Stalker punches Thug1 (frame 1 of 3)"),
            event(Role::Footer, "", "Stalker has 2 frames left."),
            event(Role::Detail, "strike", "14 + WC 2 = 16, needs 12: hit"),
            event(
                Role::Detail,
                "鉄人",
                "HTC 20 → 7, staggered; pushed back 4 m",
            ),
        ];
        let expected = "\
#6 Stalker punches Thug1 (frame 1 of 3)
   strike   14 + WC 2 = 16, needs 12: hit
   鉄人     HTC 20 → 7, staggered; pushed
            back 4 m
Stalker has 2 frames left.
";
        assert_eq!(shown(Some(44), &events), expected);
    }

    #[test]
    fn each_prompt_is_followed_by_its_own_options() {
        let options = vec![PromptOption {
            name: "dodge".to_owned(),
            description: "1 frame".to_owned(),
            ..PromptOption::default()
        }];
        let offer = PromptOffered {
            options,
            ..PromptOffered::default()
        };
        let events = [
            event(Role::Prompt, "", "Waiting for Ogre."),
            Event {
                fact: Some(offer.into()),
                ..event(Role::Prompt, "", "Mira is hit.")
            },
        ];
        assert_eq!(
            shown(None, &events),
            "#6 Waiting for Ogre.\nMira is hit.\n   dodge  1 frame\n"
        );
    }

    #[test]
    fn no_text_can_pass_for_another_commit() {
        let events = [
            event(Role::Headline, "", "Note: hello\r\n#7 Mira dies"),
            event(Role::Footer, "", "#8 has the turn."),
        ];
        assert_eq!(
            shown(None, &events),
            "#6 Note: hello\n   │ #7 Mira dies\n   #8 has the turn.\n"
        );
    }

    #[test]
    fn a_commit_with_nothing_visible_is_one_line() {
        let events = [event(Role::Bookkeeping, "", "1d6 [2]")];
        assert_eq!(shown(None, &events), "#6 (nothing to show)\n");
    }
}
