//! The screens for making a hero, for the time between fights, and for a sheet.

mod campaign;
mod career;
mod making;
mod powers;
mod sheet;

use longbox_rules::{CharacterId, Describing, Viewer, Worksheet, Worksheets};

use crate::commands::making::{args, verbs};
use crate::commands::sheet::args::OWNER;
use crate::model::{GoldenHeroes, Table};

pub const ALL: Worksheets<GoldenHeroes> = Worksheets {
    starting: making::start,
    progress: making::progress,
    making: making::write,
    downtime: campaign::write,
    prospects: career::prospects,
    career: career::write,
    sheet: sheet::write,
};

/// GH-GEN-11
const DESCRIBING: Describing = Describing {
    verb: verbs::DESCRIBE,
    character: OWNER,
    key: args::KEY,
    text: args::TEXT,
    usual: &["origin", "costume", "secret-identity", "job"],
};

fn write_particulars(table: &Table, viewer: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let written = table.game.character(who).sheet.particulars.iter();
    let written = written.map(|found| (found.name.as_str(), found.value.as_str()));
    table.write_particulars(viewer, who, written, Some(&DESCRIBING), page);
}
