//! Telempathy (GH-POW-psi-telempathy): reading a feeling, or making it stronger or weaker.

use super::willing;
use crate::content::powers::arts::School;
use crate::stats::hooks::uses::{Contact, Param, Targets, Use};

const TO: &str = "to";
const READ: &str = "read";

pub const USE: Use = Use {
    does: "uses Telempathy",
    targets: Targets::foes(1, 1),
    params: &[
        Param::Word {
            key: TO,
            among: &[READ, "amplify", "damp"],
        },
        willing::WILLING,
    ],
    unnoticed: true,
    price: |owner, call| willing::price(owner, call, if call.word(TO) == READ { 3 } else { 5 }),
    perform: |cx, call| {
        willing::reach(cx, call, "");
        Ok(())
    },
    range: Some(20),
    contact: Contact::Unneeded,
    ..School::art(
        "telempathy",
        "GH-POW-psi-telempathy",
        "Read or sway the feelings of someone within 20 m",
    )
};
