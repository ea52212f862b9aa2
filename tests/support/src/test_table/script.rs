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
        let mut table = Self::seeded(0);
        table.play_script(script, |told| println!("{told}"));
        for seed in 1..3 {
            Self::seeded(seed).script(script);
        }
        table
    }

    /// Plays every script in a folder, or those whose names or files' names hold `$SCENARIO`.
    /// A file may hold many: each `campaign new NAME` begins one, at an empty table.
    ///
    /// # Panics
    /// If any fails, or there is none.
    pub fn play_every_script(folder: &str) {
        let wanted = std::env::var("SCENARIO").unwrap_or_default();
        let mut scripts = scripts_in(folder);
        scripts.retain(|(name, _)| name.contains(&wanted));
        assert!(!scripts.is_empty(), "no such script in {folder}");
        scripts.retain(|(name, script)| {
            println!("playing {name}");
            std::panic::catch_unwind(|| Self::after(script)).is_err()
        });
        let failed: Vec<_> = scripts.iter().map(|(name, _)| name).collect();
        assert!(failed.is_empty(), "these failed: {failed:#?}");
    }

    /// Runs a script as `longbox run` would, except that each `refuse` must say which it expects.
    ///
    /// # Panics
    /// If a line is refused, or an `expect` or `refuse` fails.
    #[track_caller]
    pub fn script(&mut self, script: &str) {
        self.play_script(script, |_| {});
    }

    #[track_caller]
    fn play_script(&mut self, script: &str, show: fn(&str)) {
        let mut story = String::new();
        for (number, text) in (1..).zip(script.lines()) {
            match self.script_line(text) {
                Ok(told) if told.is_empty() => {}
                Ok(told) => {
                    story = format!("> {}\n{told}", text.trim());
                    show(&story);
                }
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

/// Each script's name, as `FILE` or `FILE/CAMPAIGN`, and its text.
fn scripts_in(folder: &str) -> Vec<(String, String)> {
    let mut scripts = Vec::new();
    for entry in std::fs::read_dir(folder).expect(folder).flatten() {
        let file = entry.file_name().to_string_lossy().into_owned();
        let text = format!("\n{}", std::fs::read_to_string(entry.path()).expect(&file));
        let mut parts = text.split("\ncampaign new ");
        let opening = parts.next().unwrap_or_default();
        scripts.push((file.clone(), opening.trim_start_matches('\n').to_owned()));
        for part in parts {
            let (founding, script) = part.split_once('\n').unwrap_or((part, ""));
            let campaign = founding.split(' ').next().unwrap_or_default();
            scripts.push((format!("{file}/{campaign}"), script.to_owned()));
        }
    }
    scripts.sort();
    scripts
}

fn cause_of(refusal: &Refusal) -> Cause {
    // The API's metadata is a map, in which the last of a key's values stands.
    let rule = refusal.metadata.iter().rfind(|(key, _)| *key == "rule");
    Cause {
        rule: rule.map(|(_, id)| id.clone()),
        reason: Some(refusal.reason),
    }
}
