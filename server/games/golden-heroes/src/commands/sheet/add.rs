//! The `add` command.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Enrolment, Reason, Refusal, names};

use crate::content::templates::{self, Template};
use crate::model::Decision;
use crate::model::character::{SIDES, side_name};
use crate::proto::{AddCharacter, CharacterSheet, Side};
use crate::rules::career::backgrounds;
use crate::rules::cast::robots;
use crate::rules::cast::rolling::Rolls;
use crate::rules::sheet::{self, add};
use crate::stats::held;

#[rustfmt::skip]
pub const ADD: Verb = Verb {
    name: "add",
    takes: "NAME...",
    flags: &[
        Flag::value("side", "SIDE", "heroes or villains; thugs, animals, robots and the hidden default to villains"),
        Flag::value("template", "KIND", "superpowered (the default), normal, robot, or one that needs no figures: thug, goon, crony, police, adult, crowd, wolf, sidekick and more"),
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
        Flag::value("background", "BACKGROUND...", "A hero's background, such as inherited"),
        Flag::value("limb", "LIMB...", "A robot's limb and its HTK, as in arm:10, arm:10:laser or leg:12:walks"),
        Flag::value("master", "NAME", "Whose player plays them too"),
        Flag::COUNT,
        Flag::HIDDEN,
    ],
    summary: "Add a character from a finished sheet, which is taken as given, or from a template",
    example: "add Thug --side villains --template thug --weapon pistol --count 3",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let side = match words.text("side").as_str() {
        "" => Side::Unspecified,
        side => names::choose("side", side, SIDES)?,
    };
    let powers = words.list("power");
    let order = AddCharacter {
        name: words.rest(0),
        side: side.into(),
        hidden: words.has("hidden"),
        count: words.count()?,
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
        backgrounds: words.list("background"),
        master: words.text("master"),
        limbs: words
            .list("limb")
            .iter()
            .map(|limb| robots::read_limb(limb))
            .collect::<Decided<_>>()?,
    };
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &AddCharacter) -> Decided {
    let template = templates::choose(&order.template)?;
    let mut sheet = sheet::checked(filled_in(&template, order)?)?;
    let limbs = robots::limbs(&sheet, &order.limbs)?;
    let master = match order.master.as_str() {
        "" => None,
        name => Some(cx.character(name)?),
    };
    for objection in (template.vet)(cx, master, &mut sheet) {
        cx.unless_forced(objection)?;
    }
    let count = if order.count == 0 {
        template.count
    } else {
        order.count
    };
    let enrolled = match master {
        None => cx.enrol(Enrolment {
            name: &order.name,
            side: side_name(side(&template, order)),
            hidden: order.hidden,
            count,
        })?,
        Some(_) if order.hidden || order.side() != Side::Unspecified => {
            let message = "A follower takes their master's side, and is hidden if their master is.";
            return Err(Refusal::new(
                Reason::BadUsage,
                message,
                "Leave out --side and --hidden.",
            ));
        }
        Some(master) => cx.enrol_under(master, &order.name, count)?,
    };
    for &body in &enrolled {
        robots::attach(cx, body, &limbs)?;
    }
    add::write_sheets(cx, &enrolled, |cx, who| {
        let mut sheet = sheet.clone();
        template.roll_up(&mut Rolls {
            cx,
            who,
            given: order,
            sheet: &mut sheet,
        })?;
        Ok(sheet)
    })
}

fn side(template: &Template, order: &AddCharacter) -> Side {
    match order.side() {
        Side::Unspecified if order.hidden => Side::Villains,
        Side::Unspecified => template.side,
        side => side,
    }
}

/// The template, with the figures given written over it. Those still to be rolled stand at 1.
fn filled_in(template: &Template, order: &AddCharacter) -> Decided<CharacterSheet> {
    let stock = (template.sheet)();
    let mut missing = Vec::new();
    let mut required = |flag, given: Option<i32>, stock: i32| {
        if given.is_none() && stock == 0 && template.roll.is_none() {
            missing.push(flag);
        }
        given.unwrap_or(stock.max(1))
    };
    let mut powers = template.inborn_powers()?;
    powers.retain(|inborn| order.powers.iter().all(|given| given.name != inborn.name));
    let mounted = order
        .limbs
        .iter()
        .map(|limb| &limb.weapon)
        .filter(|weapon| !weapon.is_empty());
    let sheet = CharacterSheet {
        ego: required("--ego", order.ego, stock.ego),
        strength: required("--strength", order.strength, stock.strength),
        dexterity: required("--dexterity", order.dexterity, stock.dexterity),
        vigour: required("--vigour", order.vigour, stock.vigour),
        max_htc: if stock.robot {
            0
        } else {
            required("--htc", order.htc, stock.max_htc)
        },
        max_htk: required("--htk", order.htk, stock.max_htk),
        defence_class: order.defence_class.unwrap_or(stock.defence_class),
        weapon_class: order.weapon_class.unwrap_or(stock.weapon_class),
        frames: order.frames.unwrap_or(stock.frames),
        movement: order.movement.or(stock.movement),
        powers: [powers, order.powers.clone()].concat(),
        weapons: order.weapons.iter().chain(mounted).cloned().collect(),
        backgrounds: (order.backgrounds.iter())
            .map(|name| Ok(backgrounds::choose(name)?.key.to_owned()))
            .collect::<Decided<_>>()?,
        ..stock
    };
    if missing.is_empty() {
        return Ok(sheet);
    }
    Err(Refusal::new(
        Reason::BadUsage,
        format!("The sheet lacks {}.", names::list(&missing, "and")),
        "Give every attribute and both kinds of hits, or use a template such as `thug`.",
    ))
}
