//! Custom weapons, and the attacks and modifiers of powers that players invent (GH-WPN-09).

use std::collections::BTreeSet;

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Reason, Refusal, Telling, names};

use super::args::{self, OWNER};
use crate::commands::modifiers::{checked_modifiers, read_modifiers};
use crate::model::forms::{self, d6};
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{
    AttackForm, CharacterSheet, DamageDice, DefineAttack, DefineModifiers, Modifier, Quality,
    Undefine,
};
use crate::rules::sheet::{self, figures};
use crate::stats::derive::Stats;
use crate::stats::weapons;
use crate::text::{attacks, effects};

/// The most attacks, and the most modifiers, of a character's own.
pub const MAX_DEFINED: usize = 40;

const LABEL: Arg = Arg::positional("label", "LABEL", "What it is called");
const ATTACK_LABEL: Arg = LABEL.phrase();
const DEFINED: Arg = Arg::positional("label", "LABEL", "Which attack or modifier")
    .one_from(|asking| args::listed(BTreeSet::from_iter(defined(args::sheet_of(asking)?))))
    .phrase();
const CHANGES: Arg = Arg::positional("modifier", "STAT:N", "A stat, and what is added to it")
    .compound()
    .repeated();
const LIKE: Arg = args::weapon(Arg::flag(
    "like",
    "WEAPON",
    "The weapon or type to start from, which settles how it is parried",
))
.defaults_to(forms::FIST);
const HTC: Arg = Arg::flag("htc", "DICE", "HTC damage, as in 3d6+2").dice();
const HTK: Arg = Arg::flag("htk", "DICE", "HTK damage").dice();
const WEAPON_CLASS: Arg<i32> =
    args::figure(Arg::flag("wc", "N", "Weapon Class"), figures::WEAPON_CLASS);
const FRAMES: Arg<u32> = Arg::flag("frames", "N", "How long it takes").between("The Frames", 1, 4);
const RANGE: Arg<i32> = Arg::flag("range", "METRES", "Normal range")
    .between("The range", 0, 10_000)
    .distance();
const MODIFIER: Arg = Arg::flag(
    "modifier",
    "STAT:N",
    "strike or damage for the attacker; dodge, htc-divider and the rest for the target",
)
.compound()
.repeated()
.commas();
const ENERGY: Arg = Arg::flag("energy", "TYPE", "The type of energy, for immunities");
const AREA: Arg<bool> = Arg::switch("area", "It catches everyone named with --also");
const IGNORES_DIVIDERS: Arg<bool> = Arg::switch("ignores-dividers", "No Damage Divider applies");

pub const ATTACK: Verb = Verb {
    name: "define attack",
    arguments: &[OWNER.parameter, ATTACK_LABEL.parameter],
    flags: &[
        LIKE.parameter,
        HTC.parameter,
        HTK.parameter,
        WEAPON_CLASS.parameter,
        FRAMES.parameter,
        RANGE.parameter,
        MODIFIER.parameter,
        ENERGY.parameter,
        AREA.parameter,
        IGNORES_DIVIDERS.parameter,
    ],
    summary: "Give a character a custom weapon, or the attack of an invented power",
    example: "define attack Siren scream --like laser --htc 4d6 --htk 0 --area --modifier dodge:-1",
    reads: Reads::Command(read_attack),
};

pub const MODIFIERS: Verb = Verb {
    name: "define modifier",
    arguments: &[OWNER.parameter, LABEL.parameter, CHANGES.parameter],
    flags: &[],
    summary: "Change a character's figures for good, as for an invented power",
    example: "define modifier Eel slippery dodge:+2 strike-against:-1",
    reads: Reads::Command(|words| {
        let changes = words.texts(&CHANGES);
        let order = DefineModifiers {
            character: words.text(&OWNER),
            name: words.text(&LABEL),
            modifiers: read_modifiers(words, changes.iter().flat_map(|word| word.split(',')))?,
        };
        Ok(order.into())
    }),
};

pub const UNDEFINE: Verb = Verb {
    name: "undefine",
    arguments: &[OWNER.parameter, DEFINED.parameter],
    flags: &[],
    summary: "Remove an attack or a modifier that was defined",
    example: "undefine Siren scream",
    reads: Reads::Command(|words| {
        let (character, name) = (words.text(&OWNER), words.text(&DEFINED));
        Ok(Undefine { character, name }.into())
    }),
};

fn read_attack(words: &Words) -> Decided<Action> {
    let dice = |arg: &Arg| {
        let read = words.get(arg)?.map(|text| read_dice(words, &text));
        read.transpose().map_err(|refusal| arg.blame(refusal))
    };
    let order = DefineAttack {
        character: words.text(&OWNER),
        name: words.text(&ATTACK_LABEL),
        like: words.text(&LIKE),
        htc: dice(&HTC)?,
        htk: dice(&HTK)?,
        weapon_class: words.get(&WEAPON_CLASS)?,
        frames: words.get(&FRAMES)?,
        range: words.get(&RANGE)?,
        modifiers: read_modifiers(words, words.texts(&MODIFIER))?,
        area: words.has(&AREA),
        ignores_dividers: words.has(&IGNORES_DIVIDERS),
        energy_type: words.text(&ENERGY),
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

pub fn checked_dice(dice: DamageDice) -> Decided<DamageDice> {
    Ok(DamageDice {
        count: Refusal::unless_within("The number of dice", dice.count, 0, 100)?,
        sides: Refusal::unless_within("A die's sides", dice.sides, u32::from(dice.count > 0), 100)?,
        adds: Refusal::unless_within("The damage added", dice.adds, -999, 999)?,
    })
}

/// A sheet as it will be, and what is being defined on it or taken off it.
pub struct Redefined<T> {
    who: CharacterId,
    sheet: CharacterSheet,
    what: T,
}

impl<T> Redefined<T> {
    fn new(
        table: &Table,
        who: CharacterId,
        what: T,
        change: impl FnOnce(&mut CharacterSheet, &T),
    ) -> Decided<Self> {
        let mut sheet = CharacterSheet::clone(&table.game.character(who).sheet);
        change(&mut sheet, &what);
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
        Ok(Self { who, sheet, what })
    }

    /// `deed` follows the owner's name.
    fn record(self, cx: &mut Checking, deed: impl FnOnce(T) -> String) {
        let Self { who, sheet, what } = self;
        sheet::write(cx, who, sheet, None, |table| {
            Telling::headline([who], format!("{} {}", table.name(who), deed(what)))
        });
    }
}

impl GameCommand<GoldenHeroes> for DefineAttack {
    type Plan<'a> = Redefined<AttackForm>;

    fn check(&self, cx: &mut Checking) -> Decided<Redefined<AttackForm>> {
        let who = cx.character(&self.character)?;
        let form = form(Stats::of(cx, who), self)?;
        Redefined::new(cx, who, form, |sheet, form| {
            sheet.attacks.retain(|earlier| earlier.name != form.name);
            sheet.attacks.push(form.clone());
        })
    }

    fn apply(&self, plan: Redefined<AttackForm>, cx: &mut Decision) -> Decided {
        plan.record(cx, |form| {
            let (time, figures) = (forms::time(&form), attacks::describe(&form));
            format!("gains {}: {time}, {figures}", form.name)
        });
        Ok(())
    }
}

fn form(owner: Stats, order: &DefineAttack) -> Decided<AttackForm> {
    let like = weapons::choose(if order.like.is_empty() {
        forms::FIST
    } else {
        &order.like
    })?;
    let like = weapons::form(owner, like).unwrap_or_default();
    let name = names::key(&names::checked_name("attack", &order.name)?);
    let frames = order
        .frames
        .map(|frames| FRAMES.checked(frames))
        .transpose()?;
    let mut form = AttackForm {
        htc: order.htc.map(checked_dice).transpose()?.or(like.htc),
        htk: order.htk.map(checked_dice).transpose()?.or(like.htk),
        weapon_class: WEAPON_CLASS.checked(order.weapon_class.unwrap_or(like.weapon_class))?,
        half_frames: frames.map_or(like.half_frames, |frames| Frames::whole(frames).halves()),
        range: RANGE.checked(order.range.unwrap_or(like.range))?,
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

impl GameCommand<GoldenHeroes> for DefineModifiers {
    type Plan<'a> = Redefined<(String, Vec<Modifier>)>;

    fn check(&self, cx: &mut Checking) -> Decided<Redefined<(String, Vec<Modifier>)>> {
        let who = cx.character(&self.character)?;
        let name = names::checked_name("modifier", &self.name)?;
        let modifiers = checked_modifiers(&name, &self.modifiers)?;
        Redefined::new(cx, who, (name, modifiers), |sheet, (name, modifiers)| {
            remove_modifiers(sheet, &names::key(name));
            sheet.modifiers.extend_from_slice(modifiers);
        })
    }

    fn apply(&self, plan: Redefined<(String, Vec<Modifier>)>, cx: &mut Decision) -> Decided {
        plan.record(cx, |(name, modifiers)| {
            let changes = effects::describe_modifiers(&modifiers).join(", ");
            format!("gains {name}: {changes}")
        });
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for Undefine {
    type Plan<'a> = Redefined<String>;

    fn check(&self, cx: &mut Checking) -> Decided<Redefined<String>> {
        let who = cx.character(&self.character)?;
        let keys = defined(&cx.game.character(who).sheet).map(|name| (name, names::key(name)));
        let key = names::pick("defined attack or modifier", &self.name, keys)?;
        Redefined::new(cx, who, key, |sheet, key| {
            sheet.attacks.retain(|form| form.name != *key);
            remove_modifiers(sheet, key);
        })
    }

    fn apply(&self, plan: Redefined<String>, cx: &mut Decision) -> Decided {
        plan.record(cx, |key| format!("loses {key}"));
        Ok(())
    }
}

/// The names of a sheet's own attacks and modifiers.
fn defined(sheet: &CharacterSheet) -> impl Iterator<Item = &String> + Clone {
    let attacks = sheet.attacks.iter().map(|form| &form.name);
    attacks.chain(sheet.modifiers.iter().map(|found| &found.name))
}

fn remove_modifiers(sheet: &mut CharacterSheet, key: &str) {
    sheet
        .modifiers
        .retain(|found| names::key(&found.name) != key);
}
