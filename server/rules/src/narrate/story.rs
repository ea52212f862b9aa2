//! What people say: its limit, and the story text that goes with a command.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, Narrated, Role};

use crate::{CharacterId, Decided, Readers, Told, Viewer, names};

/// The label of a detail that gives story text.
pub const LABEL: &str = "story";

/// The most characters in anything said.
const MAX_SPEECH: usize = 2000;

/// Checks something that is said. `what` is what a refusal calls it.
pub fn checked(what: &str, text: &str) -> Decided<String> {
    names::checked_text(what, text, MAX_SPEECH)
}

fn narration(command: &Command) -> Decided<Option<String>> {
    let is_given = !command.say.is_empty();
    (is_given.then(|| checked("story text", &command.say))).transpose()
}

/// Refuses a command whose story text cannot be told. Call it before any die.
pub fn check_narration(command: &Command) -> Decided {
    narration(command).map(drop)
}

/// Puts a command's story text under the first line that its author is told, for all who are told that
/// line in any form. `unseen` is who did the deed, if they are out of sight.
pub fn narrate(
    told: &mut Vec<Told>,
    author: &Viewer,
    command: &Command,
    unseen: Option<CharacterId>,
) {
    let Ok(Some(text)) = narration(command) else {
        return;
    };
    let fact = Narrated { text: text.clone() };
    let mut story = Told::new(Readers::seat(author.seat), fact, Role::Detail, text);
    LABEL.clone_into(&mut story.event.label);
    story.event.characters.extend(unseen.map(|who| who.0));

    let (place, deed) = deed_in(told, author).unzip();
    story.event.scene_id = deed.or(told.first()).map_or(0, |it| it.event.scene_id);
    // A line that is not about them, such as the start of a round, may be anyone's to see.
    let is_theirs = |it: &&Told| unseen.is_none_or(|who| it.event.characters.contains(&who.0));
    if let Some(deed) = deed.filter(is_theirs) {
        story.readers = deed.readers.clone();
        story.event.characters.clone_from(&deed.event.characters);
    }
    told.insert(place.unwrap_or(told.len()), story);
}

/// The place after the line that says what was done, and the form of it that has the most readers.
fn deed_in<'a>(told: &'a [Told], author: &Viewer) -> Option<(usize, &'a Told)> {
    let mut end = 0;
    let lines = told.chunk_by(|_, next| next.event.glimpse).map(|line| {
        end += line.len();
        (end, line)
    });
    let shown = lines.filter(|(_, line)| {
        line[0].event.role() != Role::Bookkeeping
            && line.iter().any(|it| author.may_see(&it.readers))
    });
    // A headline is best, unless it only brings someone into view to do the deed.
    let (end, line) = shown.min_by_key(|(_, line)| match &line[0].event {
        event if matches!(event.fact, Some(Fact::CharacterAppeared(_))) => 1,
        event if event.role() == Role::Headline => 0,
        _ => 2,
    })?;
    Some((end, line.last()?))
}
