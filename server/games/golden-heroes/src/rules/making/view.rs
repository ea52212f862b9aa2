//! What a sheet shows of a hero who is being made.

use longbox_rules::Sheet;

use super::Maker;
use crate::stats::derive::Stats;

pub fn sheet(owner: Stats, sheet: &mut Sheet) {
    let Ok(maker) = Maker::of(owner.table, owner.who) else {
        return;
    };
    sheet.section("Being made");
    sheet.field("rolls-left", "Power Rolls left", maker.draft.rolls_left);
    sheet.field(
        "backgrounds-left",
        "Backgrounds to pick",
        maker.draft.backgrounds_left,
    );
    sheet.field(
        "next-step",
        "Next",
        maker.next_step(owner.table.name(owner.who)),
    );
    sheet.field(
        "further-choices",
        "May also choose",
        maker.optional().join(", "),
    );
}
