//! Vigour (GH-POW-vigour). The points and the hits that it gives are already on a finished sheet.

use crate::model::forms::d6;
use crate::stats::hooks::power::{OPEN_ENDED, Power, SheetHooks};
use crate::stats::physique::{HTC, HTK, VIGOUR, points};

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[points(VIGOUR), points(HTC), points(HTK)],
        when_grade_gained: Some(|cx, gain| gain.vigour(cx, d6(1, 6))),
        ..SheetHooks::NONE
    },
    ..Power::named("vigour")
};
