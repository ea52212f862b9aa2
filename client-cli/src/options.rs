//! The flags that work with every verb, table lines included.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

/// How replies are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people.
    Readable,
    /// The outcome alone.
    Quiet,
    /// Protobuf's JSON mapping, a message to a line.
    Json,
}

/// The flags that work with every verb.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Flags for any verb")]
pub struct Options {
    /// The server, as HOST:PORT [env: LONGBOX_SERVER]
    #[arg(long, global = true, value_name = "ADDRESS")]
    pub server: Option<String>,
    /// Your token for that server [env: LONGBOX_TOKEN]
    #[arg(long, global = true, allow_hyphen_values = true)]
    pub token: Option<String>,
    /// The campaign to use [env: LONGBOX_CAMPAIGN]
    #[arg(long, global = true, value_name = "NAME")]
    pub campaign: Option<String>,
    /// Print replies as JSON, one a line
    #[arg(long, global = true, conflicts_with = "quiet")]
    json: bool,
    /// Print only the outcome
    #[arg(long, global = true)]
    quiet: bool,
    /// Name a command, so that it counts once however often it is sent
    #[arg(long, global = true, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub request_id: Option<String>,
    /// Refuse a command unless the campaign is at this revision
    #[arg(long, global = true, value_name = "REV", value_parser = revision)]
    pub expect_revision: Option<u64>,
}

impl Options {
    /// How to print replies.
    pub fn format(&self) -> Format {
        match (self.json, self.quiet) {
            (true, _) => Format::Json,
            (_, true) => Format::Quiet,
            _ => Format::Readable,
        }
    }

    /// Takes the format of `outer`, unless these options ask for one.
    pub fn inherit_format(&mut self, outer: &Self) {
        if self.format() == Format::Readable {
            (self.json, self.quiet) = (outer.json, outer.quiet);
        }
    }
}

/// Reads a revision as it is typed or as it is printed: `12` or `#12`.
pub fn revision(text: &str) -> Result<u64, &'static str> {
    let number = text.strip_prefix('#').unwrap_or(text);
    number.parse().map_err(|_| "a revision is a whole number")
}
