//! Starting each kind of browser, through its WebDriver.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    /// Chromium as a touch screen of 360 by 640, set to dark.
    Phone,
    Firefox,
    WebKit,
}

impl Engine {
    /// Its driver, in a process group of its own, and the port that it will listen on.
    pub fn driver(self, home: &Path) -> (Child, u16) {
        let start = |program: &str, flags: &[&str]| {
            let mut command = Command::new(program);
            command
                .args(flags)
                .env("HOME", home)
                .env("TMPDIR", home)
                .process_group(0);
            let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
            started.unwrap_or_else(|why| panic!("{program} is not installed: {why}"))
        };
        match self {
            Self::Chromium | Self::Phone => {
                announced("successfully", || start("chromedriver", &["--port=0"]))
            }
            Self::Firefox => announced("Listening", || {
                start("geckodriver", &["--port=0", "--websocket-port=0"])
            }),
            // It cannot pick a port, and has no headless mode.
            Self::WebKit => {
                let port = TcpListener::bind("127.0.0.1:0")
                    .unwrap()
                    .local_addr()
                    .unwrap()
                    .port();
                let flags = [
                    "--auto-servernum",
                    "WebKitWebDriver",
                    &format!("--port={port}"),
                ];
                (start("xvfb-run", &flags), port)
            }
        }
    }

    pub fn capabilities(self, home: &Path) -> Value {
        // A test of TLS makes its own certificate.
        let mut wanted = json!({ "acceptInsecureCerts": true, "timeouts": { "pageLoad": 60_000, "script": 120_000 } });
        match self {
            Self::Firefox => wanted["moz:firefoxOptions"] = json!({ "args": ["-headless"] }),
            Self::WebKit => {}
            Self::Chromium | Self::Phone => {
                let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --window-size=1280,1000";
                let mut flags = Vec::from_iter(flags.split(' ').map(str::to_owned));
                flags.push(format!(
                    "--user-data-dir={}",
                    home.join("profile").display()
                ));
                flags.push(format!(
                    "--blink-settings=preferredColorScheme={}",
                    u8::from(self == Self::Chromium)
                ));
                // Chromium will not start as root with its sandbox on.
                if home.metadata().unwrap().uid() == 0 {
                    flags.push("--no-sandbox".to_owned());
                }
                wanted["goog:chromeOptions"] = json!({ "args": flags });
            }
        }
        if self == Self::Phone {
            let screen =
                json!({ "deviceMetrics": { "width": 360, "height": 640, "pixelRatio": 1 } });
            wanted["goog:chromeOptions"]["mobileEmulation"] = screen;
        }
        wanted
    }
}

/// Starts a driver that picks its own port, and names it at the end of the line that has `announcement`.
fn announced(announcement: &str, start: impl Fn() -> Child) -> (Child, u16) {
    // chromedriver picks a port that is free for IPv6, and exits if another test has it for IPv4.
    for _ in 0..5 {
        let mut driver = start();
        let mut said = BufReader::new(driver.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        let Some(ready) = said.find(|line| line.contains(announcement)) else {
            driver.wait().unwrap();
            continue;
        };
        // Or it would stop once the pipe was full.
        std::thread::spawn(move || said.count());
        let port = ready.trim_end_matches('.').rsplit([' ', ':']).next();
        return (driver, port.unwrap().parse().unwrap());
    }
    panic!("the browser's driver exits before it listens")
}
