//! A browser, driven through WebDriver.

use std::net::TcpStream;
use std::process::{Child, Command};

use fantoccini::wd::WindowHandle;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use tempfile::TempDir;

use crate::engines::Engine;
use crate::eventually;
use crate::harness::Server;

/// Keeps all that the server sends to the page's script.
const WIRETAP: &str = r#"
    window.received = [];
    const text = Response.prototype.text;
    Response.prototype.text = async function () { const body = await text.call(this); received.push(body); return body; };
    const listen = EventSource.prototype.addEventListener;
    EventSource.prototype.addEventListener = function (name, handle) {
        listen.call(this, name, (event) => { received.push(event.data); handle(event); });
    };
"#;

/// Invites a seat, and gives its link at `origin`, which is the server's or a proxy's.
pub fn invitation(server: &Server, origin: &str, seat: &[&str]) -> String {
    format!("{origin}/#{}", server.invite(seat))
}

pub fn revision(server: &Server) -> u64 {
    let printed = server.longbox(&["get", "revision"]).ok();
    printed.trim().parse().unwrap()
}

/// A browser with a profile of its own, which is killed when dropped.
pub struct Browser {
    pub page: Client,
    driver: Child,
    _profile: TempDir,
}

impl Browser {
    /// Opens a link that leads to a table.
    pub async fn open(link: &str) -> Self {
        let browser = Self::start().await;
        browser.page.goto(link).await.unwrap();
        browser.shows("#board", "").await;
        browser.run(WIRETAP).await;
        // Reopens the stream, through the wiretap.
        browser
            .run("window.dispatchEvent(new Event('online'))")
            .await;
        browser
    }

    pub async fn start() -> Self {
        Self::start_in(Engine::Chromium).await
    }

    pub async fn start_in(engine: Engine) -> Self {
        let profile = TempDir::new().unwrap();
        let (driver, port) = engine.driver(profile.path());
        let listens = async || TcpStream::connect(("127.0.0.1", port)).is_ok().to_string();
        eventually("the driver", listens, |seen| seen == "true").await;
        let capabilities = serde_json::from_value(engine.capabilities(profile.path())).unwrap();
        let page = ClientBuilder::new(HttpConnector::new())
            .capabilities(capabilities)
            .connect(&format!("http://127.0.0.1:{port}"))
            .await
            .unwrap();
        Self {
            page,
            driver,
            _profile: profile,
        }
    }

    /// Goes to a link in a new window, and gives the window that it has left.
    pub async fn open_another(&self, link: &str) -> WindowHandle {
        let left = self.page.window().await.unwrap();
        let new = self.page.new_window(false).await.unwrap();
        self.switch_to(&new.handle).await;
        self.page.goto(link).await.unwrap();
        left
    }

    pub async fn switch_to(&self, window: &WindowHandle) {
        self.page.switch_to_window(window.clone()).await.unwrap();
    }

    pub async fn run(&self, script: &str) -> String {
        let value = self
            .page
            .execute(script, Vec::new())
            .await
            .unwrap_or_default();
        value.as_str().unwrap_or_default().to_owned()
    }

    /// Waits until an element that `selector` picks has `text`.
    pub async fn shows(&self, selector: &str, text: &str) {
        let script = format!(
            "return [...document.querySelectorAll({selector:?})].map(found => found.textContent + '\\n').join('')"
        );
        eventually(
            &format!("{text} in {selector}"),
            async || self.run(&script).await,
            |seen| !seen.is_empty() && seen.contains(text),
        )
        .await;
    }

    /// Waits until `selector` picks nothing.
    pub async fn lacks(&self, selector: &str) {
        let script = format!("return document.querySelector({selector:?})?.outerHTML ?? 'none'");
        let look = async || self.run(&script).await;
        eventually(&format!("no {selector}"), look, |seen| seen == "none").await;
    }

    /// Waits until the board is that of a revision.
    pub async fn reaches(&self, revision: u64) {
        self.shows(
            &format!(":is(#board, #screen)[data-drawn='{revision}']"),
            "",
        )
        .await;
    }

    /// Types a line and sends it.
    pub async fn send(&self, line: &str) {
        self.press("#line", &format!("{line}\n")).await;
    }

    /// Returns once all that the page was sending has its answer, since lines go in order.
    pub async fn has_sent_all(&self) {
        self.send("get round").await;
        self.shows("#reply > p > b", "").await;
    }

    /// Clicks as a person would, once it can be seen. The board may be swapped under the pointer.
    pub async fn click(&self, selector: &str) {
        let click = async || {
            let clicked = async { self.page.find(Locator::Css(selector)).await?.click().await };
            clicked
                .await
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default()
        };
        eventually(selector, click, str::is_empty).await;
    }

    pub async fn press(&self, selector: &str, keys: &str) {
        self.page
            .find(Locator::Css(selector))
            .await
            .unwrap()
            .send_keys(keys)
            .await
            .unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = Command::new("sh")
            .args(["-c", &format!("kill -s KILL -- -{}", self.driver.id())])
            .status();
        let _ = self.driver.wait();
    }
}
