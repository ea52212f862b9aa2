//! Keeping a scene's own referee to their scenes.
//!
//! They are given a referee's powers for one command at a time, so whatever does not ask for those
//! powers here treats them as a player.

use std::borrow::Cow;

use longbox_proto::v1::Command;
use longbox_proto::v1::command::Action;

use super::is_campaign_wide;
use crate::{CharacterId, Decided, Game, SceneId, Table, Told, Viewer};

/// Follows "Only a referee of the whole campaign can".
pub(super) const REACH_ELSEWHERE: &str = "do that outside your scenes";

/// Refuses a scene's referee what is for the campaign's alone, wherever it is given.
pub(super) fn within_their_rank<G: Game>(referee: &Viewer, command: &Command) -> Decided {
    let is_the_campaigns =
        || matches!(command.action, Some(Action::NewScene(_))) || is_campaign_wide::<G>(command);
    match !referee.is_head_referee() && is_the_campaigns() {
        true => Err(referee.outranked("do that")),
        false => Ok(()),
    }
}

impl<G: Game> Table<G> {
    /// An author, with the powers that they have for a command that runs in this scene.
    pub(super) fn empowered<'a>(&self, author: &'a Viewer, command: &Command) -> Cow<'a, Viewer> {
        match (&command.action, author.scenes.first()) {
            (Some(Action::UseScene(_)), _) => Cow::Borrowed(author),
            // These work on the scenes that they name, and ask for each.
            (
                Some(
                    Action::OpenScene(_)
                    | Action::CloseScene(_)
                    | Action::SendCharacters(_)
                    | Action::HideCharacters(_),
                ),
                Some(&own),
            ) => author.at(own),
            _ => author.at(self.scene()),
        }
    }

    /// Refuses events that a scene's referee would bring about elsewhere, whichever command it is. They
    /// may bench their own people. This is the table from before the command.
    pub(super) fn confine(&self, author: &Viewer, told: &[Told]) -> Decided {
        if !author.referee || author.is_head_referee() {
            return Ok(());
        }
        let was_theirs = |&who: &u32| {
            (self.cast.anywhere(CharacterId(who))).is_some_and(|it| author.referees(it.scene))
        };
        let is_allowed =
            |told: &Told| match (SceneId(told.event.scene_id), &told.event.characters[..]) {
                (SceneId::BENCH, about @ [_, ..]) => about.iter().all(was_theirs),
                (scene, _) => author.referees(scene),
            };
        match told.iter().all(is_allowed) {
            true => Ok(()),
            false => Err(author.outranked(REACH_ELSEWHERE)),
        }
    }
}
