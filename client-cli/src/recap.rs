//! Commits as a forum post, in which nobody's text can become markup.

use longbox_proto::transcript;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, Role};
use maud::{DOCTYPE, html};

use crate::show::is_hazard;

/// The kinds of markup.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Markup {
    /// For Discord, Reddit, Discourse and the like
    Markdown,
    /// For phpBB and the like
    Bbcode,
    /// A page of its own
    Html,
}

/// A post being written.
pub struct Recap {
    markup: Markup,
    text: String,
}

impl Recap {
    /// Starts with a title.
    pub fn new(markup: Markup, title: &str) -> Self {
        let title = markup.escape(title);
        let text = match markup {
            Markup::Markdown => format!("# {title}\n"),
            Markup::Bbcode => format!("[size=150][b]{title}[/b][/size]\n"),
            Markup::Html => format!(
                "{}\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<h1>{title}</h1>\n",
                DOCTYPE.0
            ),
        };
        Self { markup, text }
    }

    /// Tells a commit: each headline with its working under it. Prompts, undos and seats are no
    /// part of the story.
    pub fn add(&mut self, commit: &Commit) {
        let is_aside = |fact: &Fact| {
            matches!(
                fact,
                Fact::Undone(_) | Fact::SeatGranted(_) | Fact::SeatRevoked(_)
            )
        };
        let events = transcript::played(&commit.events);
        if events
            .iter()
            .filter_map(|event| event.fact.as_ref())
            .any(is_aside)
        {
            return;
        }
        let mut lines = transcript::lines(events);
        lines.retain(|line| line.role != Role::Prompt);
        for passage in lines.chunk_by(|_, next| next.role != Role::Headline) {
            let mut said = passage.iter().map(|line| match line.label.as_str() {
                "" => self.markup.escape(&line.text),
                label => self.markup.escape(&format!("{label}: {}", line.text)),
            });
            let headline = said.next().unwrap_or_default();
            self.text += &self.markup.passage(&headline, &Vec::from_iter(said));
        }
    }

    /// The whole post.
    pub fn finish(self) -> String {
        self.text
    }
}

impl Markup {
    fn passage(self, headline: &str, working: &[String]) -> String {
        let (lead, [open, before, after, close]) = match self {
            Self::Markdown => (format!("\n**{headline}**\n"), ["\n", "- ", "\n", ""]),
            Self::Bbcode => (
                format!("\n[b]{headline}[/b]\n"),
                ["[list]\n", "[*]", "\n", "[/list]\n"],
            ),
            Self::Html => (
                format!("<p><strong>{headline}</strong></p>\n"),
                ["<ul>\n", "<li>", "</li>\n", "</ul>\n"],
            ),
        };
        let items = String::from_iter(working.iter().map(|line| format!("{before}{line}{after}")));
        if working.is_empty() {
            lead
        } else {
            format!("{lead}{open}{items}{close}")
        }
    }

    fn escape(self, text: &str) -> String {
        let text = text.trim().replace(is_hazard, " ");
        let mut escaped = String::new();
        for (place, c) in text.char_indices() {
            let starts_a_tag = || {
                text[place + 1..]
                    .starts_with(|next: char| next.is_alphabetic() || "/*".contains(next))
            };
            match self {
                Self::Html => return html! { (text) }.into_string(),
                Self::Markdown
                    if "\\`*_[]<>#|~&@".contains(c) || place == 0 && "+-".contains(c) =>
                {
                    escaped.extend(['\\', c])
                }
                // BBCode has no escape that every forum knows, but none reads a tag with a gap in it.
                Self::Bbcode if c == '[' && starts_a_tag() => escaped.push_str("[\u{200B}"),
                _ => escaped.push(c),
            }
        }
        escaped
    }
}
