//! The flags that `log` and `watch` share.

use longbox_proto::v1::{Commit, CommitFilter};

use super::scene_labels::SceneLabels;
use crate::failure::Failure;
use crate::options::Format;
use crate::show::{self, Detail};

/// Which commits to show, and how fully.
#[derive(Debug, clap::Args)]
pub struct Selection {
    /// Only commits about this character; may be repeated
    #[arg(long = "character", value_name = "NAME")]
    characters: Vec<String>,
    /// Only commits with an event of this kind, such as rolled; may be repeated
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Only commits given by this seat, or by `admin`; may be repeated
    #[arg(long = "seat", value_name = "SEAT")]
    seats: Vec<String>,
    /// Only commits in this scene; may be repeated
    #[arg(long = "scene", value_name = "SCENE")]
    scenes: Vec<String>,
    /// Only commits that say this, whatever the case
    #[arg(long)]
    text: Option<String>,
    /// Also show who typed what and when, and the bookkeeping events
    #[arg(long)]
    verbose: bool,
}

impl Selection {
    /// The filter for the server to apply.
    pub fn filter(&self) -> CommitFilter {
        CommitFilter {
            characters: self.characters.clone(),
            kinds: self.kinds.clone(),
            seats: self.seats.clone(),
            scenes: self.scenes.clone(),
            text: self.text.clone().unwrap_or_default(),
        }
    }

    /// Prints commits as fully as was asked, saying where the scene changes.
    pub async fn print(
        &self,
        commits: &[Commit],
        format: Format,
        labels: &mut SceneLabels,
    ) -> Result<(), Failure> {
        let detail = if self.verbose {
            Detail::Full
        } else {
            Detail::Story
        };
        let mut printed = 0;
        if format == Format::Readable && self.scenes.len() != 1 {
            for (place, commit) in commits.iter().enumerate() {
                if let Some(name) = labels.change_at(commit).await {
                    show::print_commits(&commits[printed..place], format, detail)?;
                    show::print_scene_label(name)?;
                    printed = place;
                }
            }
        }
        show::print_commits(&commits[printed..], format, detail)
    }
}
