//! A map's picture, and portraits. The rules only ever see a picture's name.

use longbox_proto::map::v1::{MapPictureSet, Picture};
use longbox_proto::v1::{PortraitSet, SetPortrait};

use crate::{CharacterId, Checking, Decided, Game, Refusal, Telling};

impl<G: Game> Checking<'_, G> {
    pub(super) fn set_map_picture(&mut self, picture: Option<Picture>) -> Decided {
        let text = match (&picture, self.map()?.picture()) {
            (Some(new), _) => format!(
                "The map has a picture, {} by {} pixels",
                new.width, new.height
            ),
            (None, Some(_)) => "The map's picture is taken away".to_owned(),
            (None, None) => {
                let hint = "`longbox picture set FILE` gives it one.";
                return Err(Refusal::bad_value("The map has no picture.", hint));
            }
        };
        let telling = self.first_line([], "picture", text);
        self.record(MapPictureSet { picture }, |_| telling);
        Ok(())
    }

    pub(super) fn set_portrait(&mut self, order: &SetPortrait) -> Decided {
        let mut group = match self.author.referee {
            true => self.characters(std::slice::from_ref(&order.character))?,
            false => vec![self.character(&order.character)?],
        };
        group.retain(|&who| order.picture.is_some() || self.portrait_of(who).is_some());
        if group.is_empty() {
            let hint = "`longbox portrait set NAME FILE` gives them one.";
            return Err(Refusal::bad_value("They have no portrait.", hint));
        }
        for who in group {
            let text = match order.picture {
                Some(_) => format!("{} has a new portrait", self.name(who)),
                None => format!("{}'s portrait is taken away", self.name(who)),
            };
            let (character, picture) = (who.0, order.picture.clone());
            self.record(PortraitSet { character, picture }, |_| {
                Telling::headline([who], text)
            });
        }
        Ok(())
    }

    pub(super) fn copy_portrait(&mut self, original: CharacterId, copy: CharacterId) {
        if let picture @ Some(_) = self.portrait_of(original) {
            let character = copy.0;
            self.record(PortraitSet { character, picture }, |_| {
                Telling::bookkeeping([copy], "the portrait is copied")
            });
        }
    }

    fn portrait_of(&self, who: CharacterId) -> Option<Picture> {
        self.cast.anywhere(who)?.portrait.clone()
    }
}
