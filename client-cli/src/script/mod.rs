//! Reading a script's lines as they arrive.

mod lines;

use std::io;
use std::path::Path;

use tokio::fs::File;
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::failure::Failure;
use lines::Lines;

/// Far more than the server takes. It bounds the memory spent on a file that is not a script.
const LONGEST_LINE: usize = 1 << 20;

/// A script that is being read.
pub struct Script {
    name: String,
    /// Absent once it has ended.
    source: Option<Box<dyn AsyncRead + Unpin>>,
    lines: Lines,
}

impl Script {
    /// Opens a file, or standard input for `-`.
    pub async fn open(path: &Path) -> Result<Self, Failure> {
        let (name, source): (_, Box<dyn AsyncRead + Unpin>) = if path == "-" {
            ("standard input".to_owned(), Box::new(tokio::io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path)
                .await
                .map_err(|error| unreadable(&name, &error))?;
            (name, Box::new(file))
        };
        Ok(Self {
            name,
            source: Some(source),
            lines: Lines::default(),
        })
    }

    /// What to call it in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next line, as soon as it is whole.
    pub async fn next_line(&mut self) -> Result<Option<String>, Failure> {
        loop {
            if let Some(line) = self.lines.pop() {
                return Ok(Some(line));
            }
            let Some(source) = &mut self.source else {
                return Ok(None);
            };
            if self.lines.unfinished_bytes() > LONGEST_LINE {
                return Err(unreadable(
                    &self.name,
                    &io::Error::other("a line is over 1 MiB long"),
                ));
            }
            let mut chunk = Vec::with_capacity(8192);
            match source.read_buf(&mut chunk).await {
                Ok(0) => {
                    self.lines.finish();
                    self.source = None;
                }
                Ok(_) => self.lines.push(&chunk),
                Err(error) => return Err(unreadable(&self.name, &error)),
            }
        }
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::failed(format!("Cannot read {name}: {error}."))
        .hint("Give `run` a text file, or - for standard input.")
}
