//! The screens for making a character, for the time between adventures, and for a sheet.

mod career;
mod making;
mod sheet;

use longbox_rules::{
    CharacterId, Describing, Input, Part, Row, Step, Viewer, Worksheet, Worksheets,
};

use super::args::CHARACTER;
use super::{describe, subjects};
use crate::{ForgottenFutures, Table};

pub const ALL: Worksheets<ForgottenFutures> = Worksheets {
    starting: making::start,
    progress: making::progress,
    making: making::write,
    downtime: career::write_campaign,
    prospects: career::prospects,
    career: career::write,
    sheet: sheet::write,
};

/// FF-GEN-08
const DESCRIBING: Describing = Describing {
    verb: describe::DESCRIBE,
    character: CHARACTER,
    key: describe::KEY,
    text: describe::TEXT,
    usual: &["profession", "age", "appearance", "equipment"],
};

fn write_particulars(table: &Table, viewer: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let written = table.game.sheet_of(who).particulars.iter();
    let written = written.map(|found| (found.key.as_str(), found.text.as_str()));
    table.write_particulars(viewer, who, written, Some(&DESCRIBING), page);
}

/// The languages and fields that they know, and the naming of any more that they are due (FF-GEN-05).
fn write_subjects<'a>(table: &Table, who: CharacterId, page: &'a mut Worksheet) -> &'a mut Part {
    let sheet = table.game.sheet_of(who);
    let name = |verb, label| Step::of(verb, label).with(&CHARACTER, table.name(who));
    let language = (name(&subjects::LANGUAGE, "Name a language"))
        .asking(&subjects::LANGUAGE_NAME, Input::text("Language"))
        .meaning("It comes with the Linguist skill.");
    let field = (name(&subjects::FIELD, "Name a field of study"))
        .asking(&subjects::FIELD_NAME, Input::text("Field"))
        .meaning("It comes with the Scholar skill.");
    page.part("Languages and learning")
        .row(Row::new("Languages", sheet.languages.join(", ")))
        .row(Row::new("Fields", sheet.fields.join(", ")))
        .steps([language, field])
}
