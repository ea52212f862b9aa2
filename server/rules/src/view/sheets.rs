//! Sheets and reports.

use longbox_proto::v1;

use super::Sight;
use crate::{
    Character, CharacterId, GameViews, Place, Refusal, Secrecy, Sheet, Table, Viewer, identity,
    names,
};

impl<G: GameViews> Table<G> {
    /// A sheet, less the revision. Absent if the viewer knows of no such character at the table.
    pub(crate) fn sheet_view(&self, viewer: &Viewer, who: CharacterId) -> Option<v1::Sheet> {
        let character = self.cast.get(who).filter(|found| viewer.knows_of(found))?;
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
        sheet.shows_identity = self.shows_identity(viewer, who);
        G::sheet(self, who, &mut sheet);
        sheet.section("Secret identity");
        for detail in &character.identity.details {
            sheet.particular(&detail.key, &detail.text);
        }
        if character.identity.shared {
            sheet.field("identity-shared", "Shared", "yes");
        }
        sheet.section("At the table");
        if character.bystander {
            sheet.field("bystander", "Bystander", "yes");
        }
        if let orders @ [_, ..] = self.prompts.orders(who) {
            sheet.list("orders", "Standing orders", orders);
        }
        if let Some(queued) = self.queued_as_seen_by(viewer, who) {
            sheet.field("queued", "Queued", queued);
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
            ..v1::Sheet::default()
        }
    }

    /// The [outline](crate::Extent::Outline) of a sheet, absent when the sheet is.
    pub(crate) fn outline_view(&self, viewer: &Viewer, who: CharacterId) -> Option<v1::Sheet> {
        let character = self.cast.get(who).filter(|found| viewer.knows_of(found))?;
        let mut sheet = Sheet::new(self.sight(viewer, who));
        G::charted(self, who, &mut sheet);
        Some(v1::Sheet {
            figure: Some(self.figure(viewer, character, None)),
            sections: sheet.into_sections(),
            ..v1::Sheet::default()
        })
    }

    /// A report, less the revision.
    pub(crate) fn report_view(
        &self,
        viewer: &Viewer,
        name: &str,
        subject: &str,
    ) -> Result<v1::Report, Refusal> {
        match names::key(name).as_str() {
            "characters" => return Ok(self.characters_report(viewer)),
            "walls" => return self.walls_report(viewer),
            "scenes" => return Ok(self.scenes_report(viewer)),
            _ => {}
        }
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

    /// Whether a viewer may see a character's sheet.
    pub fn shows_sheet(&self, viewer: &Viewer, who: CharacterId) -> bool {
        self.sight(viewer, who) >= Sight::Sheet
    }

    /// What is queued for a character, in words, if the viewer may know.
    pub(super) fn queued_as_seen_by(&self, viewer: &Viewer, who: CharacterId) -> Option<String> {
        let queued = self.prompts.queues.of(who)?;
        (viewer.may_see(&self.readers(queued.secrecy(), &[who]))).then(|| queued.wording())
    }

    pub(crate) fn shows_identity(&self, viewer: &Viewer, who: CharacterId) -> bool {
        viewer.may_see(&self.readers(self.identity_secrecy(who), &[who]))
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
}
