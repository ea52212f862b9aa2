//! Precognition (GH-POW-psi-precognition): the referee tells what is likely to come.

use longbox_rules::{Secrecy, Telling};

use super::SCHOOL;
use crate::content::powers::arts::School;
use crate::stats::hooks::uses::Use;

pub const USE: Use = Use {
    does: "sinks into a trance",
    price: |_, _| Ok(SCHOOL.price(10)),
    perform: |cx, call| {
        cx.remark(|_| {
            let text = "the referee gives the likely course of the next few Rounds";
            Telling::detail([call.who], "foresees", text).seen_by(Secrecy::Sheet(call.who))
        });
        Ok(())
    },
    ..School::art(
        "precognition",
        "GH-POW-psi-precognition",
        "Foresee the next few Rounds",
    )
};
