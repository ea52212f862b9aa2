//! Fetching from the web table, as a browser that is signed in.

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

#[derive(Clone)]
pub struct Browser {
    address: String,
    cookie: String,
}

impl Browser {
    pub async fn sign_in(url: &str, token: &str) -> Result<Self> {
        let mut browser = Self {
            address: url.trim_start_matches("http://").to_owned(),
            cookie: String::new(),
        };
        let reply = browser
            .send("POST /session", &format!("token={token}"))
            .await?;
        let cookie = reply
            .lines()
            .find_map(|line| line.strip_prefix("set-cookie: ")?.split(';').next());
        browser.cookie = cookie.context("no cookie was set")?.to_owned();
        Ok(browser)
    }

    pub async fn get(&self, path: &str) -> Result<String> {
        self.send(&format!("GET {path}"), "").await
    }

    /// Presses a button on the table at `path`, and gives the revision that it made.
    pub async fn press(&self, path: &str, line: &str) -> Result<u64> {
        let reply = self
            .send(&format!("POST {path}/line"), &format!("id=&line={line}"))
            .await?;
        number_after(&reply, "x-longbox-revision: ").context("nothing was logged")
    }

    /// Opens the table at `path`, and its stream.
    pub async fn follow(&self, path: &str) -> Result<Following> {
        let drawn = number_after(&self.get(path).await?, BOARD).context("no board")?;
        let stream = self
            .ask(&format!("GET {path}/live?after={drawn}&board={drawn}"), "")
            .await?;
        Ok(Following(BufReader::with_capacity(1 << 18, stream)))
    }

    async fn send(&self, what: &str, form: &str) -> Result<String> {
        let mut reply = String::new();
        self.ask(what, form)
            .await?
            .read_to_string(&mut reply)
            .await?;
        ensure!(reply.starts_with("HTTP/1.0 2"), "{what}: {reply}");
        Ok(reply)
    }

    async fn ask(&self, what: &str, form: &str) -> Result<TcpStream> {
        let (Self { address, cookie }, length) = (self, form.len());
        let request = format!(
            "{what} HTTP/1.0\r\ncookie: {cookie}\r\nx-longbox-page: 1\r\ncontent-type: application/x-www-form-urlencoded\r\ncontent-length: {length}\r\n\r\n{form}"
        );
        let mut stream = TcpStream::connect(address).await?;
        stream.write_all(request.as_bytes()).await?;
        Ok(stream)
    }
}

/// What comes before the revision that a board was drawn for.
const BOARD: &str = "id=\"board\" data-drawn=\"";

/// A page's stream of events.
pub struct Following(BufReader<TcpStream>);

impl Following {
    /// Reads on until the whole of a board as late as `revision` has come.
    pub async fn until_board(&mut self, revision: u64) -> Result<()> {
        let mut line = String::new();
        while number_after(&line, BOARD) < Some(revision) {
            line.clear();
            ensure!(self.0.read_line(&mut line).await? > 0, "the stream ended");
        }
        Ok(())
    }
}

fn number_after(text: &str, mark: &str) -> Option<u64> {
    let (_, rest) = text.split_once(mark)?;
    rest.split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
