//! The DUPs that game weeks bring (GH-CAMP-01, GH-CAMP-12).

use longbox_rules::{CharacterId, names};

use crate::model::Checking;
use crate::rules::career::{backgrounds, dups};
use crate::stats::{career, status};

pub const DUPS_A_WEEK: i32 = 7;
/// What a Jinxed hero loses for each game night.
const MOPING: i32 = 2;

/// Pays for weeks with no scenario in them.
pub fn free_weeks(cx: &mut Checking, who: CharacterId, weeks: i32) {
    dups::award(cx, who, DUPS_A_WEEK * weeks, &names::counted(weeks, "week"));
    inheritance(cx, who, weeks);
}

/// Pays for a scenario, or for a whole chain of linked ones.
pub fn scenario(cx: &mut Checking, who: CharacterId) {
    let career = career::of(cx, who);
    let (unpaid, jinxed) = (career.unpaid, status::is_jinxed(career));
    let earned = DUPS_A_WEEK * unpaid.nights;
    dups::award(
        cx,
        who,
        earned,
        &names::counted(unpaid.nights, "game night"),
    );
    dups::lose(cx, who, unpaid.dups_used, "used in the scenario");
    // An absentee must get fewer than those who played. Half is a house default.
    let missed = DUPS_A_WEEK * unpaid.nights_absent;
    let fewer = missed - unpaid.dups_missed - 1;
    dups::award(cx, who, fewer.min(missed / 2), "absent");
    inheritance(cx, who, unpaid.nights + unpaid.nights_absent);
    if jinxed {
        dups::forfeit(cx, who, MOPING * unpaid.nights);
    }
}

/// An heir has no job to go to (GH-GEN-07).
fn inheritance(cx: &mut Checking, who: CharacterId, weeks: i32) {
    if backgrounds::has(&cx.game.character(who).sheet, backgrounds::INHERITED) {
        dups::award(cx, who, weeks, "inherited wealth");
    }
}
