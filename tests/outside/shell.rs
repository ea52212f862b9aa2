//! `longbox play`, in a real terminal.

use std::process::Command;

use tempfile::TempDir;

use crate::eventually;
use crate::harness::*;

/// A tmux of its own, which is killed when dropped.
struct Terminal {
    /// Holds the socket. A killed tmux listens a little longer, so no socket is used twice.
    folder: TempDir,
}

impl Terminal {
    fn play(server: &Server) -> Self {
        let terminal = Self {
            folder: TempDir::new().unwrap(),
        };
        let (home, program) = (
            server.home.path().display(),
            env!("CARGO_BIN_EXE_longbox-under-test"),
        );
        let line = format!(
            "env -i TERM=xterm HOME='{home}' LONGBOX_SERVER={} LONGBOX_TOKEN={ADMIN} '{program}' play; echo left with $?; cat",
            server.url
        );
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            "120",
            "-y",
            "200",
            "sh",
            "-c",
            &line,
        ]);
        terminal
    }

    fn tmux(&self, words: &[&str]) -> String {
        let ran = Command::new("tmux")
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.folder.path().join("tmux"))
            .args(words)
            .output();
        let ran = ran.expect("tmux is installed");
        String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap()
    }

    /// Waits until the last line ends with `text`, and gives the screen.
    async fn ends_with(&self, text: &str) -> String {
        eventually(
            text,
            async || self.tmux(&["capture-pane", "-p"]),
            |screen| screen.trim_end().ends_with(text),
        )
        .await
    }

    /// Presses keys, and then does as [`ends_with`](Self::ends_with).
    async fn press(&self, keys: &[&str], then: &str) -> String {
        self.tmux(&[&["send-keys"], keys].concat());
        self.ends_with(then).await
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[tokio::test]
async fn the_shell_asks_before_a_large_undo() {
    let server = Server::with_cast();
    server.script("roll d6").ok();
    let terminal = Terminal::play(&server);
    terminal.ends_with("test ›").await;
    let question = "Take them back? y or n (Enter keeps them)";
    let screen = terminal.press(&["undo --to 1", "Enter"], question).await;
    assert_has(&screen, &["4 commands, from #2 (Stalker"]);
    terminal.press(&["Enter"], "test ›").await;
    server.script("expect revision 5").ok();
    terminal.press(&["undo 4", "Enter"], question).await;
    terminal.press(&["y", "Enter"], "test ›").await;
    server.script("expect revision 6").ok();
}

#[tokio::test]
async fn a_fight_is_played_in_the_shell_through_a_restart() {
    let mut server = Server::with_cast();
    let terminal = Terminal::play(&server);
    terminal.ends_with("test ›").await;
    terminal
        .press(&["fight start --dice 8,3", "Enter"], "Round 1 · Stalker ›")
        .await;
    terminal.press(&["atta", "Tab"], "› attack").await;
    terminal.press(&["sta", "Tab"], "› attack Stalker").await;

    server.script("note a siren wails --public").ok();
    let shows = async |text: &str| {
        eventually(
            text,
            async || terminal.tmux(&["capture-pane", "-p"]),
            |screen| screen.contains(text),
        )
        .await
    };
    shows("#6 admin notes: a siren wails\nRound 1 · Stalker › attack Stalker").await;

    let screen = terminal
        .press(&["Ironclad --dice 12", "Enter"], "waiting for Ironclad ›")
        .await;
    assert!(screen.contains("[1] dodge"), "{screen}");
    terminal.press(&["1"], "Round 1 · Stalker ›").await;
    assert!(
        server
            .longbox(&["log", "--last", "1"])
            .ok()
            .contains("dodge")
    );

    server.kill();
    terminal.ends_with("reconnecting… ›").await;
    server.restart_in_place();
    server.script("undo 2").ok();
    shows("Reconnected.").await;
    shows("#9 ").await;

    terminal
        .press(
            &["physical-dice", "Enter"],
            "You roll the dice.\nRound 1 · Stalker ›",
        )
        .await;
    let asked = |dice: &str| format!("{dice}? (Enter has the server roll)");
    terminal
        .press(
            &["attack Stalker Thug1", "Enter"],
            &asked("1d20 for strike"),
        )
        .await;
    terminal
        .press(&["14", "Enter"], &asked("2d6 for HTC"))
        .await;
    terminal.tmux(&["send-keys", "6 7", "Enter"]);
    shows("cannot show 7").await;
    terminal.ends_with(&asked("2d6 for HTC")).await;
    terminal
        .press(&["6 5", "Enter"], &asked("1d6 for HTK"))
        .await;
    terminal
        .press(&["2", "Enter"], &asked("1d20 for footing"))
        .await;
    terminal.press(&["Enter"], "Stalker ›").await;
    terminal
        .press(&["get Thug1 htc", "Enter"], "\n7\nRound 1 · Stalker ›")
        .await;
    let screen = terminal.press(&["C-d"], "left with 0").await;
    assert_eq!(screen.matches("a siren wails").count(), 1, "{screen}");

    drop(terminal);
    let again = Terminal::play(&server);
    again.ends_with("Stalker ›").await;
    again.press(&["Up", "Up"], "› attack Stalker Thug1").await;
}
