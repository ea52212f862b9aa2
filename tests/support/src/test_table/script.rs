//! Playing a script, with its `expect` and `refuse` checks, at a test table.

use longbox_proto::line;
use longbox_proto::refuse::{Cause, Refuse};
use longbox_rules::{Game, Refusal, Viewer};

use super::{Played, TestTable};

impl<G: Game> TestTable<G> {
    /// The table after a script.
    ///
    /// The script is run under several seeds, so an `expect` cannot pass on the server's dice.
    ///
    /// # Panics
    /// If a line is refused, or an `expect` or `refuse` fails.
    #[track_caller]
    pub fn after(script: &str) -> Self {
        for seed in 1..3 {
            Self::seeded(seed).script(script);
        }
        let mut table = Self::seeded(0);
        table.script(script);
        table
    }

    /// Plays every script in a folder, or those whose names hold `$SCENARIO`.
    ///
    /// # Panics
    /// If any fails, or there is none.
    pub fn play_every_script(folder: &str) {
        let wanted = std::env::var("SCENARIO").unwrap_or_default();
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let named = entries.filter(|entry| entry.file_name().to_string_lossy().contains(&wanted));
        let mut scripts: Vec<_> = named.map(|entry| entry.path()).collect();
        assert!(!scripts.is_empty(), "no scripts in {folder}");
        scripts.sort();
        scripts.retain(|path| {
            println!("playing {}", path.display());
            let script = std::fs::read_to_string(path);
            !script.is_ok_and(|script| std::panic::catch_unwind(|| Self::after(&script)).is_ok())
        });
        assert!(scripts.is_empty(), "these failed: {scripts:#?}");
    }

    /// Runs a script as `longbox run` would, except that each `refuse` must say which it expects.
    ///
    /// # Panics
    /// If a line is refused, or an `expect` or `refuse` fails.
    #[track_caller]
    pub fn script(&mut self, script: &str) {
        let mut story = String::new();
        for (number, text) in (1..).zip(script.lines()) {
            match self.script_line(text) {
                Ok(told) if told.is_empty() => {}
                Ok(told) => story = format!("> {}\n{told}", text.trim()),
                Err(failure) => panic!("line {number}: {}\n{failure}\nafter\n{story}", text.trim()),
            }
        }
    }

    /// What the line told, or why the script must stop.
    fn script_line(&mut self, text: &str) -> Result<String, String> {
        let words = line::split_script(text).map_err(|open| open.to_string())?;
        let checked = match words.split_first() {
            None => Ok(()),
            Some((verb, [question @ .., value])) if verb == "expect" => {
                self.check_value(question, value)
            }
            Some((verb, rest)) if verb == "refuse" => self.check_refusal(rest),
            Some(_) => {
                let played = self.try_words(&words).map_err(|no| no.to_string())?;
                return Ok(played.text());
            }
        };
        checked.map(|()| String::new())
    }

    fn check_value(&mut self, question: &[String], expected: &str) -> Result<(), String> {
        let get = [&["get".to_owned()], question].concat();
        let found = self.try_words(&get).map_err(|no| no.to_string())?.outcome;
        if found == expected {
            return Ok(());
        }
        Err(format!("Expected `{expected}`, but found `{found}`."))
    }

    fn check_refusal(&mut self, words: &[String]) -> Result<(), String> {
        let Refuse { expected, line } = Refuse::read(words).map_err(|bad| bad.to_string())?;
        if let Some(flag) = line.first().filter(|word| word.starts_with("--")) {
            return Err(format!("`refuse` takes --rule and --reason, not {flag}."));
        }
        let refusal = match self.try_words(line) {
            Err(refusal) => refusal,
            Ok(played) => {
                let told = played.text();
                return Err(format!(
                    "Expected {expected}, but the line was accepted:\n{told}"
                ));
            }
        };
        let found = cause_of(&refusal);
        if expected.is_any() {
            // A typo is refused too, so such a check would prove nothing.
            Err(format!(
                "Say which refusal is expected, with --rule or --reason. This is {found}: {refusal}"
            ))
        } else if expected.is_met_by(&found) {
            Ok(())
        } else {
            Err(format!("Expected {expected}, but got {found}: {refusal}"))
        }
    }

    fn try_words(&mut self, words: &[String]) -> Result<Played, Refusal> {
        self.try_as(&Viewer::admin(), &line::join(words))
    }
}

fn cause_of(refusal: &Refusal) -> Cause {
    // The API's metadata is a map, in which the last of a key's values stands.
    let rule = refusal.metadata.iter().rfind(|(key, _)| *key == "rule");
    Cause {
        rule: rule.map(|(_, id)| id.clone()),
        reason: Some(refusal.reason),
    }
}
