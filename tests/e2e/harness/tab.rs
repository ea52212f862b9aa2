//! A browser's requests, with no browser.

use std::cell::Cell;
use std::io::{Read, Write};
use std::net::TcpStream;

use scraper::{Html, Selector};

use super::server::{Server, assert_has};

/// Sends what the page and its script would.
pub struct Tab<'a> {
    server: &'a Server,
    /// Sent with every request.
    pub headers: Vec<String>,
    forms_sent: Cell<u32>,
}

impl Server {
    /// One that holds a token, or with an empty one none.
    pub fn tab(&self, token: &str) -> Tab<'_> {
        let headers = vec![
            format!("cookie: longbox={token}"),
            format!("origin: {}", self.url),
        ];
        Tab {
            server: self,
            headers,
            forms_sent: Cell::new(0),
        }
    }
}

impl Tab<'_> {
    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.0"), b"")
    }

    /// It gets a fresh id, unless the fields give one.
    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let start = format!(
            "POST {path} HTTP/1.0\r\nx-longbox-page: 1\r\ncontent-type: application/x-www-form-urlencoded"
        );
        self.send(&start, self.encoded(fields).as_bytes())
    }

    /// A form with a file. It states the file's size, unless the fields give one.
    pub fn upload(&self, path: &str, fields: &[(&str, &str)], file: &[u8]) -> Answer {
        let mut query = self.encoded(fields);
        if fields.iter().all(|(name, _)| *name != "size") {
            query += &format!("&size={}", file.len());
        }
        self.send(
            &format!("POST {path}?{query} HTTP/1.0\r\nx-longbox-page: 1"),
            file,
        )
    }

    fn encoded(&self, fields: &[(&str, &str)]) -> String {
        let mut form = form_urlencoded::Serializer::new(String::new());
        if fields.iter().all(|(name, _)| *name != "id") {
            self.forms_sent.update(|count| count + 1);
            form.append_pair("id", &format!("pressed-{}", self.forms_sent.get()));
        }
        form.extend_pairs(fields).finish()
    }

    fn send(&self, start: &str, body: &[u8]) -> Answer {
        let port = self.server.url.rsplit(':').next().unwrap();
        let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        let (headers, length) = (self.headers.join("\r\n"), body.len());
        let head = format!("{start}\r\n{headers}\r\ncontent-length: {length}\r\n\r\n");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let gap = bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        let body = bytes.split_off(gap + 4);
        Answer {
            head: String::from_utf8(bytes).unwrap(),
            body,
        }
    }
}

pub struct Answer {
    /// The status line and the headers.
    pub head: String,
    pub body: Vec<u8>,
}

impl Answer {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(
            self.head.contains(" 200 "),
            "{}{}",
            self.head,
            self.source()
        );
        self
    }

    /// It has this status, and says all of these in words that need no command line.
    #[track_caller]
    pub fn refused(self, status: u16, wanted: &[&str]) -> Self {
        let whole = format!("{}{}", self.head, self.source());
        assert_has(&whole, &[&format!(" {status} ")]);
        assert_has(&self.plain_text(), wanted);
        self
    }

    pub fn source(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// What it shows, which has no flag and no backquote.
    #[track_caller]
    pub fn plain_text(&self) -> String {
        let text = self.texts("html").concat();
        assert!(!text.contains('`') && !text.contains("--"), "{text}");
        text
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        let (page, selector) = (
            Html::parse_document(&self.source()),
            Selector::parse(selector).unwrap(),
        );
        page.select(&selector)
            .map(|it| it.text().collect())
            .collect()
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let (page, selector) = (
            Html::parse_document(&self.source()),
            Selector::parse(selector).unwrap(),
        );
        page.select(&selector)
            .map(|it| it.attr(name).unwrap().to_owned())
            .collect()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        (self.head.lines()).find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The field beside which a refusal is to be shown.
    pub fn field(&self) -> String {
        self.attributes("[data-parameter]", "data-parameter")
            .concat()
    }
}
