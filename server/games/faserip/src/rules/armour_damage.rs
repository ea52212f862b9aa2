//! Damage to worn armour, whose penalties last until they are repaired (FA-ARM-07, FA-ARM-08, FA-R19).
//!
//! Damage that waits for someone's choice is a mishap, as the events call it.

use longbox_rules::{CharacterId, Decided, Offer, Secrecy, Telling, names};

use crate::model::armour_damage::{BREAK, DENT, PICK, Pick, RANDOM, SPARE, TOPIC, row};
use crate::proto::{ArmourChanged, MishapBegan, MishapEnded, Shift};
use crate::stats::armour;
use crate::{Checking, Decision, Table, text};

/// Rolls on the armour damage table.
pub fn roll(cx: &mut Decision, who: CharacterId) -> Decided {
    let face = cx
        .roll(who, "armour damage", 1, 100)?
        .total()
        .unsigned_abs();
    let row = row(face);
    cx.remark(|_| Telling::detail([who], "armour", format!("{face}: {}", row.text)));
    let powers = armour::granted_powers(cx, who).into_iter();
    let abilities = armour::granted_abilities(cx, who).into_iter();
    let weakened = (powers.map(|name| (name, row.every_power)))
        .chain(abilities.map(|name| (name, row.every_ability)));
    strike(cx, who, weakened, []);

    let Some(pick) = row.pick else {
        return Ok(());
    };
    let mishap = MishapBegan {
        id: cx.game.next_id(),
        character: who.0,
        face,
        rolled: true,
    };
    match armour::parts_at_risk(cx, &mishap).as_slice() {
        [] => cx.remark(|_| {
            Telling::detail([who], "armour", "it grants none").seen_by(Secrecy::Sheet(who))
        }),
        [only] => single_out(cx, &mishap, only),
        _ => ask(cx, (pick == Pick::KeepPower).then_some(who), mishap),
    }
    Ok(())
}

/// Breaks worn armour, and every power that it grants.
pub fn wreck(cx: &mut Checking, who: CharacterId) {
    let powers = armour::granted_powers(cx, who);
    strike(cx, who, [], powers);
}

/// Lets the referee say what a Critical against a poor defence does to worn armour. `rolled` is whether
/// the hit has had its one roll on the table.
pub fn offer_to_break(cx: &mut Checking, who: CharacterId, rolled: bool) {
    let mishap = MishapBegan {
        id: cx.game.next_id(),
        character: who.0,
        face: 0,
        rolled,
    };
    ask(cx, None, mishap);
}

/// Adds to the damage: a shift to each of `weakened`, and an end to each of `stopped`.
fn strike(
    cx: &mut Checking,
    who: CharacterId,
    weakened: impl IntoIterator<Item = (String, i32)>,
    stopped: impl IntoIterator<Item = String>,
) {
    let mut damage = cx.game.character(who).armour_damage.clone();
    for (name, columns) in weakened.into_iter().filter(|(_, columns)| *columns != 0) {
        match damage.penalties.iter_mut().find(|it| it.name == name) {
            Some(penalty) => penalty.columns = penalty.columns.saturating_add(columns),
            None => damage.penalties.push(Shift { name, columns }),
        }
    }
    damage.stopped.extend(stopped);
    if damage != cx.game.character(who).armour_damage {
        let changed = ArmourChanged {
            character: who.0,
            damage: Some(damage.clone()),
        };
        cx.record(changed, |_| {
            let text = format!("now {}", text::armour::damage(&damage));
            Telling::detail([who], "armour", text).seen_by(Secrecy::Sheet(who))
        });
    }
}

fn single_out(cx: &mut Checking, mishap: &MishapBegan, part: &str) {
    let who = CharacterId(mishap.character);
    match row(mishap.face).pick {
        Some(Pick::StopPower) => strike(cx, who, [], [part.to_owned()]),
        Some(Pick::KeepPower) => {
            let mut others = armour::parts_at_risk(cx, mishap);
            others.retain(|other| other != part);
            strike(cx, who, [], others);
        }
        _ => strike(cx, who, [(part.to_owned(), -2)], []),
    }
}

/// With no `chooser`, the referee is asked.
fn ask(cx: &mut Checking, chooser: Option<CharacterId>, mishap: MishapBegan) {
    let who = CharacterId(mishap.character);
    cx.record(mishap, |_| {
        Telling::bookkeeping([who], "damage to their armour waits for a choice")
    });
    cx.ask(chooser, TOPIC, mishap.id);
}

pub fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(mishap) = table.game.mishaps.get(&id) else {
        return;
    };
    offer.ask(|| text::armour::question(table, mishap));
    if mishap.face == 0 {
        offer.add(BREAK, || "It breaks");
        if !mishap.rolled {
            offer.add(DENT, || "Roll on the armour damage table");
        }
        offer.add(SPARE, || "It holds");
        return;
    }
    for part in armour::parts_at_risk(table, mishap) {
        offer.add_filled(PICK, &part, || text::armour::fate_of_part(mishap));
    }
    if !offer.is_empty() {
        offer.add(RANDOM, || "Let a die say");
    }
}

pub fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let Some(mishap) = cx.game.mishaps.get(&id).copied() else {
        return Ok(());
    };
    let (who, parts) = (
        CharacterId(mishap.character),
        armour::parts_at_risk(cx, &mishap),
    );
    cx.record(MishapEnded { mishap: id }, |table| {
        let does = if option == SPARE {
            "holds"
        } else {
            "is damaged"
        };
        text::armour::headline(table, who, does)
    });
    let place = match (option, arguments.first()) {
        (SPARE, _) => return Ok(()),
        (DENT, _) => return roll(cx, who),
        (BREAK, _) => {
            wreck(cx, who);
            return Ok(());
        }
        (PICK, Some(word)) => names::choose("such part of it as", word, parts.iter().zip(0..))?,
        (PICK, None) => 0,
        _ => cx.pick(Secrecy::Sheet(who), who, "part of the armour", parts.len())?,
    };
    if let Some(part) = parts.get(place) {
        single_out(cx, &mishap, part);
    }
    Ok(())
}

/// Drops the choices that nobody is being asked for any more.
pub fn carry_on(cx: &mut Checking) {
    for (id, mishap) in cx.game.mishaps.clone() {
        let who = CharacterId(mishap.character);
        if cx.prompts.about(TOPIC, id).is_none() || cx.cast.get(who).is_none() {
            cx.record(MishapEnded { mishap: id }, |_| {
                Telling::bookkeeping([who], "the choice lapses")
            });
        }
    }
}
