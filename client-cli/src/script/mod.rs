//! Reading a script's lines as they arrive.

mod lines;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tokio::task::spawn_blocking;

use crate::failure::Failure;
use lines::Lines;

/// A script that is being read.
pub struct Script {
    name: String,
    /// Absent once it has ended.
    lines: Option<Lines<Box<dyn Read + Send>>>,
}

impl Script {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, source): (_, Box<dyn Read + Send>) = if path == "-" {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
            (name, Box::new(file))
        };
        let lines = Some(Lines::new(source));
        Ok(Self { name, lines })
    }

    /// What to call it in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next line, as soon as it is whole.
    pub async fn next_line(&mut self) -> Result<Option<String>, Failure> {
        let Some(mut lines) = self.lines.take() else {
            return Ok(None);
        };
        // On another thread, so that the connection is kept up while a pipe is silent.
        let (read, lines) = spawn_blocking(move || (lines.read(), lines))
            .await
            .map_err(|error| unreadable(&self.name, &error.into()))?;
        let line = read.map_err(|error| unreadable(&self.name, &error))?;
        self.lines = line.is_some().then_some(lines);
        Ok(line)
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::failed(format!("Cannot read {name}: {error}."))
        .hint("Give `run` a text file, or - for standard input.")
}
