//! What a button takes for granted.
//!
//! A button says which revision it was drawn for, and which part of the table it rests on. A press
//! that arrives at a later revision still counts if that part is as it was, so a busy table refuses
//! only the presses that have really been overtaken. Only the seat's own views are compared, so a
//! refusal tells it nothing new.

use std::fmt;

use longbox_proto::map::v1::Map;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{ListCommitsRequest, Prompt, Sheet, Table};
use longbox_rules::{Reason, Refusal};
use serde::Deserialize;

use crate::table::Seated;
use crate::table::View;
use crate::table::scene_feed;

/// The part of the table that must not have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Premise {
    /// Nothing at all has been logged.
    Log,
    /// Whether there is a fight.
    Fight,
    /// The turn has not been moved on.
    Turn,
    /// This prompt is open, with the same options.
    Prompt(u32),
    /// This character's sheet, and the part of the round.
    Character(u32),
    /// The same, and everything on the map, since that decides range, cover and who is caught.
    Aim(u32),
    /// The map's size, picture, walls and doors, or that there is no map.
    Walls,
}

impl fmt::Display for Premise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Log => f.write_str("log"),
            Self::Fight => f.write_str("fight"),
            Self::Turn => f.write_str("turn"),
            Self::Prompt(id) => write!(f, "prompt-{id}"),
            Self::Character(id) => write!(f, "character-{id}"),
            Self::Aim(id) => write!(f, "aim-{id}"),
            Self::Walls => f.write_str("walls"),
        }
    }
}

impl TryFrom<String> for Premise {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (kind, id) = text.split_once('-').unwrap_or((&text, ""));
        match (kind, id.parse()) {
            ("log", _) => Ok(Self::Log),
            ("fight", _) => Ok(Self::Fight),
            ("turn", _) => Ok(Self::Turn),
            ("prompt", Ok(id)) => Ok(Self::Prompt(id)),
            ("character", Ok(id)) => Ok(Self::Character(id)),
            ("aim", Ok(id)) => Ok(Self::Aim(id)),
            ("walls", _) => Ok(Self::Walls),
            _ => Err("give log, fight, turn, walls, prompt-ID, character-ID or aim-ID"),
        }
    }
}

impl Premise {
    /// Whether what held at revision `then` still holds at the later revision `now`.
    pub async fn holds(self, seated: &Seated, then: u64, now: u64) -> Result<bool, Refusal> {
        let (before, after) = (table(seated, then).await?, table(seated, now).await?);
        let same_phase = (before.round, &before.phase) == (after.round, &after.phase);
        let same_sheet = |id| async move {
            Ok::<_, Refusal>(sheet(seated, id, then).await? == sheet(seated, id, now).await?)
        };
        Ok(match self {
            Self::Log => false,
            Self::Fight => (before.round > 0) == (after.round > 0),
            // Where all declare at once, those who may act dwindle while the turn stays.
            Self::Turn => {
                same_phase
                    && acting(&after).all(|id| acting(&before).any(|earlier| earlier == id))
                    && !next_was_given(seated, then, now).await?
            }
            Self::Prompt(id) => prompt(&before, id) == prompt(&after, id),
            Self::Character(id) => same_phase && same_sheet(id).await?,
            Self::Aim(id) => {
                same_phase
                    && same_sheet(id).await?
                    && layout(seated, then).await? == layout(seated, now).await?
            }
            Self::Walls => {
                let bare =
                    |map: Option<Map>| map.map(|it| (it.width, it.depth, it.walls, it.picture));
                bare(layout(seated, then).await?) == bare(layout(seated, now).await?)
            }
        })
    }

    /// What a press is told when this no longer holds.
    pub fn too_late(self) -> Refusal {
        let what = match self {
            Self::Log => "something else was logged first",
            Self::Fight => "the fight has already begun or ended",
            Self::Turn => "the turn has already moved on",
            Self::Prompt(_) => "that prompt has been answered, or has changed",
            Self::Character(_) => "things have moved on for that character",
            Self::Aim(_) => "things have moved on for that character, or on the map",
            Self::Walls => "the map has changed",
        };
        Refusal::new(
            Reason::StaleRevision,
            format!("Too late: {what}."),
            "Your press did nothing. See what has happened, and choose again.",
        )
    }
}

fn acting(table: &Table) -> impl Iterator<Item = u32> {
    let acting = table.figures.iter().filter(|figure| figure.acting);
    acting.map(|figure| figure.id)
}

fn prompt(table: &Table, id: u32) -> Option<&Prompt> {
    table.prompts.iter().find(|prompt| prompt.id == id)
}

async fn table(seated: &Seated, revision: u64) -> Result<Table, Refusal> {
    let viewpoint = View::at(revision).viewpoint(seated);
    seated.campaign.table(&seated.caller, viewpoint).await
}

/// The map, without its revision or whose turn it is.
async fn layout(seated: &Seated, revision: u64) -> Result<Option<Map>, Refusal> {
    let mut map = View::at(revision).map(seated).await?;
    if let Some(map) = &mut map {
        map.revision = 0;
        map.pieces.iter_mut().for_each(|piece| piece.acting = false);
    }
    Ok(map)
}

/// Without its revision; `None` once the character has left, or is out of sight.
async fn sheet(seated: &Seated, id: u32, revision: u64) -> Result<Option<Sheet>, Refusal> {
    let (name, viewpoint) = (format!("@{id}"), View::at(revision).viewpoint(seated));
    match seated
        .campaign
        .sheet(&seated.caller, &name, viewpoint)
        .await
    {
        Ok(sheet) => Ok(Some(Sheet {
            revision: 0,
            ..sheet
        })),
        Err(refusal)
            if matches!(
                refusal.reason,
                Reason::UnknownCharacter | Reason::OtherScene
            ) =>
        {
            Ok(None)
        }
        Err(refusal) => Err(refusal),
    }
}

/// A `next` may leave the order looking as it did. More than a page of commits is taken to hold one.
async fn next_was_given(seated: &Seated, after: u64, through: u64) -> Result<bool, Refusal> {
    let request = ListCommitsRequest {
        after_revision: after,
        through_revision: through,
        page_size: u32::MAX,
        filter: seated.address.scene.and_then(scene_feed::filter),
        ..Default::default()
    };
    let page = seated.campaign.commits(&seated.caller, request).await?;
    let mut commands = page.commits.iter().flat_map(|commit| &commit.command);
    Ok(!page.next_page_token.is_empty()
        || commands.any(|command| matches!(command.action, Some(Action::Next(_)))))
}

#[cfg(test)]
mod tests {
    use super::Premise::{self, *};

    #[test]
    fn a_premise_reads_back_as_it_is_written() {
        for premise in [Log, Fight, Turn, Prompt(3), Character(12), Aim(4), Walls] {
            assert_eq!(Premise::try_from(premise.to_string()), Ok(premise));
        }
        for unknown in ["", "prompt", "character-Mira", "round-1"] {
            assert!(Premise::try_from(unknown.to_owned()).is_err(), "{unknown}");
        }
    }
}
