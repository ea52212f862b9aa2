//! Adding characters from a finished sheet or a template.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Enrolment, Reason, Refusal, Telling, names};

use crate::Decision;
use crate::character::{SIDES, side_name};
use crate::powers::held;
use crate::proto::{AddCharacter, CharacterSheet, Hits, Side};

#[rustfmt::skip]
pub const ADD: Verb = Verb {
    name: "add",
    takes: "NAME...",
    flags: &[
        Flag::value("side", "SIDE", "heroes or villains; thugs and the hidden default to villains"),
        Flag::value("template", "KIND", "superpowered (the default), normal, or thug, who needs no figures"),
        Flag::value("ego", "N", "Ego"),
        Flag::value("strength", "N", "Strength, with what powers gave"),
        Flag::value("dexterity", "N", "Dexterity"),
        Flag::value("vigour", "N", "Vigour, with what powers gave"),
        Flag::value("htc", "N", "Hits to Coma"),
        Flag::value("htk", "N", "Hits to Kill"),
        Flag::value("dc", "N", "The costume's Defence Class"),
        Flag::value("wc", "N", "Weapon Class"),
        Flag::value("frames", "N", "Frames per Round"),
        Flag::value("move", "METRES", "Move per Frame, if it is not a sixth of the attributes"),
        Flag::value("power", "POWER...", "A power and its Grade, as in armour:1 or energy-attack:2:type=fire"),
        Flag::value("weapon", "WEAPON...", "A weapon carried; the first is the usual attack"),
        Flag::value("count", "N", "Add this many, numbered"),
        Flag::switch("hidden", "Keep them from the players until they attack"),
    ],
    summary: "Add a character from a finished sheet, which is taken as given",
    example: "add Thug --side villains --template thug --weapon pistol --count 3",
    reads: Reads::Command(read),
};

/// A sheet for `add` to start from. Attributes and hits that it leaves at 0 must be given.
type Template = fn() -> CharacterSheet;

const TEMPLATES: [(&str, Template); 3] = [
    ("superpowered", superpowered),
    ("normal", normal),
    ("thug", thug),
];

/// GH-GEN-10, GH-STRIKE-02, GH-TIME-01, GH-R03
fn superpowered() -> CharacterSheet {
    CharacterSheet {
        defence_class: 6,
        weapon_class: 2,
        frames: 4,
        superpowered: true,
        responds: true,
        ..CharacterSheet::default()
    }
}

fn normal() -> CharacterSheet {
    CharacterSheet {
        defence_class: 12,
        weapon_class: 0,
        frames: 2,
        ..CharacterSheet::default()
    }
}

/// GH-NPC-01
fn thug() -> CharacterSheet {
    CharacterSheet {
        ego: 6,
        strength: 6,
        dexterity: 6,
        vigour: 6,
        max_htc: 20,
        max_htk: 20,
        thug: true,
        ..normal()
    }
}

fn read(words: &Words) -> Decided<Action> {
    let side = match words.text("side").as_str() {
        "" => Side::Unspecified,
        side => names::choose("side", side, SIDES)?,
    };
    let count = words.number("count")?;
    if count == Some(0) {
        return Err(words.misused("--count 0 would add nobody."));
    }
    let powers = words.list("power");
    let order = AddCharacter {
        name: words.rest(0),
        side: side.into(),
        hidden: words.has("hidden"),
        count: count.unwrap_or(0),
        template: words.text("template"),
        ego: words.number("ego")?,
        strength: words.number("strength")?,
        dexterity: words.number("dexterity")?,
        vigour: words.number("vigour")?,
        htc: words.number("htc")?,
        htk: words.number("htk")?,
        defence_class: words.number("dc")?,
        weapon_class: words.number("wc")?,
        frames: words.number("frames")?,
        movement: words.number("move")?,
        powers: powers
            .iter()
            .map(|power| held::read(power))
            .collect::<Decided<_>>()?,
        weapons: words.list("weapon"),
    };
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &AddCharacter) -> Decided {
    let sheet = super::checked(filled_in(order)?)?;
    let side = match order.side() {
        Side::Unspecified if sheet.thug || order.hidden => Side::Villains,
        Side::Unspecified => Side::Heroes,
        side => side,
    };
    let enrolment = Enrolment {
        name: &order.name,
        side: side_name(side),
        hidden: order.hidden,
        count: order.count,
    };
    enrol(cx, enrolment, &sheet).map(drop)
}

/// Brings in unhurt characters with a checked sheet. A name that is taken is refused, so call this
/// before any roll, or with a count.
pub fn enrol(
    cx: &mut Decision,
    enrolment: Enrolment,
    sheet: &CharacterSheet,
) -> Decided<Vec<CharacterId>> {
    let enrolled = cx.enrol(enrolment)?;
    let hits = Hits {
        htc: sheet.max_htc,
        htk: sheet.max_htk,
    };
    for &who in &enrolled {
        let mut sheet = sheet.clone();
        super::complete_powers(cx, who, &mut sheet)?;
        let telling = Telling::detail([who], cx.name(who), summary(&sheet));
        super::write(cx, who, sheet, Some(hits), telling);
    }
    Ok(enrolled)
}

/// The template, with the figures given written over it.
fn filled_in(order: &AddCharacter) -> Decided<CharacterSheet> {
    let template = match order.template.as_str() {
        "" => superpowered(),
        name => names::choose("template", name, TEMPLATES)?(),
    };
    let mut missing = Vec::new();
    let mut required = |flag, given: Option<i32>, stock: i32| {
        if given.is_none() && stock == 0 {
            missing.push(flag);
        }
        given.unwrap_or(stock)
    };
    let sheet = CharacterSheet {
        ego: required("--ego", order.ego, template.ego),
        strength: required("--strength", order.strength, template.strength),
        dexterity: required("--dexterity", order.dexterity, template.dexterity),
        vigour: required("--vigour", order.vigour, template.vigour),
        max_htc: required("--htc", order.htc, template.max_htc),
        max_htk: required("--htk", order.htk, template.max_htk),
        defence_class: order.defence_class.unwrap_or(template.defence_class),
        weapon_class: order.weapon_class.unwrap_or(template.weapon_class),
        frames: order.frames.unwrap_or(template.frames),
        movement: order.movement,
        powers: order.powers.clone(),
        weapons: order.weapons.clone(),
        ..template
    };
    if missing.is_empty() {
        return Ok(sheet);
    }
    Err(Refusal::new(
        Reason::BadUsage,
        format!("The sheet lacks {}.", names::list(&missing, "and")),
        "Give every attribute and both kinds of hits, or use `--template thug`.",
    ))
}

fn summary(sheet: &CharacterSheet) -> String {
    let figures = format!(
        "Ego {}, Strength {}, Dexterity {}, Vigour {}, HTC {}, HTK {}",
        sheet.ego, sheet.strength, sheet.dexterity, sheet.vigour, sheet.max_htc, sheet.max_htk,
    );
    let powers = sheet.powers.iter().map(held::written);
    let parts: Vec<String> = ([figures].into_iter().chain(powers))
        .chain(sheet.weapons.iter().cloned())
        .collect();
    parts.join(", ")
}
