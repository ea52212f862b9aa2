//! Deciding the import of a character file.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::v1::{CharacterFile, ImportCharacter, WholeCharacter};

use super::authorising::known_answer;
use super::enrolling::checked_side;
use super::identity::MAX_DETAILS;
use super::notes::MAX_NOTE;
use crate::import::character_file::{self, unsound};
use crate::{
    Arrival, CharacterId, Checking, Decided, Decision, Enrolment, Game, Packing, Reason, Refusal,
    Secrecy, Telling, Viewer, field_values, identity, names,
};

const MAX_PARTS: usize = 12;

impl<G: Game> Decision<'_, G> {
    pub(super) fn import_character(&mut self, order: &ImportCharacter) -> Decided {
        let file = character_file::read::<G>(&order.text)?;
        Refusal::unless_within("The number of parts", file.parts.len(), 0, MAX_PARTS)
            .map_err(unsound)?;
        let whole = file.character.clone().unwrap_or_default();
        let name = match order.name.as_str() {
            "" => names::checked_name("character", &whole.name).map_err(unsound)?,
            given => given.to_owned(),
        };
        match self.cast.named(&name).map(|found| found.id) {
            None => (self.enrol(Enrolment::of(&whole, &name, order.hidden))?)
                .into_iter()
                .try_for_each(|who| self.fill_from(who, &file)),
            Some(who) if order.replace => self.visit_character(who, |cx| {
                let before = cx.values_on_sheet(who);
                cx.make_way(who, &whole.side, order.hidden)?;
                cx.fill_from(who, &file)?;
                cx.tell_what_changed(who, &before);
                Ok(())
            }),
            Some(who) => Err(Refusal::new(
                Reason::NameTaken,
                format!(
                    "This campaign already has a character called {}.",
                    self.name(who)
                ),
                "--replace puts the file's in their place, and --name NEW brings in a second.",
            )),
        }
    }

    /// Winds up the affairs of someone who is about to be replaced. They keep their id and their scene.
    fn make_way(&mut self, who: CharacterId, side: &str, hide: bool) -> Decided {
        self.stands_alone(who)?;
        self.no_fight_is_running().map_err(|refusal| Refusal {
            message: format!("{} is in a fight, and cannot be replaced.", self.name(who)),
            hint: "`bench` them first, or end the fight.".to_owned(),
            ..refusal
        })?;
        self.nobody_is_awaited()?;
        self.remark(|table| {
            Telling::headline(
                [who],
                format!("{} is replaced from a file", table.name(who)),
            )
        });
        if hide && self.cast.get(who).is_some_and(|found| !found.hidden) {
            self.hide(&[who.to_string()])?;
        }
        self.withdraw(|prompt| prompt.character == Some(who));
        G::leave(self, who)?;
        for part in Vec::from_iter(self.parts_of(who).map(|part| part.id)) {
            self.remove(part)?;
        }
        let side = checked_side(side).map_err(unsound)?;
        if self.cast.get(who).is_some_and(|found| found.side != side) {
            self.change_side(who, &side)?;
        }
        Ok(())
    }

    fn fill_from(&mut self, who: CharacterId, file: &CharacterFile) -> Decided {
        let mut arrivals = self.with_parts(who, file)?;
        // Everyone is checked before anyone is unpacked, which may roll.
        for (id, whole) in &mut arrivals {
            let arrival = Arrival {
                who: *id,
                is_part: *id != who,
                is_abridged: file.abridged,
            };
            self.check_whole(arrival, whole).map_err(unsound)?;
        }
        (arrivals.into_iter()).try_for_each(|(id, whole)| self.unpack(id, whole))
    }
}

impl<G: Game> Checking<'_, G> {
    fn values_on_sheet(&self, who: CharacterId) -> BTreeMap<String, String> {
        let sheet = self.sheet_view(&Viewer::admin(), who).unwrap_or_default();
        field_values(sheet).into_iter().rev().collect()
    }

    /// A file knows nothing of what has happened here since it was written, so the referee is shown
    /// what it overwrites.
    fn tell_what_changed(&mut self, who: CharacterId, before: &BTreeMap<String, String>) {
        let after = self.values_on_sheet(who);
        for key in BTreeSet::from_iter(before.keys().chain(after.keys())) {
            let [then, now] = [before, &after].map(|values| {
                let value = values.get(key).filter(|value| !value.is_empty());
                value.map_or("none", String::as_str)
            });
            if then != now {
                self.remark(|_| {
                    Telling::detail([who], key, format!("{then} → {now}")).seen_by(Secrecy::Referee)
                });
            }
        }
    }

    fn check_whole(&mut self, arrival: Arrival, whole: &mut WholeCharacter) -> Decided {
        let details = whole.identity.as_ref().map_or(&[][..], |it| &it.details);
        Refusal::unless_within("The number of details", details.len(), 0, MAX_DETAILS)?;
        for detail in details {
            names::checked_text("identity", &detail.text, MAX_NOTE)?;
            if !identity::is_label(&names::checked_keyword("particular", &detail.key)?) {
                let message = format!("{} is no part of an identity.", names::shown(&detail.key));
                return Err(Refusal::bad_value(
                    message,
                    "Use a key such as `real-name`.",
                ));
            }
        }
        let given = std::mem::take(&mut whole.standing_orders);
        for option in given {
            let option = known_answer::<G>(&option)?.to_owned();
            if !whole.standing_orders.contains(&option) {
                whole.standing_orders.push(option);
            }
        }
        let record = whole
            .record
            .take()
            .ok_or_else(Packing::<G>::foreign_record)?;
        whole.record = Some((G::PACKING.check)(self, arrival, record)?);
        Ok(())
    }
}
