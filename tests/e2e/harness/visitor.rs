//! Someone who uses a page by its own links, buttons and forms, over plain HTTP, and types no line.

use std::sync::atomic::{AtomicU32, Ordering};

use scraper::{ElementRef, Html, Selector};

use super::{Server, assert_has};

/// A seat at the campaign `test`, with a page open.
pub struct Visitor<'a> {
    server: &'a Server,
    cookie: String,
    address: String,
}

fn all<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

fn text(element: ElementRef) -> String {
    Vec::from_iter(String::from_iter(element.text()).split_whitespace()).join(" ")
}

fn attribute(element: ElementRef, name: &str) -> String {
    element.attr(name).unwrap_or_default().to_owned()
}

fn header<'a>(reply: &'a str, name: &str) -> Option<&'a str> {
    (reply.lines()).find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

impl<'a> Visitor<'a> {
    /// `page` is such as `/new`.
    pub fn at(server: &'a Server, token: &str, page: &str) -> Self {
        Self {
            server,
            cookie: format!("cookie: longbox={token}"),
            address: format!("/t/test{page}"),
        }
    }

    #[track_caller]
    fn page(&self) -> Html {
        let reply = self.server.http(&self.address, &[&self.cookie], "");
        assert_has(&reply, &[" 200 "]);
        Html::parse_document(reply.split_once("\r\n\r\n").unwrap().1)
    }

    /// The words on the page as it is now, none of which may be a flag or a backquote.
    #[track_caller]
    pub fn reads(&self) -> String {
        let page = self.page();
        let words = all(page.root_element(), "#screen")[0].text();
        let words = Vec::from_iter(words.flat_map(str::split_whitespace)).join(" ");
        assert!(!words.contains('`') && !words.contains("--"), "{words}");
        words
    }

    #[track_caller]
    pub fn follow(&mut self, label: &str) {
        let page = self.page();
        let mut links = all(page.root_element(), "#screen a").into_iter();
        let Some(link) = links.find(|link| text(*link) == label) else {
            panic!("no link says `{label}` in: {}", self.reads())
        };
        self.address = attribute(link, "href");
    }

    /// The labels of the buttons that give a command.
    pub fn buttons(&self) -> Vec<String> {
        let page = self.page();
        let buttons = all(
            page.root_element(),
            ".parts [data-line] > b, .parts form button.primary",
        );
        buttons.into_iter().map(text).collect()
    }

    /// Presses a button that needs no form.
    #[track_caller]
    pub fn press(&self, label: &str) {
        let page = self.page();
        let one = |selector| all(page.root_element(), selector)[0];
        let mut buttons = all(page.root_element(), ".parts [data-line]").into_iter();
        let Some(button) = buttons.find(|it| text(all(*it, "b")[0]) == label) else {
            panic!("no button says `{label}` among {:?}", self.buttons())
        };
        let fields = [
            ("line", attribute(button, "data-line")),
            ("premise", attribute(one(".parts"), "data-premise")),
            ("drawn", attribute(one("#screen"), "data-drawn")),
        ];
        let reply = self.post(
            "/line",
            fields.map(|(name, value)| (name.to_owned(), value)).into(),
        );
        assert_has(&reply, &[" 200 "]);
    }

    /// Sends the form whose button has a label, and goes wherever it leads. Each answer is a field's
    /// label and what to type, choose or tick there.
    #[track_caller]
    pub fn submit(&mut self, label: &str, answers: &[(&str, &str)]) {
        let reply = self.try_to_submit(label, answers);
        assert_has(&reply, &[" 200 ", "x-longbox-revision"]);
        if let Some(next) = header(&reply, "x-longbox-next") {
            let there = self.server.http(next, &[&self.cookie], "");
            header(&there, "location")
                .unwrap_or(next)
                .clone_into(&mut self.address);
        }
    }

    /// Like [`submit`](Self::submit), but gives the reply, whatever it is.
    #[track_caller]
    pub fn try_to_submit(&self, label: &str, answers: &[(&str, &str)]) -> String {
        let page = self.page();
        let mut forms = all(page.root_element(), ".parts form").into_iter();
        let Some(form) = forms.find(|it| text(all(*it, "button.primary")[0]) == label) else {
            panic!("no form says `{label}` among {:?}", self.buttons())
        };
        let named = |control, value| (attribute(control, "name"), value);
        let hidden = all(form, "[type=hidden]").into_iter();
        let mut fields = Vec::from_iter(hidden.map(|it| named(it, attribute(it, "value"))));
        let mut unused = answers.to_vec();
        for field in all(form, ".field") {
            let asks = text(all(field, "label, legend")[0]);
            let answer = unused
                .extract_if(.., |(it, _)| asks.starts_with(*it))
                .next();
            let control = all(field, "input, select")[0];
            fields.push(named(
                control,
                filled_in(field, control, answer.map(|it| it.1)),
            ));
        }
        assert_eq!(unused, [], "`{label}` asks for no such thing");
        self.post("/form", fields)
    }

    fn post(&self, route: &str, fields: Vec<(String, String)>) -> String {
        static SENT: AtomicU32 = AtomicU32::new(0);
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(fields)
            .append_pair(
                "id",
                &format!("visit-{}", SENT.fetch_add(1, Ordering::Relaxed)),
            )
            .finish();
        let headers = [self.cookie.as_str(), "x-longbox-page: 1"];
        self.server
            .http(&format!("/t/test{route}"), &headers, &body)
    }
}

/// What a browser would send for a field, given an answer or left alone.
#[track_caller]
fn filled_in(field: ElementRef, control: ElementRef, answer: Option<&str>) -> String {
    let options = all(field, "select option, .ticks input");
    let says = |option: ElementRef| match option.value().name() {
        "input" => text(option.parent().and_then(ElementRef::wrap).unwrap()),
        _ => text(option),
    };
    let chosen = match answer {
        Some(typed) if options.is_empty() => return typed.to_owned(),
        Some(answer) => {
            let found = options.iter().find(|it| says(**it).starts_with(answer));
            *found.unwrap_or_else(|| panic!("`{answer}` is no option in: {}", text(field)))
        }
        None if control.attr("type") == Some("checkbox") => {
            return control.attr("checked").map_or("", |_| "on").to_owned();
        }
        None => *(all(field, "[selected]").first().or(options.first())).unwrap_or(&control),
    };
    attribute(chosen, "value")
}
