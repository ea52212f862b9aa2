//! `copy` and `rename`.

use longbox_proto::v1::{CharacterChanged, CopyCharacter, RenameCharacter};

use super::enrolling::Player;
use super::packing::part_renamed;
use crate::{
    CharacterId, Checking, Decided, Decision, Enrolment, Game, Reason, Refusal, Secrecy, Telling,
    names,
};

impl<G: Game> Decision<'_, G> {
    /// The original may be anywhere, so that one on the bench can be copied into a scene.
    pub(super) fn copy(&mut self, order: &CopyCharacter) -> Decided {
        let original = self.cast.resolve(&order.character, self.namer)?;
        let file = self.around(original).packed(original, true)?;
        let whole = file.character.clone().unwrap_or_default();
        let master = self.cast.anywhere(original).and_then(|found| found.master);
        let enrolment = Enrolment {
            count: order.count,
            ..Enrolment::of(&whole, &order.name, order.hidden)
        };
        let mut copies = Vec::new();
        for copy in self.enrol_with(enrolment, master.map_or(Player::Nobody, Player::ThatOf))? {
            copies.extend(self.with_parts(copy, &file)?);
            self.copy_portrait(original, copy);
        }
        for (who, whole) in copies {
            self.unpack(who, whole)?;
        }
        // Told where the original is, so that an undo there knows that the copy rests on them.
        self.beside(original, |cx| {
            cx.remark(|table| {
                Telling::detail([original], "copy of", table.name(original))
                    .seen_by(Secrecy::Referee)
            });
        });
        Ok(())
    }
}

impl<G: Game> Checking<'_, G> {
    pub(super) fn rename_character(&mut self, order: &RenameCharacter) -> Decided {
        let who = self.character(&order.character)?;
        let (old, new) = (self.name(who).to_owned(), self.new_name(who, &order.name)?);
        if old == new {
            let message = format!("{old} is already called that.");
            return Err(Refusal::new(
                Reason::NothingToChange,
                message,
                "Give another name.",
            ));
        }
        let telling = Telling::headline([who], format!("{old} is now called {new}"));
        self.record_name(who, new.clone(), telling);
        for part in Vec::from_iter(self.parts_of(who).map(|part| part.id)) {
            let name = self.new_name(part, &part_renamed(self.name(part), &old, &new))?;
            let telling = Telling::detail([part], self.name(part), format!("is now called {name}"));
            self.record_name(part, name, telling);
        }
        self.point_out_near_name(who);
        Ok(())
    }

    /// A name as it is stored, if this character may take it.
    pub(super) fn new_name(&self, who: CharacterId, name: &str) -> Decided<String> {
        let name = names::checked_name("character", name)?;
        if names::fold(&name) != names::fold(self.name(who)) {
            self.name_is_free(&name)?;
        }
        Ok(name)
    }

    pub(super) fn record_name(&mut self, who: CharacterId, name: String, telling: Telling) {
        let side = self.cast.get(who).map(|found| found.side.clone());
        let changed = CharacterChanged {
            character: who.0,
            name,
            side: side.unwrap_or_default(),
        };
        self.record(changed, |_| telling);
    }
}
