//! Neutral views of a table, built from what one viewer may see.

use std::collections::BTreeSet;

use longbox_proto::{line, v1};

use crate::prompt::{filled_in, keyword};
use crate::sheet::Sight;
use crate::{
    Character, CharacterId, Game, Place, Prompt, Reason, Refusal, Secrecy, Sheet, Table, Viewer,
    Vitals, identity, names, settings,
};

impl<G: Game> Table<G> {
    /// The table, less the campaign's name and revision.
    pub(crate) fn overview(&self, viewer: &Viewer) -> v1::Table {
        let order = G::order(self);
        let placed = (order.places.iter())
            .filter_map(|place| Some((self.roster.get(place.character)?, Some(place))));
        let in_order = BTreeSet::from_iter(order.places.iter().map(|place| place.character));
        let unplaced = (self.roster.iter())
            .filter(|found| !in_order.contains(&found.id))
            .map(|found| (found, None));
        let figures = (placed.chain(unplaced))
            .filter(|(character, _)| viewer.knows_of(character))
            .map(|(character, place)| self.figure(viewer, character, place))
            .collect();
        v1::Table {
            game: G::ID.to_owned(),
            round: order.round,
            phase: order.phase,
            figures,
            prompts: self
                .prompts
                .iter()
                .filter_map(|open| self.prompt_view(viewer, open))
                .collect(),
            effects: order.effects,
            ..v1::Table::default()
        }
    }

    /// A sheet, less the revision. Absent if the viewer knows of no such character at the table.
    pub(crate) fn sheet_view(&self, viewer: &Viewer, who: CharacterId) -> Option<v1::Sheet> {
        let character = self
            .roster
            .get(who)
            .filter(|found| viewer.knows_of(found))?;
        let order = G::order(self);
        let place = order.places.iter().find(|place| place.character == who);
        Some(self.sheet_in_place(viewer, character, place))
    }

    /// A sheet with a place in the order that is already known, or is of no interest.
    pub(crate) fn sheet_in_place(
        &self,
        viewer: &Viewer,
        character: &Character,
        place: Option<&Place>,
    ) -> v1::Sheet {
        let who = character.id;
        let mut sheet = Sheet::new(self.sight(viewer, who));
        sheet.shows_identity = viewer.may_see(&self.readers(self.identity_secrecy(who), &[who]));
        G::sheet(self, who, &mut sheet);
        sheet.section("Secret identity");
        for detail in &character.identity.details {
            sheet.particular(&detail.key, &detail.text);
        }
        if character.identity.shared {
            sheet.field("identity-shared", "Shared", "yes");
        }
        if let orders @ [_, ..] = self.prompts.orders(who) {
            sheet.section("At the table");
            sheet.field("orders", "Standing orders", orders.join(", "));
        }
        let notes = match sheet.shows_identity {
            true => character.notes.clone(),
            false => identity::left_out_of(&character.notes),
        };
        if !notes.is_empty() {
            sheet.section("Notes");
            sheet.field("notes", "Notes", notes);
        }
        v1::Sheet {
            figure: Some(self.figure(viewer, character, place)),
            sections: sheet.into_sections(),
            revision: 0,
        }
    }

    /// The [outline](crate::Extent::Outline) of a sheet, absent when the sheet is.
    pub(crate) fn outline_view(&self, viewer: &Viewer, who: CharacterId) -> Option<v1::Sheet> {
        let character = self
            .roster
            .get(who)
            .filter(|found| viewer.knows_of(found))?;
        let mut sheet = Sheet::new(self.sight(viewer, who));
        G::charted(self, who, &mut sheet);
        Some(v1::Sheet {
            figure: Some(self.figure(viewer, character, None)),
            sections: sheet.into_sections(),
            revision: 0,
        })
    }

    /// A report, less the revision.
    pub(crate) fn report_view(
        &self,
        viewer: &Viewer,
        name: &str,
        subject: &str,
    ) -> Result<v1::Report, Refusal> {
        let report = names::choose(
            "report",
            name,
            G::REPORTS.iter().map(|found| (found.name, found)),
        )?;
        let mut page = Sheet::new(if viewer.referee {
            Sight::Referee
        } else {
            Sight::Sheet
        });
        Ok(v1::Report {
            title: (report.write)(self, viewer, subject, &mut page)?,
            sections: page.into_sections(),
            revision: 0,
        })
    }

    /// What the named character, or whoever has the turn, can do.
    pub(crate) fn choices_view(
        &self,
        viewer: &Viewer,
        name: &str,
    ) -> Result<v1::ListChoicesResponse, Refusal> {
        let who = if name.is_empty() {
            self.awaited(viewer)?
        } else {
            self.roster.resolve(name, viewer)?
        };
        if !viewer.acts_for(who) {
            let message = format!("You do not play {}.", self.name(who));
            return Err(Refusal::new(
                Reason::NotAllowed,
                message,
                "Ask for your own character's options.",
            ));
        }
        let mut choices = Vec::new();
        for prompt in self
            .prompts
            .iter()
            .filter(|open| open.character == Some(who))
        {
            choices.extend(prompt.offered.options.iter().map(|option| {
                v1::Choice {
                    command: None,
                    line: line::join(
                        [keyword(option).to_owned(), self.name(who).to_owned()]
                            .into_iter()
                            .chain(filled_in(option))
                            .chain(["--prompt".to_owned(), prompt.id.0.to_string()]),
                    ),
                    description: option.description.clone(),
                    cost: String::new(),
                }
            }));
        }
        let known = self.roster.iter().filter(|found| viewer.knows_of(found));
        let targets: Vec<CharacterId> = known.map(|found| found.id).collect();
        choices.extend(G::choices(self, viewer, who, &targets));
        Ok(v1::ListChoicesResponse {
            character: who.0,
            character_name: self.name(who).to_owned(),
            choices,
            next_page_token: String::new(),
        })
    }

    pub(crate) fn settings_view(&self) -> Vec<v1::Setting> {
        let all = settings::SHARED.iter().chain(G::SETTINGS);
        all.map(|setting| v1::Setting {
            key: setting.key.to_owned(),
            value: self.settings.value(setting).to_owned(),
            default_value: setting.default.to_owned(),
            takes: setting.takes_in_words(),
            description: setting.description.to_owned(),
        })
        .collect()
    }

    /// The viewer's character whom the table is waiting for, or else their only one.
    fn awaited(&self, viewer: &Viewer) -> Result<CharacterId, Refusal> {
        let prompted = self.prompts.iter().filter_map(|open| open.character);
        let acting = G::order(self)
            .places
            .into_iter()
            .filter(|place| place.acting);
        let only = viewer
            .characters
            .iter()
            .copied()
            .filter(|_| viewer.characters.len() == 1);
        let mut awaited = prompted
            .chain(acting.map(|place| place.character))
            .chain(only);
        awaited
            .find(|&who| viewer.acts_for(who) && self.roster.get(who).is_some())
            .ok_or_else(|| {
                Refusal::new(
                    Reason::BadUsage,
                    "None of your characters has the turn.",
                    "Name one: `options NAME`.",
                )
            })
    }

    /// Whether a viewer may see a character's sheet.
    pub fn shows_sheet(&self, viewer: &Viewer, who: CharacterId) -> bool {
        self.sight(viewer, who) >= Sight::Sheet
    }

    pub(crate) fn sight(&self, viewer: &Viewer, who: CharacterId) -> Sight {
        let sees = |secrecy| viewer.may_see(&self.readers(secrecy, &[who]));
        if sees(Secrecy::Referee) {
            Sight::Referee
        } else if sees(Secrecy::Sheet(who)) {
            Sight::Sheet
        } else {
            Sight::Outside
        }
    }

    fn figure(&self, viewer: &Viewer, character: &Character, place: Option<&Place>) -> v1::Figure {
        let sight = self.sight(viewer, character.id);
        let mut vitals = Vitals::new(sight);
        G::vitals(self, character.id, &mut vitals);
        let note = place
            .filter(|_| sight >= Sight::Sheet)
            .map(|place| place.note.clone());
        v1::Figure {
            id: character.id.0,
            name: character.name.clone(),
            side: character.side.clone(),
            hidden: character.hidden,
            in_order: place.is_some(),
            acting: place.is_some_and(|place| place.acting),
            turn: note.unwrap_or_default(),
            tracks: vitals.tracks,
            conditions: vitals.conditions,
        }
    }

    fn prompt_view(&self, viewer: &Viewer, prompt: &Prompt) -> Option<v1::Prompt> {
        let about = prompt.character.as_slice();
        if !viewer.may_see(&self.readers(Secrecy::Open, about)) {
            return None;
        }
        let name = prompt.character.map(|who| self.name(who));
        let mut view = v1::Prompt {
            id: prompt.id.0,
            character: prompt.character.map_or(0, |who| who.0),
            character_name: name.unwrap_or_default().to_owned(),
            question: format!("Waiting for {}.", name.unwrap_or("the referee")),
            options: Vec::new(),
            topic: String::new(),
            yours: prompt
                .character
                .map_or(viewer.referee, |who| viewer.acts_for(who)),
        };
        if viewer.may_see(&self.readers(prompt.secrecy(), about)) {
            view.topic.clone_from(&prompt.topic);
            view.question.clone_from(&prompt.offered.question);
            view.options.clone_from(&prompt.offered.options);
        }
        Some(view)
    }
}

/// A line that could be typed, for [`Game::choices`].
pub fn choice<'a>(
    words: impl IntoIterator<Item = &'a str>,
    description: impl Into<String>,
    cost: impl Into<String>,
) -> v1::Choice {
    v1::Choice {
        command: None,
        line: line::join(words),
        description: description.into(),
        cost: cost.into(),
    }
}
