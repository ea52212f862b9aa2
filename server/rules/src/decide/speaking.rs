//! `say`, and the story text that goes with any command.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Said, Speak};

use super::routing::first_named;
use crate::{CharacterId, Checking, Decided, Game, Secrecy, Telling, names, story};

impl<G: Game> Checking<'_, G> {
    pub(super) fn speak(&mut self, speak: &Speak) -> Decided {
        let text = story::checked("speech", &speak.text)?;
        let speaker = self.speaker(&speak.speaker)?;
        let name = speaker.map_or(self.author.name.as_str(), |who| self.name(who));
        let is_heard = match speaker {
            Some(who) => !self.cast.is_hidden(who),
            None => self.scenes.is_open(self.scene()),
        };
        let telling = match is_heard {
            true => Telling::headline(speaker, format!("{name} says: {text}")),
            false => Telling::headline(speaker, format!("{name} says, unheard: {text}"))
                .seen_by(speaker.map_or(Secrecy::Seat(self.author.seat), Secrecy::Player)),
        };
        let character = speaker.map_or(0, |who| who.0);
        self.record(Said { text, character }, |_| telling);
        Ok(())
    }

    /// The character who speaks, or `None` for the author's seat.
    fn speaker(&self, name: &str) -> Decided<Option<CharacterId>> {
        if name.is_empty() {
            return Ok(self.usual_speaker());
        }
        match self.own_character(name) {
            Err(_) if names::fold(name) == names::fold(&self.author.name) => Ok(None),
            found => found.map(Some),
        }
    }

    /// A player's only character here, followers apart. One who is out of sight would be given away.
    fn usual_speaker(&self) -> Option<CharacterId> {
        let played = (self.author.characters.iter()).filter_map(|&who| self.cast.get(who));
        match Vec::from_iter(played.filter(|it| it.master.is_none()))[..] {
            [only] if !self.author.referee && !only.is_unseen() => Some(only.id),
            _ => None,
        }
    }

    /// Tells the story text of a command that has been played.
    pub(super) fn narrate(&mut self, action: &Action) {
        if self.command.say.is_empty() || self.is_silent {
            return;
        }
        let named = first_named::<G>(action).and_then(|name| self.character(name).ok());
        let unseen = named.filter(|&who| self.cast.is_hidden(who));
        story::narrate(&mut self.told, self.author, self.command, unseen);
    }
}
