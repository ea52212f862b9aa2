//! The referee's corrections to a wound track.

use longbox_rules::{CharacterId, Correction, Decided, Items, Telling, forbidden, names};

use crate::Decision;
use crate::model::harm::{letter, letters, read_list};
use crate::proto::{Harm, Revived};
use crate::rules::wounds::{clear, come_round, kill, knock_out, mark};

pub const HARMS: Items<Harm> = Items {
    read: read_list,
    write: |&harm| letter(harm).to_owned(),
    repeats: true,
};

/// `set NAME wounds`. Those that stay keep their care and their time.
pub fn wounds(cx: &mut Decision, who: CharacterId, value: Correction) -> Decided {
    let mut wanted = cx.game.character(who).health.marked().collect();
    value.edit(&mut wanted, &HARMS)?;
    let mut free: Vec<Harm> = cx.game.sheet_of(who).boxes().collect();
    for harm in &wanted {
        let Some(place) = free.iter().position(|found| found == harm) else {
            let message = format!(
                "{}'s track has no box for that {}.",
                cx.name(who),
                letter(*harm)
            );
            return Err(forbidden(
                "FF-WOUND-01",
                message,
                format!("Its boxes are {}.", letters(cx.game.sheet_of(who).boxes())),
            ));
        };
        free.remove(place);
    }
    for wound in cx.game.character(who).health.wounds.clone() {
        match wanted.iter().position(|&harm| harm == wound.harm()) {
            Some(place) => drop(wanted.remove(place)),
            None => clear(cx, who, &wound, "is rubbed out"),
        }
    }
    for harm in wanted {
        mark(cx, who, harm, None);
    }
    Ok(())
}

/// `set NAME dead`.
pub fn death(cx: &mut Decision, who: CharacterId, value: Correction) -> Decided {
    match (
        names::switch("dead", value.text())?,
        cx.game.character(who).health.dead,
    ) {
        (true, false) => kill(cx, who, "is dead"),
        (false, true) => cx.record(Revived { character: who.0 }, |table| {
            Telling::detail([who], table.name(who), "lives")
        }),
        _ => {}
    }
    Ok(())
}

/// `set NAME knocked-out`.
pub fn knockout(cx: &mut Decision, who: CharacterId, value: Correction) -> Decided {
    match (
        names::switch("knocked-out", value.text())?,
        cx.game.character(who).health.knocked_out_until,
    ) {
        (true, None) => knock_out(cx, who)?,
        (false, Some(_)) => come_round(cx, who, None),
        _ => {}
    }
    Ok(())
}
