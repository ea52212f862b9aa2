//! Fetching from the web table, as a browser that is signed in.

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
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

    async fn send(&self, what: &str, form: &str) -> Result<String> {
        let (Self { address, cookie }, length) = (self, form.len());
        let request = format!(
            "{what} HTTP/1.0\r\ncookie: {cookie}\r\nx-longbox-page: 1\r\ncontent-type: application/x-www-form-urlencoded\r\ncontent-length: {length}\r\n\r\n{form}"
        );
        let (mut stream, mut reply) = (TcpStream::connect(address).await?, String::new());
        stream.write_all(request.as_bytes()).await?;
        stream.read_to_string(&mut reply).await?;
        ensure!(reply.starts_with("HTTP/1.0 2"), "{what}: {reply}");
        Ok(reply)
    }
}
