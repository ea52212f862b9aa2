//! What the rules cannot say of a prompt: its cause, its times and its seats.

use longbox_proto::v1::{Answerer, Prompt, PromptCause, Seat};
use longbox_rules::{CharacterId, PromptId, SceneId, Viewer};

use crate::state::State;
use crate::state::seats::gives_commands;

impl State {
    /// Completes the prompts that a viewer is shown of the scene that the table is turned to.
    pub(super) fn complete_prompts(&self, prompts: &mut [Prompt], viewer: &Viewer) {
        let (cast, scene) = (self.table.cast(), self.table.cast().scene());
        for prompt in prompts {
            if let Some(opening) = self.openings.get(prompt.id) {
                let doer = opening.character.and_then(|who| cast.anywhere(who));
                let doer = doer.filter(|found| viewer.knows_of(found));
                prompt.open_time = Some(opening.time.into());
                prompt.cause = Some(PromptCause {
                    revision: opening.revision,
                    seat: opening.seat,
                    author: opening.author.clone(),
                    character: doer.map_or(0, |found| found.id.0),
                    character_name: doer.map(|found| found.name.clone()).unwrap_or_default(),
                });
            }
            prompt.due_time = self.lasting.clocks.of(scene).and_then(|there| {
                let id = Some(PromptId(prompt.id));
                let clock = there.clocks.iter().find(|it| it.wait.prompt() == id)?;
                Some(self.due_time(there, clock)?.into())
            });
            prompt.answerers = self.answerers(CharacterId(prompt.character), scene, viewer);
        }
    }

    /// It goes by the ties that `seats` shows the viewer, and so gives away no other.
    fn answerers(&self, who: CharacterId, scene: SceneId, viewer: &Viewer) -> Vec<Answerer> {
        let answerer = |seat: &Seat| {
            let theirs = self.viewer_of(&self.listing(seat, viewer).seat?);
            let plays = theirs.characters.contains(&who);
            (plays || theirs.referees(scene)).then_some(Answerer {
                seat: theirs.seat,
                name: theirs.name,
                referee: !plays,
            })
        };
        let seats = self
            .lasting
            .seats
            .iter()
            .filter(|seat| gives_commands(seat));
        let mut answerers = Vec::from_iter(seats.filter_map(answerer));
        answerers.sort_by_key(|it| it.referee);
        answerers
    }
}
