//! A headless Chromium, with a window for each seat.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fantoccini::wd::WindowHandle;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use crate::process::Process;

const FLAGS: &str = "--headless --no-sandbox --disable-gpu --disable-background-networking --disable-component-update";

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Chromium {
    client: Client,
    _driver: Process,
}

impl Chromium {
    pub async fn start() -> Result<Self> {
        let mut driver = Process::start(
            Command::new("chromedriver")
                .arg("--port=0")
                .stdout(Stdio::piped()),
        )?;
        let mut said = BufReader::new(driver.0.stdout.as_mut().context("no output")?)
            .lines()
            .map_while(Result::ok);
        let ready = said
            .find(|line| line.contains("successfully"))
            .context("chromedriver did not start")?;
        let port = ready
            .trim_end_matches('.')
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        let wanted = json!({
            "timeouts": { "script": 120_000 },
            "goog:chromeOptions": { "args": Vec::from_iter(FLAGS.split(' ')) },
        });
        let client = ClientBuilder::new(HttpConnector::new())
            .capabilities(serde_json::from_value(wanted)?)
            .connect(&format!("http://127.0.0.1:{port}"))
            .await?;
        Ok(Self {
            client,
            _driver: driver,
        })
    }

    /// Opens an invitation in a new window, and waits for its table.
    pub async fn open(&self, link: &str, (width, height): (u32, u32)) -> Result<WindowHandle> {
        let window = self.client.new_window(false).await?.handle;
        self.client.switch_to_window(window.clone()).await?;
        self.client.set_window_size(width, height).await?;
        self.client.goto(link).await?;
        // An invitation leads on to another page, and the driver fails whatever it is asked meanwhile.
        let start = Instant::now();
        while let Err(why) = self.client.find(Locator::Id("board")).await {
            ensure!(start.elapsed() < PATIENCE, "the table did not open: {why}");
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(window)
    }

    /// Runs a script that ends by calling its last argument.
    pub async fn run(
        &self,
        window: &WindowHandle,
        script: &str,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        self.client.switch_to_window(window.clone()).await?;
        Ok(self.client.execute_async(script, arguments).await?)
    }

    pub async fn close(self) -> Result<()> {
        Ok(self.client.close().await?)
    }
}
