//! How a command would begin, without giving it.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, Event, RemoveCharacter, Role, Viewpoint};
use longbox_rules::{AnyTable, Refusal, Viewer};

use crate::heavy::checkpoint;
use crate::state::State;
use crate::{Caller, Campaign, faults};

/// The label of the working that a map supplies.
const MAP: &str = "map";

/// A command's headline and what the map would supply, or the refusal that it would meet.
pub type Preview = Result<Vec<Event>, Refusal>;

impl Campaign {
    /// A preview of each line, as if it alone were given now in `scene`. Nothing is logged.
    pub async fn previews(
        &self,
        caller: &Caller,
        lines: Vec<String>,
        scene: &str,
    ) -> Result<Vec<Preview>, Refusal> {
        let scene = scene.to_owned();
        let read = async move |campaign: &Self, caller: &Caller| {
            let viewpoint = Viewpoint {
                scene: scene.clone(),
                ..Viewpoint::default()
            };
            let (state, viewer) = campaign.look(caller, Some(viewpoint)).await?;
            let known = faults::contained(|| as_known_to(&state, &viewer))?;
            let preview = |line: &str| {
                let command = Command {
                    scene: scene.clone(),
                    ..state.rules.language.read_command(line)?
                };
                let decide =
                    |table: &dyn AnyTable| faults::contained(|| table.rehearse(&viewer, &command));
                // No refusal depends on a secret, but what happens may: a move stops at a hidden foe.
                let told = decide(&*state.table)?;
                Ok(opening(viewer.sift(&match &known {
                    Some(known) => decide(&**known).unwrap_or_default(),
                    None => told,
                })))
            };
            (lines.iter())
                .map(|line| checkpoint().map(|()| preview(line)))
                .collect()
        };
        self.heavy(caller, read).await
    }
}

/// The table without those in its scene whom `viewer` does not know of; `None` if there are none.
fn as_known_to(state: &State, viewer: &Viewer) -> Result<Option<Box<dyn AnyTable>>, Refusal> {
    let mut known = None;
    for unknown in state.table.cast().iter().filter(|it| !viewer.knows_of(it)) {
        checkpoint()?;
        let table = known.get_or_insert_with(|| state.table.boxed_clone());
        // A follower leaves with their master.
        if table.cast().get(unknown.id).is_none() {
            continue;
        }
        let character = format!("@{}", unknown.id.0);
        let removal = Command {
            action: Some(RemoveCharacter { character }.into()),
            ..Command::default()
        };
        let removed = table.rehearse(&Viewer::admin(), &removal);
        // The referee's refusal would name them.
        for told in removed.map_err(|_| faults::internal())? {
            table.evolve(&told.event);
        }
    }
    Ok(known)
}

/// What follows a roll would be a guess, and what follows a second headline is another's doing.
fn opening(events: Vec<Event>) -> Vec<Event> {
    let mut headlines = 0;
    (events.into_iter())
        .take_while(|event| {
            headlines += usize::from(event.role() == Role::Headline);
            headlines < 2 && !matches!(event.fact, Some(Fact::Rolled(_)))
        })
        .filter(|event| event.role() == Role::Headline || event.label == MAP)
        .collect()
}
