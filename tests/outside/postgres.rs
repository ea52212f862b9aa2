//! A PostgreSQL for one test.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::*;

/// An instance of its own, which is stopped when dropped.
pub struct Postgres {
    folder: TempDir,
    pub url: String,
}

impl Postgres {
    pub fn start() -> Self {
        let mut postgres = Self {
            folder: TempDir::new().unwrap(),
            url: String::new(),
        };
        postgres.url = postgres.control("start").ok().trim().to_owned();
        postgres
    }

    pub fn control(&self, verb: &str) -> Ran {
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/postgres"));
        Ran::from(script.arg(verb).arg(self.folder.path()), b"")
    }

    /// What the statements print.
    #[track_caller]
    pub fn sql(&self, statements: &str) -> String {
        let mut psql = Command::new("psql");
        psql.args(["--no-psqlrc", "--quiet", "--tuples-only", "--no-align"])
            .args(["--set=ON_ERROR_STOP=1", &self.url]);
        Ran::from(&mut psql, statements.as_bytes())
            .ok()
            .trim()
            .to_owned()
    }

    /// Its own files.
    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Takes the copy that [`fail_over`](Self::fail_over) goes to.
    pub fn copy(&self) {
        self.control("stop").ok();
        copy_folder(&self.data(), &self.folder.path().join("copy"));
        self.control("start").ok();
    }

    /// Starts the copy at the same address. A replica is promoted; a plain copy keeps its timeline.
    pub fn fail_over(&self, as_replica: bool) {
        self.control("stop").ok();
        fs::remove_dir_all(self.data()).unwrap();
        fs::rename(self.folder.path().join("copy"), self.data()).unwrap();
        if as_replica {
            fs::write(self.data().join("standby.signal"), "").unwrap();
        }
        self.control("start").ok();
        if as_replica {
            assert_eq!(self.sql("SELECT pg_promote()"), "t");
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.control("stop");
    }
}
