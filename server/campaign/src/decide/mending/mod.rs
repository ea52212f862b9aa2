//! `amend` and `redo`: deciding earlier commands again, with the dice that they had.
//!
//! The commands are lifted out of the log and decided in turn, and all their events go into one commit.
//! For an amendment that commit is also the undo of the commits that they came from.

mod amending;
mod flags;
mod kept_dice;
mod recalled;
mod reflection;
mod sequence;

use longbox_proto::v1::{Command, Redone, Role};
use longbox_rules::{Dice, Readers, Reason, Refusal, SceneId, Told, Viewer};

use self::sequence::Sequence;
use super::Supplies;
use super::undoing::numbers;
use crate::state::State;

impl State {
    /// The undo that a redo in a scene reverses, and the revisions that it took back, rising.
    pub(super) fn to_redo(&self, author: &Viewer, scene: &str) -> Result<(u64, Vec<u64>), Refusal> {
        let (here, lasting) = (self.table.scene_meant(scene, author)?, &self.lasting);
        let is_here = |scene: SceneId| lasting.renumbering.scenes.now(scene.0) == here.0;
        let undo = lasting.redoable.last(is_here).ok_or_else(|| {
            Refusal::new(
                Reason::NothingToRedo,
                "There is nothing to redo.",
                "`redo` follows an `undo` in the same scene.",
            )
        })?;
        let undone = lasting.undone.iter().filter(|(_, by)| **by == undo);
        Ok((undo, undone.map(|(revision, _)| *revision).collect()))
    }

    pub(super) fn redo(
        &self,
        author: &Viewer,
        command: &Command,
        supplies: &Supplies,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Told>, Refusal> {
        self.referee_there(author, &command.scene, "redo")?;
        if !command.dice.is_empty() || command.force || !command.respond.is_empty() {
            return Err(Refusal::new(
                Reason::BadUsage,
                "`redo` brings commands back as they were.",
                "Leave out --dice, --respond and --force; `amend` can give them afterwards.",
            ));
        }
        super::refuse_end_turn(command)?;
        let (undo, revisions) = self.to_redo(author, &command.scene)?;
        let entries = supplies.past.entries()?;
        self.may_mend(author, &entries)?;
        let sequence = Sequence {
            start: self.clone(),
            commands: self.recall(&entries)?,
            supplies,
            mender: author,
        };
        let way_on = |_: &recalled::Recalled| {
            "Put that right first, or give the commands afresh.".to_owned()
        };
        (sequence.rehearse()).map_err(|failure| sequence.refusal(failure, way_on))?;
        let text = format!("{} redoes {}", author.name, numbers(&revisions));
        let redone = Told::new(Readers::Everyone, Redone { undo }, Role::Headline, text);
        sequence.perform(redone, dice)
    }
}
