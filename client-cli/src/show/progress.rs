//! A progress bar on standard error, which only a terminal is shown.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that clears itself when dropped.
#[derive(Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    /// An empty bar.
    pub fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
        let bar = ProgressBar::no_length()
            .with_message(doing)
            .with_finish(ProgressFinish::AndClear);
        Self(bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())))
    }

    /// `done` of `total` is done.
    pub fn set(&self, done: u64, total: u64) {
        self.0.update(|state| state.set_len(total));
        self.0.set_position(done);
    }
}
