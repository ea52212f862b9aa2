//! The manual's pages, and the links that lead to them from each screen.

use maud::{Markup, html};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

/// The page that lists the others.
pub const INDEX: &str = "README.md";

/// Where the server has a file of the manual, such as `golden-heroes/fighting.md`.
pub fn address(file: &str) -> String {
    match file {
        INDEX => "/help".to_owned(),
        _ => format!("/help/{}", file.trim_end_matches(".md")),
    }
}

/// `topic` is a page's name and any anchor, such as `web-affairs#invitations`. It opens beside the table, since
/// leaving that would lose a half-filled form.
pub fn link(topic: &str, text: &str) -> Markup {
    html! { a.help href={ "/help/" (topic) } target="_blank" { (text) } }
}

/// Its first heading.
pub fn title(markdown: &str) -> &str {
    let first = markdown.lines().next().unwrap_or_default();
    first.trim_start_matches("# ")
}

/// Markdown goes through `maud` like any other text, and not through a writer of raw HTML.
pub fn page(file: &str, markdown: &str) -> Markup {
    let mut reader = Reader {
        file,
        events: Parser::new_ext(markdown, Options::ENABLE_TABLES),
        words: String::new(),
        in_table_head: false,
    };
    reader.content()
}

struct Reader<'a> {
    file: &'a str,
    events: Parser<'a>,
    /// All the text so far, from which a heading takes its anchor and a picture its description.
    words: String,
    in_table_head: bool,
}

impl Reader<'_> {
    /// All that is left of the element that is open.
    fn content(&mut self) -> Markup {
        let mut parts = Vec::new();
        while let Some(event) = self.events.next() {
            parts.push(match event {
                Event::Start(tag) => self.element(tag),
                Event::End(_) => break,
                Event::Code(text) => html! { code { (self.noted(&text)) } },
                // The only way to break a line in a table's cell.
                Event::InlineHtml(tag) if &*tag == "<br>" => html! { br; },
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    html! { (self.noted(&text)) }
                }
                _ => html! { (self.noted("\n")) },
            });
        }
        html! { @for part in parts { (part) } }
    }

    fn noted<'t>(&mut self, text: &'t str) -> &'t str {
        self.words.push_str(text);
        text
    }

    fn element(&mut self, tag: Tag) -> Markup {
        match tag {
            Tag::TableHead => self.in_table_head = true,
            Tag::TableRow => self.in_table_head = false,
            _ => {}
        }
        let start = self.words.len();
        let content = self.content();
        let words = &self.words[start..];
        html! {
            @match tag {
                Tag::Heading { level: HeadingLevel::H1, .. } => h1 #(anchor(words)) { (content) },
                Tag::Heading { level: HeadingLevel::H2, .. } => h2 #(anchor(words)) { (content) },
                Tag::Heading { .. } => h3 #(anchor(words)) { (content) },
                Tag::Paragraph => p { (content) },
                Tag::Strong => strong { (content) },
                Tag::Emphasis => em { (content) },
                Tag::List(Some(first)) => ol start=(first) { (content) },
                Tag::List(None) => ul { (content) },
                Tag::Item => li { (content) },
                // What may scroll sideways takes the focus, so that a keyboard can scroll it.
                Tag::CodeBlock(_) => pre tabindex="0" { code { (content) } },
                Tag::Table(_) => table tabindex="0" { (content) },
                Tag::TableHead | Tag::TableRow => tr { (content) },
                Tag::TableCell if self.in_table_head => th { (content) },
                Tag::TableCell => td { (content) },
                Tag::Image { dest_url, .. } => img src=[served(self.file, &dest_url)] alt=(words);,
                Tag::Link { dest_url, .. } => @match served(self.file, &dest_url) {
                    Some(address) => a href=(address) { (content) },
                    None => span.in-the-source title="This comes with longbox’s source code" { (content) },
                },
                _ => (content),
            }
        }
    }
}

/// The same as GitHub gives a heading, so that one link works in both places.
fn anchor(heading: &str) -> String {
    let words = heading.to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

/// The address of what a link in `file` leads to, if the server has that.
fn served(file: &str, link: &str) -> Option<String> {
    let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    if path.is_empty() || path.contains("://") {
        return Some(link.to_owned());
    }
    let mut steps = Vec::from_iter(file.split('/'));
    steps.pop();
    for step in path.split('/') {
        if step == ".." {
            steps.pop()?;
        } else {
            steps.push(step);
        }
    }
    let target = steps.join("/");
    let pages = longbox_manual::PAGES.iter().map(|it| it.0);
    let mut files = pages.chain(longbox_manual::PICTURES.iter().map(|it| it.0));
    (files.any(|it| it == target)).then(|| address(&target) + anchor)
}
