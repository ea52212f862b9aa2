//! The two programs, as processes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use longbox_proto::line;
use longbox_proto::refuse::Refuse;
use tempfile::TempDir;

pub const ADMIN: &str = "admin-token-for-tests";

/// A server that is killed when dropped.
pub struct Server {
    pub process: Child,
    /// What it prints after `listening on`.
    pub stdout: BufReader<ChildStdout>,
    /// Such as `http://127.0.0.1:41234`.
    pub url: String,
    /// Holds the data folder, and stands in for the user's home.
    pub home: TempDir,
    /// A line of `sh` that runs the server's program and flags as `"$@"`; empty for none. It holds
    /// from the next start.
    pub wrapper: String,
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(flags: &[&str]) -> Self {
        Self::start_in("", flags)
    }

    pub fn start_in(wrapper: &str, flags: &[&str]) -> Self {
        let home = TempDir::new().unwrap();
        let (process, stdout, url) =
            launch(&home, wrapper, "127.0.0.1:0", flags).expect("the server starts");
        Self {
            wrapper: wrapper.to_owned(),
            process,
            stdout,
            url,
            home,
        }
    }

    /// A server with one empty Golden Heroes campaign, `test`.
    pub fn with_campaign() -> Self {
        Self::with_game("golden-heroes")
    }

    pub fn with_game(game: &str) -> Self {
        let server = Self::start();
        server
            .longbox(&["campaign", "new", "test", "--game", game])
            .ok();
        server
    }

    pub fn data(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// What it has logged, over all its starts.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("server.log")).unwrap()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Sends a signal such as `TERM`, and waits for the exit. Windows has none, so there it is killed.
    pub fn stop(&mut self, signal: &str) -> ExitStatus {
        if cfg!(windows) {
            self.kill();
        } else {
            send_signal(&self.process, signal);
        }
        self.process.wait().unwrap()
    }

    /// Kills it if it is running, and starts it on the same folder and a new port.
    pub fn restart(&mut self) {
        self.restart_with(&[]);
    }

    pub fn restart_with(&mut self, flags: &[&str]) {
        self.kill();
        (self.process, self.stdout, self.url) =
            launch(&self.home, &self.wrapper, "127.0.0.1:0", flags).expect("the server starts");
    }

    /// Like `restart`, on the same port, for a client that is to find it again.
    pub fn restart_in_place(&mut self) {
        self.restart_in_place_with(&[]);
    }

    pub fn restart_in_place_with(&mut self, flags: &[&str]) {
        self.kill();
        let address = self.url.trim_start_matches("http://").to_owned();
        // Another test's connection may have been given the port for a moment.
        let launched = (0..100).find_map(|_| launch(&self.home, &self.wrapper, &address, flags));
        (self.process, self.stdout, self.url) = launched.expect("the server starts");
    }

    /// The CLI, set up to reach this server as the admin and to keep out of the real home folder.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = program(env!("CARGO_BIN_EXE_longbox-under-test"), &self.home);
        command
            .args(words)
            .env("LONGBOX_SERVER", &self.url)
            .env("LONGBOX_TOKEN", ADMIN);
        command
    }

    pub fn longbox(&self, words: &[&str]) -> Ran {
        Ran::from(&mut self.command(words), b"")
    }

    /// `longbox run -`.
    #[track_caller]
    pub fn script(&self, script: &str) -> Ran {
        for text in script.lines() {
            if let Ok([verb, rest @ ..]) = line::split_script(text).as_deref()
                && verb == "refuse"
            {
                let says_which = !Refuse::read(rest).unwrap().expected.is_any();
                assert!(says_which, "give --rule or --reason in `{text}`");
            }
        }
        self.users_script(script)
    }

    /// The same for a script as a user may write it, where a `refuse` need not say which it expects.
    pub fn users_script(&self, script: &str) -> Ran {
        Ran::from(&mut self.command(&["run", "-"]), script.as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn send_signal(process: &Child, signal: &str) {
    let line = format!("kill -s {signal} {}", process.id());
    assert!(
        Command::new("sh")
            .args(["-c", &line])
            .status()
            .unwrap()
            .success()
    );
}

/// The server program, with no flags yet.
pub fn server_command(home: &TempDir) -> Command {
    program(env!("CARGO_BIN_EXE_longbox-server-under-test"), home)
}

/// A program that has none of our variables, and takes `home` for the user's folder.
pub fn program(path: &str, home: &TempDir) -> Command {
    let mut command = Command::new(path);
    command
        .env_clear()
        .env("HOME", home.path())
        .env("TZ", "UTC")
        .current_dir(home.path());
    if cfg!(windows) {
        // Windows takes the user's folders from no variable, and its sockets need `SystemRoot`.
        command
            .env("LONGBOX_CONFIG_DIR", home.path().join("config"))
            .env("TMP", std::env::temp_dir())
            .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    }
    command
}

fn launch(
    home: &TempDir,
    wrapper: &str,
    address: &str,
    flags: &[&str],
) -> Option<(Child, BufReader<ChildStdout>, String)> {
    let log = std::fs::File::options()
        .create(true)
        .append(true)
        .open(home.path().join("server.log"));
    let mut command = server_command(home);
    if !wrapper.is_empty() {
        let server = command.get_program().to_owned();
        command = program("/bin/sh", home);
        command.args(["-c", wrapper, "sh"]).arg(server);
    }
    let mut process = command
        .args(["--listen", address, "--data", "data"])
        .args(flags)
        .env("LONGBOX_ADMIN_TOKEN", ADMIN)
        .env("LONGBOX_LOG", "info,longbox=debug")
        .stdout(Stdio::piped())
        .stderr(log.unwrap())
        .spawn()
        .unwrap();
    let (mut stdout, mut ready) = (
        BufReader::new(process.stdout.take().unwrap()),
        String::new(),
    );
    stdout.read_line(&mut ready).unwrap();
    match ready.trim_end().strip_prefix("listening on ") {
        Some(url) => Some((process, stdout, url.to_owned())),
        None => {
            process.wait().unwrap();
            eprintln!(
                "{}",
                std::fs::read_to_string(home.path().join("server.log")).unwrap()
            );
            None
        }
    }
}

/// A finished run of a program.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn from(command: &mut Command, input: &[u8]) -> Self {
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = piped.spawn().unwrap();
        let mut stdin = process.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A program that stops early does not read the rest.
            scope.spawn(move || stdin.write_all(input));
            process.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Its standard output, having exited with 0.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Its standard error, having exited with `code`.
    #[track_caller]
    pub fn fails(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

impl Server {
    /// The token of a new seat.
    pub fn invite(&self, words: &[&str]) -> String {
        self.longbox(&[&["invite", "--quiet"], words].concat())
            .ok()
            .trim()
            .to_owned()
    }

    pub fn longbox_as(&self, token: &str, words: &[&str]) -> Ran {
        Ran::from(self.command(words).env("LONGBOX_TOKEN", token), b"")
    }

    /// `longbox-server` with these words, in the same home folder.
    pub fn offline(&self, words: &[&str]) -> Ran {
        Ran::from(server_command(&self.home).args(words), b"")
    }

    /// The whole response to a plain HTTP request. An empty `form` makes it a GET.
    pub fn http(&self, path: &str, headers: &[&str], form: &str) -> String {
        String::from_utf8(self.http_bytes(path, headers, form)).unwrap()
    }

    /// The same, for a response that may not be text.
    pub fn http_bytes(&self, path: &str, headers: &[&str], form: &str) -> Vec<u8> {
        let mut stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        let (method, length) = (if form.is_empty() { "GET" } else { "POST" }, form.len());
        let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
        let request = format!(
            "{method} {path} HTTP/1.0\r\n{headers}content-type: application/x-www-form-urlencoded\r\ncontent-length: {length}\r\n\r\n{form}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        response
    }

    /// Saves a file in the folder where the CLI runs.
    pub fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.home.path().join(name), contents).unwrap();
    }
}

/// Waits for something that happens in the background.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &[&str]) {
    for part in unwanted {
        assert!(!text.contains(part), "`{part}` is in:\n{text}");
    }
}
