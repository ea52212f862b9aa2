//! A forum post, in which nobody's text can become markup.

use maud::{DOCTYPE, html};

use crate::show::is_hazard;

/// A paragraph or an item of a list. Either part may be empty.
#[derive(Default)]
pub struct Line {
    /// Comes first, in bold.
    pub strong: String,
    /// Follows with no space between.
    pub plain: String,
}

impl Line {
    pub fn new(strong: impl Into<String>, plain: impl Into<String>) -> Self {
        let (strong, plain) = (strong.into(), plain.into());
        Self { strong, plain }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new("", text)
    }
}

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
pub struct Post {
    markup: Markup,
    text: String,
}

impl Post {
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

    /// Starts a section.
    pub fn heading(&mut self, text: &str) {
        let text = self.markup.escape(text);
        self.text += &match self.markup {
            Markup::Markdown => format!("\n## {text}\n"),
            Markup::Bbcode => format!("\n[size=120][b]{text}[/b][/size]\n"),
            Markup::Html => format!("<h2>{text}</h2>\n"),
        };
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, line: &Line) {
        let text = self.markup.line(line);
        self.text += &match self.markup {
            Markup::Markdown | Markup::Bbcode => format!("\n{text}\n"),
            Markup::Html => format!("<p>{text}</p>\n"),
        };
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, items: &[Line]) {
        let [open, before, after, close] = match self.markup {
            _ if items.is_empty() => return,
            Markup::Markdown => ["\n", "- ", "\n", ""],
            Markup::Bbcode => ["[list]\n", "[*]", "\n", "[/list]\n"],
            Markup::Html => ["<ul>\n", "<li>", "</li>\n", "</ul>\n"],
        };
        let items = items.iter().map(|item| self.markup.line(item));
        let items = String::from_iter(items.map(|item| format!("{before}{item}{after}")));
        self.text += &format!("{open}{items}{close}");
    }

    /// The whole post.
    pub fn finish(self) -> String {
        self.text
    }
}

impl Markup {
    fn line(self, Line { strong, plain }: &Line) -> String {
        let gap = if plain.starts_with(' ') { " " } else { "" };
        let (strong, plain) = (self.escape(strong), self.escape(plain));
        match self {
            _ if strong.is_empty() => plain,
            Self::Markdown => format!("**{strong}**{gap}{plain}"),
            Self::Bbcode => format!("[b]{strong}[/b]{gap}{plain}"),
            Self::Html => format!("<strong>{strong}</strong>{gap}{plain}"),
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
