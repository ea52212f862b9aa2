//! A forum post, in which nobody's text can become markup.

use maud::{DOCTYPE, html};

use crate::text::is_hazard;

/// A paragraph or an item of a list. Either part may be empty.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Comes first, in bold.
    pub strong: String,
    /// Follows with no space between.
    pub plain: String,
}

impl Line {
    pub(crate) fn new(strong: impl Into<String>, plain: impl Into<String>) -> Self {
        let (strong, plain) = (strong.into(), plain.into());
        Self { strong, plain }
    }

    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self::new("", text)
    }
}

/// The kinds of markup.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Markup {
    /// For Discord, Reddit, Discourse and the like
    Markdown,
    /// For phpBB and the like
    Bbcode,
    /// A page of its own
    Html,
}

/// Part of a post.
#[derive(Clone, Debug)]
pub enum Block {
    /// Starts a section.
    Heading(String),
    /// A paragraph.
    Paragraph(Line),
    /// A list, which is never empty.
    List(Vec<Line>),
}

/// A post, in no markup yet.
#[derive(Clone, Debug)]
pub struct Post {
    /// Stands above the rest.
    pub title: String,
    /// The rest.
    pub blocks: Vec<Block>,
}

impl Post {
    pub(super) fn new(title: String) -> Self {
        let blocks = Vec::new();
        Self { title, blocks }
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.to_owned()));
    }

    pub(super) fn paragraph(&mut self, line: &Line) {
        self.blocks.push(Block::Paragraph(line.clone()));
    }

    pub(super) fn list(&mut self, items: &[Line]) {
        if !items.is_empty() {
            self.blocks.push(Block::List(items.to_vec()));
        }
    }

    /// The whole post, with no markup.
    pub fn plain_text(&self) -> String {
        let line = |line: &Line| format!("{}{}", line.strong, line.plain);
        let mut lines = vec![self.title.clone()];
        for block in &self.blocks {
            match block {
                Block::Heading(text) => lines.extend([String::new(), text.clone()]),
                Block::Paragraph(text) => lines.extend([String::new(), line(text)]),
                Block::List(items) => {
                    lines.extend(items.iter().map(|it| format!("- {}", line(it))))
                }
            }
        }
        let safe = lines.iter().map(|line| line.replace(is_hazard, " ") + "\n");
        safe.collect()
    }

    /// The whole post, ready to paste.
    pub fn written_in(&self, markup: Markup) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(text) => markup.heading(text),
            Block::Paragraph(line) => markup.paragraph(line),
            Block::List(items) => markup.list(items),
        });
        [markup.title(&self.title)]
            .into_iter()
            .chain(blocks)
            .collect()
    }
}

impl Markup {
    fn title(self, title: &str) -> String {
        let title = self.escape(title);
        match self {
            Self::Markdown => format!("# {title}\n"),
            Self::Bbcode => format!("[size=150][b]{title}[/b][/size]\n"),
            Self::Html => format!(
                "{}\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<h1>{title}</h1>\n",
                DOCTYPE.0
            ),
        }
    }

    fn heading(self, text: &str) -> String {
        let text = self.escape(text);
        match self {
            Self::Markdown => format!("\n## {text}\n"),
            Self::Bbcode => format!("\n[size=120][b]{text}[/b][/size]\n"),
            Self::Html => format!("<h2>{text}</h2>\n"),
        }
    }

    fn paragraph(self, line: &Line) -> String {
        let text = self.line(line);
        match self {
            Self::Markdown | Self::Bbcode => format!("\n{text}\n"),
            Self::Html => format!("<p>{text}</p>\n"),
        }
    }

    fn list(self, items: &[Line]) -> String {
        let [open, before, after, close] = match self {
            Self::Markdown => ["\n", "- ", "\n", ""],
            Self::Bbcode => ["[list]\n", "[*]", "\n", "[/list]\n"],
            Self::Html => ["<ul>\n", "<li>", "</li>\n", "</ul>\n"],
        };
        let items = items.iter().map(|item| self.line(item));
        let items = String::from_iter(items.map(|item| format!("{before}{item}{after}")));
        format!("{open}{items}{close}")
    }

    pub(crate) fn line(self, Line { strong, plain }: &Line) -> String {
        let gap = if plain.starts_with(' ') { " " } else { "" };
        let (strong, plain) = (self.escape(strong), self.escape(plain));
        match self {
            _ if strong.is_empty() => plain,
            Self::Markdown => format!("**{strong}**{gap}{plain}"),
            Self::Bbcode => format!("[b]{strong}[/b]{gap}{plain}"),
            Self::Html => format!("<strong>{strong}</strong>{gap}{plain}"),
        }
    }

    pub(crate) fn escape(self, text: &str) -> String {
        let text = text.trim().replace(is_hazard, " ");
        let mut escaped = String::new();
        for (place, c) in text.char_indices() {
            let starts_a_tag = || {
                text[place + 1..]
                    .starts_with(|next: char| next.is_alphabetic() || "/*".contains(next))
            };
            // Such as `1.`, which would start a list.
            let ends_a_number = || {
                let (before, after) = (&text[..place], &text[place + 1..]);
                (1..10).contains(&place)
                    && before.bytes().all(|it| it.is_ascii_digit())
                    && (after.is_empty() || after.starts_with(' '))
            };
            match self {
                Self::Html => return html! { (text) }.into_string(),
                Self::Markdown
                    if "\\`*_[]<>#|~&@".contains(c)
                        || place == 0 && "+-=".contains(c)
                        || ".)".contains(c) && ends_a_number() =>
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
