//! Custom weapons, and the attacks and modifiers of powers that players invent (GH-WPN-09).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use crate::model::Decision;
use crate::model::forms::{self, d6};
use crate::model::frames::Frames;
use crate::proto::{
    AttackForm, CharacterSheet, DamageDice, DefineAttack, DefineModifiers, Quality, Undefine,
};
use crate::rules::effects::command::{checked_modifiers, read_modifiers};
use crate::rules::sheet;
use crate::stats::derive::Stats;
use crate::stats::weapons;
use crate::text::{attacks, effects};

/// The most attacks, and the most modifiers, of a character's own.
const MAX_DEFINED: usize = 40;

#[rustfmt::skip]
pub const ATTACK: Verb = Verb {
    name: "define attack",
    takes: "NAME LABEL...",
    flags: &[
        Flag::value("like", "WEAPON", "The weapon or type to start from, which settles how it is parried"),
        Flag::value("htc", "DICE", "HTC damage, as in 3d6+2"),
        Flag::value("htk", "DICE", "HTK damage"),
        Flag::value("wc", "N", "Weapon Class"),
        Flag::value("frames", "N", "How long it takes"),
        Flag::value("range", "METRES", "Normal range"),
        Flag::value("modifier", "STAT:N...", "strike or damage for the attacker; dodge, htc-divider and the rest for the target"),
        Flag::value("energy", "TYPE", "The type of energy, for immunities"),
        Flag::switch("area", "It catches everyone named with --also"),
        Flag::switch("ignores-dividers", "No Damage Divider applies"),
    ],
    summary: "Give a character a custom weapon, or the attack of an invented power",
    example: "define attack Siren scream --like laser --htc 4d6 --htk 0 --area --modifier dodge:-1",
    reads: Reads::Command(read_attack),
};

pub const MODIFIERS: Verb = Verb {
    name: "define modifier",
    takes: "NAME LABEL STAT:N...",
    flags: &[],
    summary: "Change a character's figures for good, as for an invented power",
    example: "define modifier Eel slippery dodge:+2 strike-against:-1",
    reads: Reads::Command(|words| {
        let modifiers = read_modifiers(
            words,
            words.arguments()[2..]
                .iter()
                .flat_map(|word| word.split(',')),
        )?;
        Ok(DefineModifiers {
            character: words.argument(0),
            name: words.argument(1),
            modifiers,
        }
        .into())
    }),
};

pub const UNDEFINE: Verb = Verb {
    name: "undefine",
    takes: "NAME LABEL...",
    flags: &[],
    summary: "Remove an attack or a modifier that was defined",
    example: "undefine Siren scream",
    reads: Reads::Command(|words| {
        Ok(Undefine {
            character: words.argument(0),
            name: words.rest(1),
        }
        .into())
    }),
};

fn read_attack(words: &Words) -> Decided<Action> {
    let dice = |flag| {
        words
            .all(flag)
            .pop()
            .map(|text| read_dice(words, &text))
            .transpose()
    };
    let order = DefineAttack {
        character: words.argument(0),
        name: words.rest(1),
        like: words.text("like"),
        htc: dice("htc")?,
        htk: dice("htk")?,
        weapon_class: words.number("wc")?,
        frames: words.number("frames")?,
        range: words.number("range")?,
        modifiers: read_modifiers(words, words.list("modifier"))?,
        area: words.has("area"),
        ignores_dividers: words.has("ignores-dividers"),
        energy_type: words.text("energy"),
    };
    Ok(order.into())
}

/// `3d6+2`, `d6` or `4`.
fn read_dice(words: &Words, text: &str) -> Decided<DamageDice> {
    let plain = names::fold(text).replace(['−', '–'], "-").replace(' ', "");
    let read = || match plain.split_once('d') {
        None => Some(d6(0, plain.parse().ok()?)),
        Some((count, rest)) => {
            let (sides, adds) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            Some(DamageDice {
                count: if count.is_empty() {
                    1
                } else {
                    count.parse().ok()?
                },
                sides: sides.parse().ok()?,
                adds: if adds.is_empty() {
                    0
                } else {
                    adds.parse().ok()?
                },
            })
        }
    };
    read().ok_or_else(|| {
        words.misused(format!(
            "{} is not damage such as `3d6+2`.",
            names::shown(text)
        ))
    })
}

fn checked_dice(dice: DamageDice) -> Decided<DamageDice> {
    Ok(DamageDice {
        count: Refusal::unless_within("The number of dice", dice.count, 0, 100)?,
        sides: Refusal::unless_within("A die's sides", dice.sides, u32::from(dice.count > 0), 100)?,
        adds: Refusal::unless_within("The damage added", dice.adds, -999, 999)?,
    })
}

pub fn decide_attack(cx: &mut Decision, order: &DefineAttack) -> Decided {
    let who = cx.character(&order.character)?;
    let form = form(Stats::of(cx, who), order)?;
    let text = format!(
        "{} gains {}: {}, {}",
        cx.name(who),
        form.name,
        forms::time(&form),
        attacks::describe(&form)
    );
    rewrite(cx, who, text, |sheet| {
        sheet.attacks.retain(|earlier| earlier.name != form.name);
        sheet.attacks.push(form);
    })
}

fn form(owner: Stats, order: &DefineAttack) -> Decided<AttackForm> {
    let like = weapons::choose(if order.like.is_empty() {
        forms::FIST
    } else {
        &order.like
    })?;
    let like = weapons::form(owner, like).unwrap_or_default();
    let name = names::key(&names::checked_name("attack", &order.name)?);
    let within = |what, given: Option<i32>, stock, most| {
        Refusal::unless_within(what, given.unwrap_or(stock), 0, most)
    };
    let frames = order
        .frames
        .map(|frames| Refusal::unless_within("The Frames", frames, 1, 4))
        .transpose()?;
    let mut form = AttackForm {
        htc: order.htc.map(checked_dice).transpose()?.or(like.htc),
        htk: order.htk.map(checked_dice).transpose()?.or(like.htk),
        weapon_class: within("Weapon Class", order.weapon_class, like.weapon_class, 20)?,
        half_frames: frames.map_or(like.half_frames, |frames| Frames::whole(frames).halves()),
        range: within("The range", order.range, like.range, 10_000)?,
        name,
        ..like
    };
    form.modifiers
        .extend(checked_modifiers(&form.name, &order.modifiers)?);
    if !order.energy_type.is_empty() {
        form.energy_type = names::key(&names::checked_name("type of energy", &order.energy_type)?);
    }
    for (asked, quality) in [
        (order.area, Quality::Burst),
        (order.ignores_dividers, Quality::IgnoresDividers),
    ] {
        if asked && !forms::has_quality(&form, quality) {
            form.push_qualities(quality);
        }
    }
    Ok(form)
}

pub fn decide_modifiers(cx: &mut Decision, order: &DefineModifiers) -> Decided {
    let who = cx.character(&order.character)?;
    let name = names::checked_name("modifier", &order.name)?;
    let modifiers = checked_modifiers(&name, &order.modifiers)?;
    let text = format!(
        "{} gains {name}: {}",
        cx.name(who),
        effects::describe_modifiers(&modifiers).join(", ")
    );
    rewrite(cx, who, text, |sheet| {
        sheet
            .modifiers
            .retain(|earlier| names::key(&earlier.name) != names::key(&name));
        sheet.modifiers.extend(modifiers);
    })
}

pub fn decide_undefine(cx: &mut Decision, order: &Undefine) -> Decided {
    let who = cx.character(&order.character)?;
    let sheet = &cx.game.character(who).sheet;
    let defined = (sheet.attacks.iter().map(|form| &form.name))
        .chain(sheet.modifiers.iter().map(|found| &found.name));
    let key = names::choose(
        "defined attack or modifier",
        &order.name,
        defined.map(|name| (name, names::key(name))),
    )?;
    rewrite(cx, who, format!("{} loses {key}", cx.name(who)), |sheet| {
        sheet.attacks.retain(|form| form.name != key);
        sheet
            .modifiers
            .retain(|found| names::key(&found.name) != key);
    })
}

fn rewrite(
    cx: &mut Decision,
    who: CharacterId,
    text: String,
    change: impl FnOnce(&mut CharacterSheet),
) -> Decided {
    sheet::change(cx, who, Telling::headline([who], text), change);
    let sheet = &cx.game.character(who).sheet;
    if sheet.attacks.len().max(sheet.modifiers.len()) > MAX_DEFINED {
        let message = format!(
            "A sheet holds at most {MAX_DEFINED} attacks and {MAX_DEFINED} modifiers of its own."
        );
        return Err(Refusal::new(
            Reason::LimitExceeded,
            message,
            "`undefine` those that are not in use.",
        ));
    }
    Ok(())
}
