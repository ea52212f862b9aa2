//! The armour damage table, whose penalties last until they are repaired (FA-ARM-07, FA-ARM-08, FA-R19).

use longbox_rules::language::{Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Offer, Refusal, Secrecy, Telling, forbidden, names};

use super::OWN_RANK;
use crate::figures::{FASE, Figures};
use crate::proto::tend_armour::What;
use crate::proto::{
    ArmourChanged, ArmourDamage, ArmourKind, MishapBegan, MishapEnded, Shift, TendArmour,
};
use crate::{Decision, Table, ranks};

pub const TOPIC: &str = "armour-damage";
pub const PICK: &str = "pick";
pub const RANDOM: &str = "random";
pub const BREAK: &str = "break";
pub const DENT: &str = "dent";
pub const SPARE: &str = "spare";

pub const ROLL: Verb = Verb {
    name: "armour-damage",
    takes: "NAME...",
    flags: &[],
    summary: "Roll on the armour damage table",
    example: "armour-damage Brick",
    reads: Reads::Command(|words| Ok(read(words, What::Roll(Default::default())).into())),
};

pub const WRECK: Verb = Verb {
    name: "wreck",
    summary: "Break someone's worn armour, and every power that it grants",
    example: "wreck Brick",
    reads: Reads::Command(|words| Ok(read(words, What::Wreck(Default::default())).into())),
    ..ROLL
};

pub const REPAIR: Verb = Verb {
    name: "repair",
    summary: "Undo all damage to someone's worn armour",
    example: "repair Brick",
    reads: Reads::Command(|words| Ok(read(words, What::Repair(Default::default())).into())),
    ..ROLL
};

fn read(words: &Words, what: What) -> TendArmour {
    TendArmour {
        character: words.rest(0),
        what: Some(what),
    }
}

/// One row of the table.
struct Row {
    text: &'static str,
    /// To every power, and to every ability.
    shifts: [i32; 2],
    choice: Option<Choice>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    WeakenPower,
    WeakenAbility,
    StopPower,
    /// The player's choice, and not the referee's.
    KeepPower,
}

fn row(face: u32) -> Row {
    let (text, shifts, choice) = match face {
        ..=20 => ("one power -2CS", [0, 0], Some(Choice::WeakenPower)),
        21..=40 => ("one ability -2CS", [0, 0], Some(Choice::WeakenAbility)),
        41..=65 => ("one power stops", [0, 0], Some(Choice::StopPower)),
        66..=90 => ("every power -1CS", [-1, 0], None),
        91..=94 => ("every ability -1CS", [0, -1], None),
        95..=98 => ("every ability and power -2CS", [-2, -2], None),
        99.. => (
            "every ability -2CS, and all powers but one stop",
            [0, -2],
            Some(Choice::KeepPower),
        ),
    };
    Row {
        text,
        shifts,
        choice,
    }
}

/// The abilities, or else the powers, that a character's armour grants and that still work.
fn granted(table: &Table, who: CharacterId, abilities: bool) -> Vec<String> {
    let Ok(owner) = Figures::of(table, who) else {
        return Vec::new();
    };
    let all = [OWN_RANK.to_owned()]
        .into_iter()
        .chain(owner.sheet.armour_grants.iter().cloned());
    let is_ability = |name: &String| FASE.iter().any(|row| row.1 == name);
    all.filter(|name| {
        is_ability(name) == abilities && !owner.character.armour_damage.stopped.contains(name)
    })
    .collect()
}

fn candidates(table: &Table, mishap: &MishapBegan) -> Vec<String> {
    granted(
        table,
        CharacterId(mishap.character),
        row(mishap.face).choice == Some(Choice::WeakenAbility),
    )
}

/// `armour -2CS, repulsor stopped`.
pub fn describe(damage: &ArmourDamage) -> String {
    let working = damage
        .penalties
        .iter()
        .filter(|penalty| !damage.stopped.contains(&penalty.name));
    let penalties =
        working.map(|penalty| format!("{} {}", penalty.name, ranks::columns(penalty.columns)));
    Vec::from_iter(penalties.chain(damage.stopped.iter().map(|name| format!("{name} stopped"))))
        .join(", ")
}

/// Adds to the damage: a shift to each of `weakened`, and an end to each of `stopped`.
fn strike(cx: &mut Decision, who: CharacterId, weakened: Vec<(String, i32)>, stopped: Vec<String>) {
    let mut damage = cx.game.character(who).armour_damage.clone();
    for (name, columns) in weakened.into_iter().filter(|(_, columns)| *columns != 0) {
        match damage
            .penalties
            .iter_mut()
            .find(|penalty| penalty.name == name)
        {
            Some(penalty) => penalty.columns = penalty.columns.saturating_add(columns),
            None => damage.penalties.push(Shift { name, columns }),
        }
    }
    damage.stopped.extend(stopped);
    if damage != cx.game.character(who).armour_damage {
        let telling = Telling::detail([who], "armour", format!("now {}", describe(&damage)))
            .seen_by(Secrecy::Sheet(who));
        cx.record(
            ArmourChanged {
                character: who.0,
                damage: Some(damage),
            },
            telling,
        );
    }
}

pub fn roll(cx: &mut Decision, who: CharacterId) -> Decided {
    let face = cx
        .roll(who, "armour damage", 1, 100)?
        .total()
        .unsigned_abs();
    let Row {
        text,
        shifts,
        choice,
    } = row(face);
    cx.remark(Telling::detail([who], "armour", format!("{face}: {text}")));
    let every = |abilities: bool| {
        granted(cx, who, abilities)
            .into_iter()
            .map(move |name| (name, shifts[usize::from(abilities)]))
    };
    strike(
        cx,
        who,
        every(false).chain(every(true)).collect(),
        Vec::new(),
    );
    let mishap = MishapBegan {
        id: cx.game.next_id(),
        character: who.0,
        face,
        rolled: true,
    };
    match (choice, candidates(cx, &mishap).as_slice()) {
        (None, _) => {}
        (Some(_), []) => cx.remark(
            Telling::detail([who], "armour", "it grants none").seen_by(Secrecy::Sheet(who)),
        ),
        (Some(_), [only]) => settle(cx, &mishap, only),
        (Some(choice), _) => ask(cx, (choice == Choice::KeepPower).then_some(who), mishap),
    }
    Ok(())
}

/// Lets the referee say what a Critical against a poor defence does to worn armour.
pub fn offer_to_break(cx: &mut Decision, who: CharacterId, rolled: bool) {
    ask(
        cx,
        None,
        MishapBegan {
            id: cx.game.next_id(),
            character: who.0,
            face: 0,
            rolled,
        },
    );
}

fn ask(cx: &mut Decision, chooser: Option<CharacterId>, mishap: MishapBegan) {
    let who = CharacterId(mishap.character);
    cx.record(
        mishap,
        Telling::bookkeeping([who], "damage to their armour waits for a choice"),
    );
    cx.ask(chooser, TOPIC, mishap.id);
}

fn settle(cx: &mut Decision, mishap: &MishapBegan, picked: &str) {
    let (who, mut others) = (CharacterId(mishap.character), candidates(cx, mishap));
    others.retain(|other| other != picked);
    match row(mishap.face).choice {
        Some(Choice::StopPower) => strike(cx, who, Vec::new(), vec![picked.to_owned()]),
        Some(Choice::KeepPower) => strike(cx, who, Vec::new(), others),
        _ => strike(cx, who, vec![(picked.to_owned(), -2)], Vec::new()),
    }
}

pub fn offer(table: &Table, id: u32) -> Offer {
    let Some(mishap) = table.game.mishaps.get(&id) else {
        return Offer::default();
    };
    let name = table.name(CharacterId(mishap.character));
    if mishap.face == 0 {
        let mut offer = Offer::new(format!("That Critical may have done for {name}'s armour."));
        offer.add(BREAK, "It breaks");
        if !mishap.rolled {
            offer.add(DENT, "Roll on the armour damage table");
        }
        offer.add(SPARE, "It holds");
        return offer;
    }
    let mut offer = Offer::new(format!("{name}'s armour: {}.", row(mishap.face).text));
    if let candidates @ [_, ..] = candidates(table, mishap).as_slice() {
        let fate = match row(mishap.face).choice {
            Some(Choice::StopPower) => "It stops",
            Some(Choice::KeepPower) => "It alone still works",
            _ => "It is at -2CS",
        };
        for part in candidates {
            offer.add_filled(PICK, part, fate);
        }
        offer.add(RANDOM, "Let a die say");
    }
    offer
}

pub fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let Some(mishap) = cx.game.mishaps.get(&id).copied() else {
        return Ok(());
    };
    let (who, candidates) = (CharacterId(mishap.character), candidates(cx, &mishap));
    let is = if option == SPARE {
        "holds"
    } else {
        "is damaged"
    };
    cx.record(
        MishapEnded { mishap: id },
        Telling::headline([who], format!("{}'s armour {is}", cx.name(who))),
    );
    let place = match (option, arguments.first()) {
        (SPARE, _) => return Ok(()),
        (DENT, _) => return roll(cx, who),
        (BREAK, _) => return wreck(cx, who),
        (PICK, Some(word)) => {
            names::choose("such part of it as", word, candidates.iter().zip(0..))?
        }
        (PICK, None) => 0,
        _ => cx.pick(
            Secrecy::Sheet(who),
            who,
            "part of the armour",
            candidates.len(),
        )?,
    };
    if let Some(picked) = candidates.get(place) {
        settle(cx, &mishap, picked);
    }
    Ok(())
}

fn wreck(cx: &mut Decision, who: CharacterId) -> Decided {
    strike(cx, who, Vec::new(), granted(cx, who, false));
    Ok(())
}

pub fn decide(cx: &mut Decision, order: &TendArmour) -> Decided {
    let who = cx.character(&order.character)?;
    let (owner, name) = (Figures::of(cx, who)?, cx.name(who).to_owned());
    let (is_worn, is_damaged) = (
        super::has(owner.sheet, ArmourKind::Worn),
        owner.character.armour_damage != ArmourDamage::default(),
    );
    match order.what {
        Some(What::Repair(_)) if is_damaged => {
            let telling = Telling::headline([who], format!("{name}'s armour is repaired"));
            cx.record(
                ArmourChanged {
                    character: who.0,
                    damage: None,
                },
                telling,
            );
            Ok(())
        }
        Some(What::Repair(_)) => Err(forbidden(
            "FA-ARM-08",
            format!("{name}'s armour is not damaged."),
            "`sheet` shows it.",
        )),
        Some(What::Roll(_) | What::Wreck(_)) if !is_worn => Err(forbidden(
            "FA-ARM-12",
            format!("{name} wears no armour."),
            "Natural armour is never lost, and a field falls instead.",
        )),
        Some(what @ (What::Roll(_) | What::Wreck(_))) => {
            cx.remark(Telling::headline(
                [who],
                format!("{name}'s armour is damaged"),
            ));
            if matches!(what, What::Roll(_)) {
                roll(cx, who)
            } else {
                wreck(cx, who)
            }
        }
        _ => Err(Refusal::bad_value(
            "Nothing is to be done to the armour.",
            "Set one of the three to true.",
        )),
    }
}

/// Drops the choices that nobody is being asked for any more.
pub fn carry_on(cx: &mut Decision) {
    for (id, mishap) in cx.game.mishaps.clone() {
        let who = CharacterId(mishap.character);
        if cx.prompts.about(TOPIC, id).is_none() || cx.roster.get(who).is_none() {
            cx.record(
                MishapEnded { mishap: id },
                Telling::bookkeeping([who], "the choice lapses"),
            );
        }
    }
}
