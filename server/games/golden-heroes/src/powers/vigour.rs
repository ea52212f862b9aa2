//! Vigour (GH-POW-vigour). The points and the hits that it gives are already on a finished sheet.

use super::physique::{HTC, HTK, VIGOUR, points};
use super::{OPEN_ENDED, Power};
use crate::weapons::d6;

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    details: &[points(VIGOUR), points(HTC), points(HTK)],
    gain: Some(|cx, gain| gain.vigour(cx, d6(1, 6))),
    ..Power::named("vigour")
};
